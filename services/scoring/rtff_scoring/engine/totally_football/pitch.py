"""The zones, what may be tried from each, and which stats meet."""

from typing import Literal, NamedTuple

from rtff_scoring.engine.totally_football.cards import Stat, Trait

Zone = Literal["build_up", "progression", "final_third"]
Action = Literal["pass", "long_pass", "dribble", "shot"]


class Route(NamedTuple):
    to: Zone | None
    """Where success takes the ball. A shot takes it to the goal."""
    penalty: int


ROUTES: dict[Zone, dict[Action, Route]] = {
    "build_up": {
        "pass": Route("progression", 0),
        "dribble": Route("progression", 0),
        "long_pass": Route("final_third", -1),
        "shot": Route(None, -2),
    },
    "progression": {
        "pass": Route("final_third", 0),
        "dribble": Route("final_third", 0),
        "shot": Route(None, -1),
    },
    "final_third": {"shot": Route(None, 0)},
}

CONTESTS: dict[Action, tuple[Stat, Stat]] = {
    "pass": ("pass", "intercept"),
    "long_pass": ("pass", "intercept"),
    "dribble": ("dribble", "tackle"),
    "shot": ("shoot", "save"),
}

# For an attempt from distance: the trait that lifts its penalty, and the one that defends it better.
DISTANCE_TRAITS: dict[Action, tuple[Trait, Trait]] = {
    "long_pass": ("playmaker", "interceptor"),
    "shot": ("marksman", "acrobat"),
}

AFTER_TURNOVER: dict[Zone, Zone] = {"build_up": "progression", "progression": "build_up"}
