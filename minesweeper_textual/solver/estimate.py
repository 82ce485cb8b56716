"""Approximate odds, for positions that are past the work limit."""

from collections.abc import Sequence
from math import exp, log

from minesweeper_textual.solver.component import Box, Component
from minesweeper_textual.solver.knowledge import Constraint

_MARGIN = 1e-4  # an estimate never claims certainty
_MAX_CELL_UPDATES = 600_000


def estimate_risks(
    counted: Sequence[Component], uncounted: Sequence[Constraint], interior: int, mines: int
) -> tuple[list[tuple[Box, float]], float]:
    """The risk of each box, and of a cell that touches no number.

    The mine total is relaxed to one density for the whole board. Under it the counted components
    are independent, and the rest are fitted one number at a time.
    """
    fitted = _proportional_fit(uncounted)
    left = mines - sum(fitted.values())
    cells = interior + sum(len(component.cells) for component in counted)
    density = _clamp(left / max(cells, 1))
    for _ in range(4):
        weights = [_weights(component, density) for component in counted]
        if interior:
            on_frontier = sum(
                (component.tally.fewest + extra) * share
                for component, shares in zip(counted, weights, strict=True)
                for extra, share in enumerate(shares)
            )
            density = _clamp((left - on_frontier) / interior)
    risks: list[tuple[Box, float]] = [((cell,), _clamp(risk)) for cell, risk in fitted.items()]
    for component, shares in zip(counted, weights, strict=True):
        tally = component.tally
        for box, box_mines in zip(component.boxes, tally.box_mines, strict=True):
            rows = zip(box_mines, tally.layouts, shares, strict=True)
            expected = sum(laid / layouts * share for laid, layouts, share in rows if layouts)
            risks.append((box, _clamp(expected / len(box))))
    return risks, density


def _weights(component: Component, density: float) -> list[float]:
    """The chance of each of the component's mine counts, if mines fall at this density."""
    per_mine = log(density / (1 - density))
    logs = [
        log(layouts) + extra * per_mine if layouts else float("-inf")
        for extra, layouts in enumerate(component.tally.layouts)
    ]
    peak = max(logs)
    weights = [exp(value - peak) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _proportional_fit(constraints: Sequence[Constraint]) -> dict[int, float]:
    """Repeatedly scale the odds around each number until they add up to what it needs."""
    risk = {cell: 0.3 for constraint in constraints for cell in constraint.cells}
    links = sum(len(constraint.cells) for constraint in constraints)
    for _ in range(min(60, max(2, _MAX_CELL_UPDATES // (links + 1)))):
        for _number, mines, cells in constraints:
            expected = sum(map(risk.__getitem__, cells))
            up = (mines + _MARGIN) / (expected + _MARGIN)
            down = (len(cells) - mines + _MARGIN) / (len(cells) - expected + _MARGIN)
            for cell in cells:
                mined = risk[cell] * up
                risk[cell] = mined / (mined + (1 - risk[cell]) * down)
    return risk


def _clamp(risk: float) -> float:
    return min(max(risk, _MARGIN), 1 - _MARGIN)
