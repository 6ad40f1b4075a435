"""One match with its clocks: a fold of its opening and its moves. It is never changed, only succeeded."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import msgspec

from rtff_scoring.engine.totally_football import bot, referee, view, windows
from rtff_scoring.engine.totally_football.match import MatchState, News, Setup
from rtff_scoring.engine.totally_football.moves import Entry, Refusal
from rtff_scoring.games.totally_football import absence
from rtff_scoring.games.totally_football.options import MatchOptions
from rtff_shared.messages.tables import FixtureOpened

# The clock of a manager who has left or let a decision run out, until they are back.
AWAY_SECONDS = 8


class Opening(msgspec.Struct, frozen=True, dict=True):
    fixture: FixtureOpened
    setup: Setup
    seed_hash: str
    hands_hash: str
    at: float

    @cached_property
    def options(self) -> MatchOptions:
        return msgspec.convert(self.fixture.options, MatchOptions)


class DuelStep(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entry of the log, and when it was made."""

    entry: Entry
    at: float
    away: bool | None = None
    """Set where the server has excused the manager, or had them back."""


class Duel(msgspec.Struct, frozen=True):
    """Times are Unix seconds. Every one follows from public facts, so none says what anybody holds."""

    opening: Opening
    match: MatchState
    waiting: dict[str, windows.Wait]
    moved_at: float
    turn_began_at: float
    steps: tuple[DuelStep, ...] = ()
    news: tuple[News, ...] = ()
    absences: absence.Absences = msgspec.field(default_factory=dict)
    outages: Sequence[Sequence[float]] = msgspec.field(default_factory=list)
    """When nobody could play, each as (began, ended). No clock counts that time."""

    @classmethod
    def open(cls, opening: Opening) -> Self:
        match = referee.start(opening.setup)
        return cls(opening, match, windows.waiting(match), opening.at, opening.at)

    @property
    def code(self) -> str:
        return self.opening.fixture.code

    @property
    def seq(self) -> int:
        return self.match.seq

    @property
    def is_over(self) -> bool:
        return self.match.stage == "finished"

    def after(self, step: DuelStep) -> "Duel | Refusal":
        match = referee.play(self.match, step.entry)
        if isinstance(match, Refusal):
            return match
        return Duel(
            self.opening,
            match,
            windows.waiting(match),
            step.at,
            self.turn_began_at if match.turn == self.match.turn else step.at,
            (*self.steps, step),
            (*self.news, *match.news) if match.news else self.news,
            absence.after(self.absences, self.match, step.entry, step.away),
            self.outages,
        )

    def after_legal(self, step: DuelStep) -> "Duel":
        """For a move that was accepted before, or that the server itself makes."""
        after = self.after(step)
        if isinstance(after, Refusal):
            raise RuntimeError(f"move {self.seq + 1} of match {self.code} is refused: {after.code}")
        return after

    def is_away(self, manager: str) -> bool:
        if found := self.absences.get(manager):
            return found.is_excused and not found.has_moved
        return view.is_away(self.match.seats[manager])

    def deadline(self, manager: str) -> float:
        """Counted from the start of the turn, so that no change of preference can win more time."""
        options = self.opening.options
        seconds = options.move_seconds if self.waiting[manager] == "move" else options.window_seconds
        if self.is_away(manager):
            seconds = min(seconds, AWAY_SECONDS)
        return self._clock_began_at + seconds

    @property
    def _clock_began_at(self) -> float:
        began = self.turn_began_at
        return began + sum(max(ended - max(start, began), 0) for start, ended in self.outages)

    @property
    def due_at(self) -> float | None:
        """When the server next moves for somebody."""
        if self._owed():
            return self.moved_at
        return min(map(self._moved_for_at, self.waiting), default=None)

    def overdue_step(self, now: float) -> DuelStep | None:
        """A bot's move, or the default of a manager whose time is up."""
        if owed := self._owed():
            return DuelStep(owed[0], now, owed[1]) if self.moved_at <= now else None
        manager = min(self.waiting, key=self._moved_for_at, default=None)
        if manager is None or self._moved_for_at(manager) > now:
            return None
        seen = view.view(self.match, manager)
        if self.match.seats[manager].manager.bot:
            # A window of no length, which no person could use, is closed to bots too.
            has_time = self.deadline(manager) > self._clock_began_at
            return DuelStep(Entry(manager, bot.choose(seen) if has_time else bot.default(seen), "bot"), now)
        return DuelStep(Entry(manager, bot.default(seen), "clock"), now)

    def _owed(self) -> absence.Change | None:
        if not self.absences or self.is_over:
            return None
        return absence.owed(self.absences, self.match, self.opening.options.window_seconds > 0)

    def _moved_for_at(self, manager: str) -> float:
        deadline = self.deadline(manager)
        if self.match.seats[manager].manager.bot:
            return min(deadline, self._clock_began_at + self.opening.options.bot_seconds)
        return deadline
