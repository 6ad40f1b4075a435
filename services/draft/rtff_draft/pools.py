"""What there is to pick from: a match's starters, or boards of stars. All else about a draft is common."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

import msgspec

from rtff_shared.match_log import Footballer, Position
from rtff_shared.messages.descriptions import Preferences
from rtff_shared.messages.forecasts import DraftForecast
from rtff_shared.messages.matches import MatchUpdated
from rtff_shared.messages.tables import DealtCard, StarBoard
from rtff_shared.pitch import place_holders


class Draftable(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class Replacement(msgspec.Struct, frozen=True):
    id: str
    name: str


class Starter(msgspec.Struct, frozen=True):
    """Whoever picks him holds `replaced_by`, if he has gone off. `sent_off` is of the one they would hold."""

    id: str
    name: str
    position: Position
    rating: float
    number: int | None
    team: Literal["home", "away"]
    sent_off: bool
    replaced_by: Replacement | None
    expected: float | None = None
    """The points to expect of his place in a whole match. Null if scoring has yet to say."""
    form: tuple[float, ...] = ()
    """The points of his latest starts, oldest first, before match effects."""


class Star(msgspec.Struct, frozen=True):
    """`board` counts from 1, and is 0 for a card of a starter squad."""

    id: str
    name: str
    rating: float
    keeper: bool
    board: int
    card: dict[str, Any]

    @classmethod
    def of(cls, dealt: DealtCard, board: int) -> "Star":
        return cls(dealt.id, dealt.card.get("name", dealt.id), dealt.rating, dealt.keeper, board, dealt.card)


class LineUps:
    def __init__(
        self,
        match: MatchUpdated,
        preferences: Preferences,
        forecast: DraftForecast | None = None,
    ) -> None:
        self.match = match
        self._forecast = forecast
        self._preferences = preferences
        holders = place_holders(match.sheet, match.substitutions)
        self._starters = [
            *(self._starter(each, "home", holders) for each in match.sheet.home.footballers if each.starter),
            *(self._starter(each, "away", holders) for each in match.sheet.away.footballers if each.starter),
        ]

    def on_offer(self, picks_made: int) -> list[Starter]:
        return self._starters

    def best_first(self, taken: Sequence[str], held: Sequence[str] = (), bot: bool = False) -> list[Starter]:
        left = [each for each in self._starters if each.id not in taken]
        if self._forecast and ((bot and self._forecast.beats_ratings) or self._ratings_are_priors()):
            return sorted(
                left, key=lambda each: (each.sent_off, -(each.expected or 0), -each.rating, each.id)
            )
        positions = [each.position for each in self._starters if each.id in held]
        unwanted = _unwanted_positions(self._preferences, positions, bot)
        return sorted(
            left, key=lambda each: (each.sent_off, each.position in unwanted, -each.rating, each.id)
        )

    def _ratings_are_priors(self) -> bool:
        """They tell one position from another, and nothing more."""
        rated = {(each.position, each.rating) for each in self._starters}
        return len(rated) == len(dict(rated)) and len({rating for _, rating in rated}) > 1

    def _starter(
        self, starter: Footballer, team: Literal["home", "away"], holders: dict[str, Footballer]
    ) -> Starter:
        holder = holders[starter.id]
        forecast = self._forecast.starters.get(starter.id) if self._forecast else None
        return Starter(
            starter.id,
            starter.name,
            starter.position,
            starter.rating,
            starter.number,
            team,
            sent_off=holder.id in self.match.sent_off,
            replaced_by=None if holder.id == starter.id else Replacement(holder.id, holder.name),
            expected=forecast.expected if forecast else None,
            form=forecast.form if forecast else (),
        )


class Deal(msgspec.Struct, frozen=True):
    starters: dict[str, tuple[DealtCard, ...]]
    boards: tuple[StarBoard, ...]


class Boards:
    def __init__(self, deal: Deal, preferences: Preferences) -> None:
        self.deal = deal
        self._preferences = preferences

    def on_offer(self, picks_made: int) -> list[Star]:
        """A board is turned face up once the one before it is empty."""
        stars: list[Star] = []
        for number, board in enumerate(self.deal.boards, 1):
            if len(stars) <= picks_made:
                stars += (Star.of(each, number) for each in board.stars)
        return stars

    def best_first(self, taken: Sequence[str], held: Sequence[str] = (), bot: bool = False) -> list[Star]:
        stars = self.on_offer(len(taken))
        keepers: list[Position] = ["GK" for each in stars if each.keeper and each.id in held]
        no_more_keepers = "GK" in _unwanted_positions(self._preferences, keepers, bot)
        return sorted(
            (each for each in stars if each.id not in taken),
            key=lambda each: (no_more_keepers and each.keeper, -each.rating, each.id),
        )


def _unwanted_positions(preferences: Preferences, held: list[Position], bot: bool) -> set[Position]:
    enough = preferences.enough_for_a_bot if bot else preferences.enough_for_the_clock
    return {position for position, count in enough.items() if held.count(position) >= count}
