"""The solver's win rates, on a seed that played no part in tuning it."""

from tests.benchmarks.report import figure
from tests.support.commands import json_from

SEED = 2026
# The best published rate, and the target.
RATES = {
    ("beginner", "classic"): (91.69, 91.39),
    ("beginner", "opening"): (97.17, 96.87),
    ("intermediate", "classic"): (78.23, 77.93),
    ("intermediate", "opening"): (89.08, 88.78),
    ("expert", "classic"): (41.13, 41.1),
    ("expert", "opening"): (54.3, 54.0),
}


def run(usual_games):
    for (level, mode), (record, target) in RATES.items():
        games = usual_games * (2 if (level, mode) == ("expert", "classic") else 1)
        result = json_from(
            "autoplay", "--level", level, "--mode", mode, "--games", games, "--seed", SEED
        )
        margin = 50 * (result["interval_high"] - result["interval_low"])
        unit = f"% ± {margin:.2f} (record {record})"
        figure(f"{level} {mode}, {games:,} games", 100 * result["win_rate"], unit, at_least=target)
