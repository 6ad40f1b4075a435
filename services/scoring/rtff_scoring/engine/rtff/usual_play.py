"""What a footballer usually does in ninety minutes, roughly: all that a bot knows of football."""

from collections.abc import Mapping
from functools import lru_cache

from rtff_shared.match_log import Position

from .ruleset import Ruleset
from .version_1 import VERSION_1

_OUTFIELD: dict[str, tuple[float, float, float]] = {
    # Defender, midfielder, forward.
    "pass": (43, 42, 25),
    "key_pass": (0.5, 1.1, 1.5),
    "assist": (0.05, 0.1, 0.14),
    "goal": (0.04, 0.11, 0.33),
    "shot_on_target": (0.15, 0.35, 0.9),
    "shot_off_target": (0.15, 0.6, 1.2),
    "dribble": (0.7, 1, 1),
    "offside": (0.1, 0.2, 0.4),
    "duel_won": (5.6, 5.7, 3.7),
    "duel_lost": (5.2, 5.8, 4.2),
    "tackle": (1.8, 1.8, 0.7),
    "interception": (1, 1, 0.6),
    "block": (0.55, 0.25, 0.03),
    "dribbled_past": (1.1, 1, 0.4),
    "fouled": (0.9, 1.4, 1.6),
    "foul": (1.2, 1.5, 0.9),
    "yellow_card": (0.16, 0.17, 0.08),
}
USUAL_COUNTS: dict[Position, dict[str, float]] = {
    "GK": {
        "pass": 20,
        "save": 2.7,
        "penalty_saved": 0.03,
        "duel_won": 0.6,
        "duel_lost": 0.4,
        "clean_sheet_half": 0.5,
        "clean_sheet_full": 0.25,
    },
    "DF": {action: counts[0] for action, counts in _OUTFIELD.items()},
    "MF": {action: counts[1] for action, counts in _OUTFIELD.items()},
    "FW": {action: counts[2] for action, counts in _OUTFIELD.items()},
}
USUAL_IN_ALL = {"goal": 2.65, "assist": 1.7, "save": 5.2, "pass": 820}
_POINTS_IN_VERSION_1: dict[Position, float] = {"GK": 36, "DF": 54, "MF": 60, "FW": 51}


@lru_cache(maxsize=256)
def usual_points(ruleset: Ruleset) -> Mapping[Position, float]:
    """Version 1's figures, scaled by what this ruleset pays for the usual counts."""
    return {
        position: points * (_price(position, ruleset) / _price(position, VERSION_1))
        for position, points in _POINTS_IN_VERSION_1.items()
    }


def _price(position: Position, ruleset: Ruleset) -> float:
    return sum(count * ruleset.worth[action] for action, count in USUAL_COUNTS[position].items())
