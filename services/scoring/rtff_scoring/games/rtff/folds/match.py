"""A stored match, folded under one ruleset, with the parts of a view that all such games share."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rtff_scoring.engine.rtff import Match, match_view
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.moments import Moments
from rtff_scoring.games.rtff.rules import GameRules
from rtff_scoring.games.rtff.schemas import FeedInfo, MatchClock
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent, Sheet
from rtff_shared.settings import number

MOST_FOLDS = int(number("RTFF_MATCH_FOLDS", 300, least=1))
"""Any room can make up rules of its own, and each fold of a whole match takes about a megabyte."""


class FoldedMatch:
    def __init__(self, sheet: Sheet, feed: FeedInfo, rules: GameRules) -> None:
        self.state = Match(sheet, ruleset=rules.ruleset)
        self.rules = rules
        self.feed = feed
        self.moments = Moments(self.state)
        self._sheet_json = _raw(sheet)
        self._shared: tuple[tuple[int, int], dict[str, Any]] | None = None

    @classmethod
    def unread(cls, db: Db, match_id: str, rules: GameRules) -> "FoldedMatch":
        """The stored edition, before its first event."""
        return cls(*_stored_edition(db, match_id), rules)

    def renewed(self, db: Db) -> "FoldedMatch":
        """The stored edition: this very fold, unless the sheet differs and all must be folded again."""
        sheet, feed = _stored_edition(db, self.state.sheet.id)
        if sheet != self.state.sheet:
            return FoldedMatch(sheet, feed, self.rules)
        self.feed = feed
        return self

    def read_up_to(self, db: Db, position: int) -> None:
        after = self.state.position
        if position > after:
            events = store.match_events(db, self.state.sheet.id, after, position)
            # Another greenlet may have appended some while this one waited for the database.
            self.extend(events[self.state.position - after :])

    def extend(self, events: Iterable[MatchEvent]) -> None:
        for event in events:
            self.state.append(event)
            self.moments.note_last_event()

    def clock(self) -> MatchClock:
        view = match_view(self.state)
        return MatchClock(
            view.phase, view.period, view.minute, view.period_started_at, view.hour_at, view.score
        )

    def shared_members(self) -> dict[str, Any]:
        """Encoded once a position, however many games are read."""
        key = (self.feed.edition, self.state.position)
        if self._shared is None or self._shared[0] != key:
            members = {
                "at": self.state.at,
                "match": _raw(self.clock()),
                "feed": self.feed,
                "sheet": self._sheet_json,
                "footballers": _raw(match_view(self.state).footballers),
                "moments": _raw(self.moments.items),
            }
            self._shared = (key, members)
        return self._shared[1]


def _stored_edition(db: Db, match_id: str) -> tuple[Sheet, FeedInfo]:
    row = store.match_row(db, match_id)
    return msgspec.convert(row.sheet, Sheet), FeedInfo(
        row.edition, row.postponed, row.speed, row.delay_seconds, row.held
    )


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))
