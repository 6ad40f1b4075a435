"""Invented clubs: who is on the sheet, how good they are today, and who is on the pitch."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from rtff_feed_ingest.providers.conventions import PRIOR_RATING
from rtff_feed_ingest.simulator.names import CLUB_STYLES, GIVEN_NAMES, SURNAMES, TOWNS
from rtff_shared.match_log import POSITIONS, Footballer, Position, Team

Roles = Mapping[Position, float]
"""How likely each position is to be the one involved."""

# Keepers, defenders, midfielders and forwards.
FORMATIONS = (
    (1, 4, 4, 2),
    (1, 4, 3, 3),
    (1, 4, 3, 3),
    (1, 4, 5, 1),
    (1, 3, 5, 2),
    (1, 3, 4, 3),
    (1, 5, 3, 2),
)
BENCH = (1, 2, 2, 2)
SHIRTS: Mapping[Position, tuple[int, ...]] = {
    "GK": (1, 13),
    "DF": (2, 3, 4, 5, 12, 15, 22),
    "MF": (6, 8, 10, 14, 16, 18, 20),
    "FW": (9, 7, 11, 17, 19),
}
HOME_ADVANTAGE = 0.15


@dataclass(eq=False)
class Performer:
    footballer: Footballer
    form: float
    """How much he sees of the ball today, around 1. His rating tells only part of it."""
    booked: bool = False

    @property
    def id(self) -> str:
        return self.footballer.id


class Club:
    def __init__(self, name: str, squad: list[Performer]) -> None:
        self.team = Team(name, tuple(each.footballer for each in squad))
        self.on_pitch = [each for each in squad if each.footballer.starter]
        self.bench = [each for each in squad if not each.footballer.starter]

    @property
    def keeper(self) -> Performer:
        return self.on_pitch[0]

    @property
    def strength(self) -> float:
        return sum(each.form for each in self.on_pitch)

    def somebody(self, dice: Random, roles: Roles, but: Performer | None = None) -> Performer:
        weights = [
            0 if each is but else roles[each.footballer.position] * each.form for each in self.on_pitch
        ]
        return dice.choices(self.on_pitch, weights)[0]

    def substitute(self, dice: Random, off: Performer) -> Performer:
        """Brings on somebody who plays where `off` did, or failing that any outfielder."""
        alike = [each for each in self.bench if each.footballer.position == off.footballer.position]
        on = dice.choice(alike or [each for each in self.bench if each.footballer.position != "GK"])
        self.bench.remove(on)
        self.on_pitch[self.on_pitch.index(off)] = on
        return on


def invent_clubs(dice: Random) -> tuple[Club, Club]:
    size = 2 * (11 + sum(BENCH))
    names = map(" ".join, zip(dice.sample(GIVEN_NAMES, size), dice.sample(SURNAMES, size), strict=True))
    home, away = (
        style.format(town)
        for style, town in zip(dice.sample(CLUB_STYLES, 2), dice.sample(TOWNS, 2), strict=True)
    )
    return Club(home, _squad(dice, "h", names, HOME_ADVANTAGE)), Club(away, _squad(dice, "a", names, 0))


def _squad(dice: Random, prefix: str, names: Iterator[str], advantage: float) -> list[Performer]:
    quality = dice.gauss(0, 0.4)
    shirts = {position: iter(numbers) for position, numbers in SHIRTS.items()}
    squad = []
    for starter, shape in ((True, dice.choice(FORMATIONS)), (False, BENCH)):
        for position, places in zip(POSITIONS, shape, strict=True):
            for _ in range(places):
                ability = quality + dice.gauss(0 if starter else -0.6, 1)
                rating = round(min(9.0, max(5.0, PRIOR_RATING[position] + 0.3 * ability)), 1)
                number = next(shirts[position])
                footballer = Footballer(f"{prefix}{number}", next(names), position, starter, rating, number)
                form = math.exp(0.2 * (ability + advantage + dice.gauss(0, 1)))
                squad.append(Performer(footballer, form))
    return squad
