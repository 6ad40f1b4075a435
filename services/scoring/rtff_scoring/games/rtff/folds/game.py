"""A stored game, folded over its match."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from rtff_scoring.engine.rtff import Command, Game, Lock, News, Play, Refusal, Sub
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.match import FoldedMatch
from rtff_scoring.games.rtff.schemas import PendingCommand
from rtff_scoring.games.rtff.store import GameHeader
from rtff_shared.clock import iso

_RETURNS_SHOWN = 5


class FoldedGame:
    """Entries may be taken ahead of the match; each waits until the match reaches its position."""

    __slots__ = (
        "_returned",
        "header",
        "match",
        "pending",
        "pending_stamp",
        "revision",
        "state",
        "subs_made",
        "to_apply",
    )

    def __init__(self, header: GameHeader, match: FoldedMatch, entries: Iterable[StoredEntry]) -> None:
        self.header = header
        self.match = match
        self.state = Game(
            match.state, [each.id for each in header.managers], header.seed, header.reserve_seed
        )
        self.to_apply = list(entries)
        self.revision = len(self.to_apply)
        self.pending: dict[int, StoredEntry] = {}
        self._returned: dict[str, tuple[PendingCommand, ...]] = {}
        self.pending_stamp = 0
        self.subs_made: dict[str, int] = {}

    def take(self, number: int, entry: StoredEntry) -> None:
        if number == self.revision + 1:
            self.revision = number
            self.to_apply.append(entry)

    def advance(self, news: list[News] | None = None, since: int = -1) -> None:
        """Up to the match's head, adding to `news` all that has a `seq` above `since`."""
        state = self.state
        if self.to_apply:
            self._apply_entries(news, since)
        if since > state.position:
            state.advance(since - state.accepted)
        state.advance(None, news)

    def commands_of(self, manager: str) -> list[PendingCommand]:
        waiting = [
            _describe(number, entry, "pending", None)
            for number, entry in self.pending.items()
            if _author(entry.command) == manager
        ]
        return [*self._returned.get(manager, ()), *waiting]

    def _apply_entries(self, news: list[News] | None, since: int) -> None:
        state, head = self.state, self.match.state.position
        entries, self.to_apply = self.to_apply, []
        for index, entry in enumerate(entries):
            command = entry.command
            if command.after > head:
                self.to_apply = entries[index:]
                return
            if type(command) is Sub and not entry.places:
                self.subs_made[command.manager] = self.subs_made.get(command.manager, 0) + 1
            if entry.pending:
                self.pending[self.revision - len(entries) + index + 1] = entry
                self.pending_stamp += 1
                continue
            if not state.locked:
                # A round's lock may go before events already passed, which did nothing to a game without one.
                state.position = min(state.position, command.after)
            if news is None or command.after + state.accepted < since:
                refusal = state.apply(command)
            else:
                state.advance(since - state.accepted)
                refusal = state.apply(command, news)
            if entry.places:
                self._settle(entry, refusal)

    def _settle(self, entry: StoredEntry, refusal: Refusal | None) -> None:
        del self.pending[entry.places]
        self.pending_stamp += 1
        if refusal is not None and (manager := _author(entry.command)):
            returned = _describe(entry.places, entry, "returned", refusal)
            self._returned[manager] = (*self._returned.get(manager, ()), returned)[-_RETURNS_SHOWN:]


def _author(command: Command) -> str | None:
    return None if isinstance(command, Lock) else command.manager


def _describe(
    number: int, entry: StoredEntry, state: Literal["pending", "returned"], refusal: Refusal | None
) -> PendingCommand:
    command, made_at = entry.command, iso(datetime.fromtimestamp(entry.made_at, UTC))
    assert not isinstance(command, Lock)
    if isinstance(command, Play):
        return PendingCommand(
            number, state, made_at, command.card, command.footballer, command.call, refusal=refusal
        )
    return PendingCommand(number, state, made_at, off=command.off, on=command.on, refusal=refusal)
