"""The games that a worker keeps folded, and one fold of each match for each ruleset among them."""

from collections.abc import Iterable

from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import MOST_FOLDS, FoldedMatch
from rtff_scoring.games.rtff.live.watched import WatchedGame, WatchedMatch
from rtff_scoring.games.rtff.rules import GameRules
from rtff_shared.database import Db


class Watchlist:
    def __init__(self) -> None:
        self.games: dict[str, WatchedGame] = {}
        self.matches: dict[str, dict[GameRules, WatchedMatch]] = {}

    def fold_match(self, db: Db, match_id: str, rules: GameRules) -> None:
        """Unless that is done already, or this worker lacks the rules or the room."""
        if rules in self.matches.get(match_id, ()) or not rules.is_known:
            return
        # Rooms with house rules must not crowd out the many that have none.
        if rules.has_house_rules and sum(map(len, self.matches.values())) >= MOST_FOLDS:
            return
        folded = FoldedMatch.unread(db, match_id, rules)
        folded.read_up_to(db, store.match_row(db, match_id).position)
        self.matches.setdefault(match_id, {})[rules] = WatchedMatch(folded)

    def add(self, header: store.GameHeader, entries: list[StoredEntry], since: int) -> WatchedGame | None:
        """None if its match is not folded under its rules."""
        match = self.matches.get(header.match_id, {}).get(header.rules)
        if match is None:
            return None
        game = WatchedGame(FoldedGame(header, match.folded, entries), since)
        self.games[header.code] = match.games[header.code] = game
        return game

    def drop(self, code: str) -> None:
        """A fold of a match goes with its last game."""
        if game := self.games.pop(code, None):
            header = game.folded.header
            folds = self.matches[header.match_id]
            del folds[header.rules].games[code]
            if not folds[header.rules].games:
                del folds[header.rules]
            if not folds:
                del self.matches[header.match_id]

    def by_match(self, codes: Iterable[str]) -> dict[WatchedMatch, list[WatchedGame]]:
        """Those of the games that are here, under the folds that they follow."""
        groups: dict[WatchedMatch, list[WatchedGame]] = {}
        for code in codes:
            if game := self.games.get(code):
                header = game.folded.header
                groups.setdefault(self.matches[header.match_id][header.rules], []).append(game)
        return groups
