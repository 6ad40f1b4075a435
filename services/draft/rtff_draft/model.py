"""A draft as one read of the database gives it, and what may be done in it."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Literal

import msgspec

from rtff_draft import errors
from rtff_draft.pools import Boards, Deal, Draftable, LineUps
from rtff_shared.messages.descriptions import Preferences
from rtff_shared.messages.forecasts import DraftForecast
from rtff_shared.messages.games import InRound, Manager
from rtff_shared.messages.matches import MatchUpdated
from rtff_shared.problems import Problem
from rtff_shared.stored_descriptions import NotDescribed

DraftKind = Literal["line_ups", "stars"]
DraftStatus = Literal["open", "locked", "cancelled"]
PickedBy = Literal["manager", "queue", "clock", "bot"]


class Pick(msgspec.Struct, frozen=True):
    pick: int
    manager: str
    footballer: str
    by: PickedBy


class Queue(msgspec.Struct, frozen=True):
    footballers: tuple[str, ...] = ()
    autopick: bool = False
    selected: str | None = None


def turn_order(managers: Sequence[str], rounds: int, *, snake: bool) -> list[str]:
    return [
        each for number in range(rounds) for each in (managers[::-1] if snake and number % 2 else managers)
    ]


class Draft(msgspec.Struct, dict=True):
    code: str
    room: str
    game: str
    """The kind of game that it is for."""
    preferences: Preferences | None
    seq: int
    status: DraftStatus
    host: str
    match: MatchUpdated | None
    deal: Deal | None
    managers: list[Manager]
    members: list[str]
    turns: list[str]
    pick_seconds: int
    deadline: datetime | None
    seconds_left: float | None
    due_at: datetime | None
    picks: list[Pick]
    queues: dict[str, Queue]
    round: InRound | None = None
    forecast: DraftForecast | None = None
    leavers: list[str] = msgspec.field(default_factory=list)
    missed: list[str] = msgspec.field(default_factory=list)

    @cached_property
    def pool(self) -> LineUps | Boards:
        if self.preferences is None:
            raise NotDescribed
        if self.deal is not None:
            return Boards(self.deal, self.preferences)
        assert self.match is not None
        return LineUps(self.match, self.preferences, self.forecast)

    @property
    def kind(self) -> DraftKind:
        return "stars" if self.deal else "line_ups"

    @property
    def is_paused(self) -> bool:
        return self.seconds_left is not None

    @property
    def away(self) -> list[str]:
        """Those who have left the room, or have missed a pick and not been seen since."""
        return [each.id for each in self.managers if each.id in self.leavers or each.id in self.missed]

    @property
    def number(self) -> int:
        """Of the pick that is being waited for, from 1."""
        return len(self.picks) + 1

    @property
    def on_clock(self) -> Manager:
        """Of an open draft."""
        return self.manager(self.turns[len(self.picks)])

    @property
    def taken(self) -> list[str]:
        return [each.footballer for each in self.picks]

    @property
    def on_offer(self) -> dict[str, Draftable]:
        """Those already drafted too."""
        return {each.id: each for each in self.pool.on_offer(len(self.picks))}

    def manager(self, manager: str) -> Manager:
        return next(each for each in self.managers if each.id == manager)

    def squad(self, manager: str) -> tuple[str, ...]:
        return tuple(each.footballer for each in self.picks if each.manager == manager)

    def queue(self, manager: str) -> Queue:
        """Without those who have been drafted since."""
        queue, taken = self.queues.get(manager, Queue()), self.taken
        left = tuple(each for each in queue.footballers if each not in taken)
        return Queue(left, queue.autopick, None if queue.selected in taken else queue.selected)

    def automatic_pick(self, manager: Manager) -> tuple[str, PickedBy]:
        queue = self.queue(manager.id)
        # Autopick comes without warning, so it must not take somebody who is only being looked at.
        if queue.selected and not queue.autopick:
            return queue.selected, "clock"
        if queue.footballers:
            return queue.footballers[0], "queue"
        best = self.pool.best_first(self.taken, self.squad(manager.id), manager.bot)[0]
        return best.id, "bot" if manager.bot else "clock"

    def why_not_take_part(self, manager: str) -> Problem | None:
        if self.status != "open":
            return errors.DRAFT_OVER()
        return None if manager in self.turns else errors.NOT_DRAFTING()

    def why_not_pick(self, manager: str) -> Problem | None:
        if refusal := self.why_not_take_part(manager):
            return refusal
        if self.is_paused:
            return errors.DRAFT_PAUSED()
        if self.on_clock.id != manager:
            return errors.NOT_YOUR_TURN(f"It is {self.on_clock.name}’s turn.")
        return None

    def check_pick(self, manager: str, number: int, footballer: str) -> None:
        """The number keeps a late tap from being spent on the next pick, which at the turn is also theirs."""
        if number < self.number:
            made = self.on_offer[self.picks[number - 1].footballer]
            raise errors.PICK_ALREADY_MADE(f"Pick {number} has already been made: it was {made.name}.")
        if refusal := self.why_not_pick(manager):
            raise refusal
        if number > self.number:
            raise errors.NOT_YOUR_TURN(f"The draft is at pick {self.number}, not {number}.")
        offered = self.require_on_offer(footballer)
        if footballer in self.taken:
            raise errors.FOOTBALLER_TAKEN(f"{offered.name} has been drafted.")

    def require_on_offer(self, footballer: str) -> Draftable:
        if offered := self.on_offer.get(footballer):
            return offered
        who = "the stars that are face up" if self.deal else "the starters of this match"
        raise errors.NOT_DRAFTABLE(f"Only {who} can be drafted, and {footballer!r} is not one.")
