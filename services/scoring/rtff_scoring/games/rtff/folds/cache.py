"""Folds that were asked for lately, brought level with the database on each use."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import TypeVar

from rtff_scoring.engine.rtff import Command, News
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.entries import Entry
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import FoldedMatch
from rtff_shared.database import Db
from rtff_shared.problems import UNKNOWN_CODE

T = TypeVar("T")
Stored = tuple[store.GameHeader, list[Entry]]

LATEST_NEWS = 40
"""A view's news covers this many numbers of `seq`, unless the reader asks for more."""
_MATCHES_KEPT = 300
_GAMES_KEPT_BY_A_THREAD = 500
_of_thread = threading.local()


@dataclass(slots=True)
class Current:
    """A game at its match's head. Use it before the next call to the database, which lets others move it."""

    game: FoldedGame
    news: list[News] = field(default_factory=list)
    since: int = -1
    """`news` holds all that came after this."""
    rendered: dict[str, object] = field(default_factory=dict)
    """Parts of its views, kept for as long as nothing changes."""

    def advance(self, since: int) -> None:
        state = self.game.state
        before = (state.seq, self.game.pending_stamp)
        self.since = max(self.since, since)
        self.game.advance(self.news, self.since)
        if before != (state.seq, self.game.pending_stamp):
            self.rendered = {}
            self.news = self.news_after(self.since)

    def news_after(self, since: int) -> list[News]:
        return [item for item in self.news if item.seq > since]


class FoldCache:
    """For one thread, or for all the greenlets of a process. It only ever holds what is committed."""

    def __init__(self, games_kept: int) -> None:
        self._games_kept = games_kept
        self._games: OrderedDict[str, Current] = OrderedDict()
        self._matches: OrderedDict[str, FoldedMatch] = OrderedDict()

    def heads(self, db: Db, code: str) -> store.Heads:
        return required(store.heads(db, code))

    def look_up(self, db: Db, codes: list[str]) -> list[tuple[store.Heads | None, Stored | None]]:
        """Each game's heads and, if it has no fold here, what to fold it from: two queries for them all."""
        all_heads = store.heads_of(db, codes)
        new = [
            code
            for code, heads in zip(codes, all_heads, strict=True)
            if heads and not heads.archived and code not in self._games
        ]
        stored = {game[0].code: game for game in store.games_with_entries(db, new)} if new else {}
        return list(zip(all_heads, map(stored.get, codes), strict=True))

    def at_hand(
        self, code: str, heads: store.Heads, since: int | None = None, stored: Stored | None = None
    ) -> Current | None:
        """What `current` gives, if that needs nothing more from the database."""
        current, match = self._games.get(code), self._matches.get(heads.match_id)
        if current is None and stored and match:
            current = Current(FoldedGame(stored[0], match, stored[1]))
        if (
            current is None
            or match is not current.game.match
            or (match.feed.edition, match.state.position) != (heads.edition, heads.position)
            or current.game.revision < heads.revision
            or (since is not None and since < current.since)
        ):
            return None
        self._matches.move_to_end(heads.match_id)
        return self._advanced(code, current, heads, since)

    def current(self, db: Db, code: str, heads: store.Heads, since: int | None = None) -> Current:
        """The game as of `heads` or later, with its news after `since`, by default the latest."""
        while True:
            match = self.match(db, heads.match_id, heads.edition, heads.position)
            current = self._games.get(code)
            if (
                current is None
                or current.game.match is not match
                or (since is not None and since < current.since)
            ):
                current = Current(FoldedGame(*self._read_game(db, code, match)))
            elif current.game.revision < heads.revision:
                for _, number, entry in store.entries_after(db, {code: current.game.revision}):
                    current.game.take(number, entry)
            # Had another greenlet moved the match on, there might be commands that this one has not read.
            if match.state.position == heads.position and (since is None or since >= current.since):
                break
            heads = self.heads(db, code)
        return self._advanced(code, current, heads, since)

    def _advanced(self, code: str, current: Current, heads: store.Heads, since: int | None) -> Current:
        latest = heads.position + heads.revision - LATEST_NEWS
        if since is not None and since < latest:
            current.advance(since)
            return current
        current.advance(latest)
        _keep(self._games, code, current, self._games_kept)
        return current

    def match(self, db: Db, match_id: str, edition: int, position: int) -> FoldedMatch:
        match = self._matches.get(match_id)
        if match is None or match.feed.edition < edition:
            renewed = FoldedMatch.renewed(db, match_id, match)
            assert renewed is not None
            meanwhile = self._matches.get(match_id)
            match = meanwhile if meanwhile and meanwhile.feed.edition >= renewed.feed.edition else renewed
        _keep(self._matches, match_id, match, _MATCHES_KEPT)
        match.read_up_to(db, position)
        return match

    def _read_game(
        self, db: Db, code: str, match: FoldedMatch
    ) -> tuple[store.GameHeader, FoldedMatch, list[Entry]]:
        for header, entries in store.games_with_entries(db, [code]):
            return header, match, entries
        raise UNKNOWN_CODE()


def required(heads: store.Heads | None) -> store.Heads:
    if heads is None:
        raise UNKNOWN_CODE("No game has this code. A room's game opens when its host starts the draft.")
    return heads


def thread_folds() -> FoldCache:
    """For a worker's threads, which can be interrupted anywhere and so share no fold."""
    if not hasattr(_of_thread, "folds"):
        _of_thread.folds = FoldCache(_GAMES_KEPT_BY_A_THREAD)
    folds: FoldCache = _of_thread.folds
    return folds


def placed_commands(entries: list[Entry]) -> list[Command]:
    return [entry.command for entry in entries if not entry.pending]


def _keep(cache: OrderedDict[str, T], key: str, value: T, most: int) -> None:
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > most:
        cache.popitem(last=False)
