"""Folds that were asked for lately, brought level with the database on each use."""

import threading
from dataclasses import dataclass, field

from cachetools import LRUCache

from rtff_scoring.engine.rtff import Command, News
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import MOST_FOLDS, FoldedMatch
from rtff_scoring.games.rtff.rules import GameRules
from rtff_shared.database import Db
from rtff_shared.problems import UNKNOWN_CODE
from rtff_shared.settings import number

Stored = tuple[store.GameHeader, list[StoredEntry]]

LATEST_NEWS = 40
"""A view's news covers this many numbers of `seq`, unless the reader asks for more."""
GAMES_CACHED = int(number("RTFF_GAMES_CACHED", 12_000, least=1))
_GAMES_KEPT_BY_A_THREAD = 500
_of_thread = threading.local()


@dataclass(slots=True)
class CurrentGame:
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

    def __init__(self, games_kept: int, matches_kept: int = MOST_FOLDS) -> None:
        self._games: LRUCache[str, CurrentGame] = LRUCache(games_kept)
        self._matches: LRUCache[tuple[str, GameRules], FoldedMatch] = LRUCache(matches_kept)
        self._codes_over: dict[FoldedMatch, set[str]] = {}
        """A kept game would keep its match's fold in memory, so the two are forgotten together."""

    def make_room_for(self, games: int) -> None:
        """Forgets those that it has."""
        self._games = LRUCache(games)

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
        # Once here, or else every request of the batch would take a connection to read the same events.
        for heads in {
            (each.match_id, each.rules): each for each in all_heads if each and not each.archived
        }.values():
            if heads.rules.is_known:
                self.match(db, heads)
        return list(zip(all_heads, map(stored.get, codes), strict=True))

    def at_hand(
        self, code: str, heads: store.Heads, since: int | None = None, stored: Stored | None = None
    ) -> CurrentGame | None:
        """What `current` gives, if that needs nothing more from the database."""
        current, match = self._games.get(code), self._matches.get((heads.match_id, heads.rules))
        if current is None and stored and match:
            current = CurrentGame(FoldedGame(stored[0], match, stored[1]))
        if (
            current is None
            or match is not current.game.match
            or (match.feed.edition, match.state.position) != (heads.edition, heads.position)
            or current.game.revision < heads.revision
            or current.game.header.renamings < heads.renamings
            or (since is not None and since < current.since)
        ):
            return None
        return self._advanced(code, current, heads, since)

    def current(self, db: Db, code: str, heads: store.Heads, since: int | None = None) -> CurrentGame:
        """The game as of `heads` or later, with its news after `since`, by default the latest."""
        while True:
            match = self.match(db, heads)
            current = self._games.get(code)
            if (
                current is None
                or current.game.match is not match
                or current.game.header.renamings < heads.renamings
                or (since is not None and since < current.since)
            ):
                current = CurrentGame(FoldedGame(*self._read_game(db, code, match)))
            elif current.game.revision < heads.revision:
                for _, revision, entry in store.entries_after(db, {code: current.game.revision}):
                    current.game.take(revision, entry)
            # Had another greenlet moved the match on, there might be commands that this one has not read.
            if match.state.position == heads.position and (since is None or since >= current.since):
                break
            heads = self.heads(db, code)
        return self._advanced(code, current, heads, since)

    def _advanced(
        self, code: str, current: CurrentGame, heads: store.Heads, since: int | None
    ) -> CurrentGame:
        latest = heads.position + heads.revision - LATEST_NEWS
        if since is not None and since < latest:
            current.advance(since)
            return current
        current.advance(latest)
        if (codes := self._codes_over.get(current.game.match)) is not None:
            codes.add(code)
            self._games[code] = current
        return current

    def match(self, db: Db, heads: store.Heads) -> FoldedMatch:
        """A game's match under that game's rules, as of `heads` or later."""
        key = (heads.match_id, heads.rules)
        match = self._matches.get(key)
        if match is None or match.feed.edition < heads.edition:
            renewed = match.renewed(db) if match else FoldedMatch.unread(db, *key)
            match = self._matches.get(key)  # Another greenlet may have been quicker.
            if match is None or match.feed.edition < renewed.feed.edition:
                self._keep_match(key, match := renewed)
        match.read_up_to(db, heads.position)
        return match

    def _keep_match(self, key: tuple[str, GameRules], match: FoldedMatch) -> None:
        displaced = self._matches.pop(key, None)
        if len(self._matches) == self._matches.maxsize:
            _, displaced = self._matches.popitem()
        if displaced:
            for code in self._codes_over.pop(displaced):
                self._games.pop(code, None)
        self._matches[key] = match
        self._codes_over[match] = set()

    def _read_game(
        self, db: Db, code: str, match: FoldedMatch
    ) -> tuple[store.GameHeader, FoldedMatch, list[StoredEntry]]:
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


def placed_commands(entries: list[StoredEntry]) -> list[Command]:
    return [entry.command for entry in entries if not entry.pending]
