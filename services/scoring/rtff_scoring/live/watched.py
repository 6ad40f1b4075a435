"""The matches and games that somebody watches, and what has changed in each since it was last sent."""

from collections.abc import Hashable

import msgspec

from rtff_scoring import views
from rtff_scoring.engine.rtff import Line, News, match_view, ranking
from rtff_scoring.folds.game import FoldedGame
from rtff_scoring.folds.match import FoldedMatch
from rtff_scoring.live.signals import GameUpdate, members
from rtff_shared.match_log import Action

_encode = msgspec.json.Encoder().encode
_STANDINGS = b',"standings":%b'


class WatchedGame:
    __slots__ = (
        "_board_stamp",
        "_changes",
        "_fickle",
        "_private_stamps",
        "_status",
        "_totals",
        "audience",
        "code",
        "folded",
        "seq",
    )

    def __init__(self, folded: FoldedGame, since: int) -> None:
        self.folded = folded
        self.code = folded.header.code
        self.seq = since
        self.audience: dict[str, tuple[tuple[str, ...], float]] = {}
        """For each streams process, its viewers and when its interest lapses."""
        self._board_stamp: int | None = None
        self._changes, self._status = -1, ""
        self._totals: dict[str, float] = {}
        self._private_stamps: dict[str, Hashable] = {}
        self._fickle: tuple[str, ...] = ()
        """The viewers whose legal moves may change although the board does not."""

    def note_audience(self, *, resend_hands: bool) -> None:
        known = {} if resend_hands else self._private_stamps
        hands = self.folded.state.hands
        viewers = (viewer for viewers, _ in self.audience.values() for viewer in viewers)
        self._private_stamps = {viewer: known.get(viewer) for viewer in viewers if viewer in hands}
        self._fickle = tuple(self._private_stamps)

    def next_update(self) -> GameUpdate:
        """The hottest code in the server: it runs for every watched game at every event."""
        folded, since = self.folded, self.seq
        game = folded.state
        news: list[News] = []
        if folded.to_apply or self._board_stamp is None:
            folded.advance(news, since if self._board_stamp is None else -1)
            self._fickle = tuple(self._private_stamps)
        else:
            game.advance(None, news)
        self.seq = seq = game.position + game.accepted
        public = b""
        if (stamp := game.board_stamp()) != self._board_stamp:
            public = self._public_changes(is_news=self._board_stamp is not None or seq > since)
            self._board_stamp, self._fickle = stamp, tuple(self._private_stamps)
        elif news:
            totals = self._totals
            for line in news:
                if type(line) is Line:
                    totals[line.manager] += line.points
            public = _STANDINGS % _encode(ranking(totals, game.squads))
        private = self._private_changes() if self._fickle else None
        return GameUpdate(self.code, since, seq, public, _encode(news) if news else b"[]", private)

    def _public_changes(self, is_news: bool) -> bytes:
        game = self.folded.state
        before, self._totals = (self._changes, self._status), game.totals()
        self._changes, self._status = game.changes, views.status_of(game)
        if not is_news:
            return b""
        if before == (self._changes, self._status):
            return _STANDINGS % _encode(ranking(self._totals, game.squads))
        return members({**views.board_part(self.folded), "standings": views.standings_of(game)})

    def _private_changes(self) -> dict[str, bytes]:
        folded, changes = self.folded, {}
        for manager in self._fickle:
            if (stamp := (folded.state.moves_stamp(manager), folded.pending_stamp)) != self._private_stamps[
                manager
            ]:
                self._private_stamps[manager] = stamp
                changes[manager] = members(views.private_part(folded, manager))
        self._fickle = tuple(filter(folded.state.can_warp, self._fickle))
        return changes


class WatchedMatch:
    def __init__(self, folded: FoldedMatch) -> None:
        self.folded = folded
        self.games: dict[str, WatchedGame] = {}
        self._mark_sent()

    def next_shared(self) -> bytes:
        """What the new events changed for every game alike."""
        state = self.folded.state
        # One whose points went up and down again still counts, for a reader who joined in between.
        acted = {event.footballer for event in state.events[self._position :] if isinstance(event, Action)}
        pairs = zip(match_view(state).footballers, self._footballers, strict=True)
        parts: dict[str, object] = {"at": state.at, "match": self.folded.clock()}
        if changed := [new for new, old in pairs if new != old or new.id in acted]:
            parts["footballers_changed"] = changed
        if self.folded.moments.items is not self._moments:
            parts["moments"] = self.folded.moments.items
        self._mark_sent()
        return members(parts)

    def all_shared(self) -> bytes:
        """For games whose readers were last sent something at an unknown position."""
        shared = self.folded.shared_members()
        return members({name: shared[name] for name in ("at", "match", "footballers", "moments")})

    def _mark_sent(self) -> None:
        self._position = self.folded.state.position
        self._footballers = match_view(self.folded.state).footballers
        self._moments = self.folded.moments.items
