"""Prints figures beside their baselines and targets."""

from time import perf_counter

missed = []


def _line(name, figures, target, is_met):
    if not is_met:
        missed.append(name)
    verdict = f"target {target}: {'met' if is_met else 'MISSED'}" if target else ""
    print(f"  {name:<46} {figures:<40} {verdict}", flush=True)


def ratio(name, ours, baseline, at_most=None, unit="ms"):
    figures = f"{ours:.2f} {unit} / {baseline:.2f} {unit} = {ours / baseline:.2f}x"
    _line(name, figures, at_most and f"<= {at_most}x", not at_most or ours / baseline <= at_most)


def figure(name, value, unit, at_most=None, at_least=None):
    target = f"<= {at_most}" if at_most is not None else f">= {at_least}" if at_least else None
    is_met = (at_most is None or value <= at_most) and (not at_least or value >= at_least)
    _line(name, f"{value:,.2f} {unit}", target, is_met)


def p99(samples):
    return sorted(samples)[int(0.99 * len(samples))]


def timed(function, *arguments):
    """The milliseconds that a call takes, and its result."""
    start = perf_counter()
    result = function(*arguments)
    return 1000 * (perf_counter() - start), result
