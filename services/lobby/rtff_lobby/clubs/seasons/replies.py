from typing import TypedDict

from rtff_lobby.clubs.seasons.bests import BestKind
from rtff_lobby.clubs.seasons.model import Ranking
from rtff_lobby.schemas.replies import Guest
from rtff_shared.clock import Timestamp


class ClubStanding(TypedDict):
    """`wins` and `total` are of the `counted` rounds.

    `form` has the places in the season's last five rounds, oldest first, and null for one that was missed.
    """

    manager: str
    name: str
    place: int
    played: int
    counted: int
    wins: int
    total: float
    best: float
    form: list[int | None]


class ClubSeason(TypedDict):
    """`rounds` counts those that have finished. A season has `champions` once it has ended."""

    number: int
    title: str
    ranked_by: Ranking
    best_rounds: int | None
    started_at: Timestamp
    ended_at: Timestamp | None
    rounds: int
    champions: list[ClubStanding]


class ClubBest(TypedDict):
    """`round` is the id of the round in which it was set, and `title` is that round's."""

    kind: BestKind
    value: float
    managers: list[Guest]
    round: str
    title: str


class ClubStandings(TypedDict):
    """Everybody who has played in the season, best first, on one page."""

    season: ClubSeason
    bests: list[ClubBest]
    items: list[ClubStanding]
    next: str | None


class ClubRivalry(TypedDict):
    """`won` counts the rounds in which the member stood higher than this opponent."""

    opponent: str
    name: str
    won: int
    drawn: int
    lost: int
