"""The zones, and the shape of a ruleset's table of what may be tried from each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Zone = Literal["build_up", "progression", "final_third"]
Action = Literal["pass", "long_pass", "dribble", "shot"]


class Route(NamedTuple):
    to: Zone | None
    """Where success takes the ball. A shot takes it to the goal."""
    penalty: int


@dataclass(frozen=True, slots=True)
class Pitch:
    routes: Mapping[Zone, Mapping[Action, Route]]
    after_turnover: Mapping[Zone, Zone]
    """The same spot, as the side that has won the ball names it."""
    start: Zone
    """At kick-off, and after a shot."""
