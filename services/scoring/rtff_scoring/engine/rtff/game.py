"""One game: a fold of its commands over a shared match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import msgspec
from msgspec.structs import replace

from rtff_shared.match_log import Seconds

from .advancing import skip_to, take_step
from .checks import check, warp_target
from .clock import NEVER, later
from .commands import Command
from .match import Match
from .news import News
from .plays import carry_out
from .refusals import Refusal
from .state import State


class OutOfOrder(Exception):
    """The command follows a position that the game has passed, or that the match has not reached."""


class Standing(msgspec.Struct, frozen=True, gc=False):
    manager: str
    total: float
    place: int | None
    squad: tuple[str, ...]


def places_of(totals: Mapping[str, float]) -> dict[str, int]:
    """Equal totals share a place, and the next is skipped."""
    ranked = sorted(totals.values(), reverse=True)
    return {manager: ranked.index(total) + 1 for manager, total in totals.items()}


def ranking(totals: Mapping[str, float], squads: Mapping[str, tuple[str, ...]]) -> list[Standing]:
    table: list[Standing] = []
    place, above = 0, None
    for manager in sorted(totals, key=totals.__getitem__, reverse=True):
        if (total := totals[manager]) != above:
            place, above = len(table) + 1, total
        table.append(Standing(manager, total, place, squads[manager]))
    return table


class Game(State):
    """With a seed the game makes its own draws. Without one it is told them, as in an audit."""

    __slots__ = ()

    def advance(self, to: int | None = None, news: list[News] | None = None) -> None:
        """Follow the match up to a position, by default its head."""
        match, position = self.match, self.position
        if to is None or to > match.position:
            to = match.position
        if to <= position:
            return
        if not self.locked:
            self.position = to
        elif to == position + 1:
            take_step(self, match.steps[position], news)
        elif news is None:
            skip_to(self, to)
        else:
            for step in match.steps[position:to]:
                take_step(self, step, news)

    def check(self, command: Command) -> Refusal | None:
        return check(self, command, self._time_of(command))

    def apply(self, command: Command, news: list[News] | None = None) -> Refusal | None:
        """Advance to the command's position, and carry it out unless the rules refuse it."""
        if command.after <= self.match.position:
            self.advance(command.after, news)
        at = self._time_of(command)
        refusal = check(self, command, at)
        if refusal is None:
            carry_out(self, command, at, news)
        return refusal

    def give(self, manager: str, cards: Iterable[str]) -> None:
        """Add a recorded deal to a hand."""
        if manager in self.hands:
            self.hands[manager] += tuple(cards)
            self.changes += 1

    def _time_of(self, command: Command) -> Seconds:
        """The command's `at`, kept between its neighbours' so that time never goes back."""
        position, match = self.position, self.match
        if command.after != position:
            raise OutOfOrder(f"the command follows position {command.after}, but the game is at {position}")
        at = command.at
        if position < match.position and (following := match.events[position]):
            at = min(at, following.at)
        return max(at, match.times[position], self.command_at)

    @property
    def status(self) -> Literal["waiting", "live", "finished"]:
        pitch = self.pitch
        if self.locked and pitch.over:
            return "finished"
        return "live" if self.locked and pitch.period else "waiting"

    @property
    def abandoned(self) -> bool:
        return self.pitch.phase == "abandoned"

    def places(self) -> dict[str, int]:
        return {} if self.abandoned else places_of(self.totals())

    def standings(self) -> list[Standing]:
        table = ranking(self.totals(), self.squads)
        return [replace(each, place=None) for each in table] if self.abandoned else table

    def board_stamp(self) -> int:
        """Differs from its last value whenever the board or the status may have changed."""
        return self.changes + self.match.pitches[self.position].version

    def moves_lapse(self, manager: str) -> Seconds | None:
        """None if the manager's legal moves change only with the board's stamp.

        Otherwise they also change with each new line in the manager's ledger, and once this time has passed.
        """
        lapse: Seconds | None = None
        for card in self.ruleset.warping_cards:
            if card.id in self.hands[manager]:
                lapse = lapse or NEVER
                for footballer in self.squads[manager]:
                    if scored := warp_target(self, card, manager, footballer, self.at):
                        lapse = min(lapse, later(scored.at, card.warps_back))
        return lapse


def fold(
    match: Match,
    managers: Sequence[str],
    seed: str | None,
    commands: Iterable[Command],
    to: int | None = None,
    news: list[News] | None = None,
    reserve_seed: str | None = None,
) -> Game:
    """The game at position `to`, by default the match's head. Refused commands change nothing."""
    game = Game(match, managers, seed, reserve_seed)
    for command in commands:
        if to is not None and command.after > to:
            break
        game.apply(command, news)
    game.advance(to, news)
    return game
