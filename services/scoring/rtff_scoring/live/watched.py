"""The matches and games that somebody watches, and what has changed in each since it was last sent."""

from collections.abc import Hashable

import msgspec

from rtff_scoring import views
from rtff_scoring.engine.rtff import News, match_view
from rtff_scoring.folds.game import FoldedGame
from rtff_scoring.folds.match import FoldedMatch
from rtff_scoring.live.signals import GameUpdate, members
from rtff_shared.match_log import Action

_encode = msgspec.json.Encoder().encode


class WatchedGame:
    __slots__ = ("_board_stamp", "_private_stamps", "audience", "folded", "seq")

    def __init__(self, folded: FoldedGame, since: int) -> None:
        self.folded = folded
        self.seq = since
        self.audience: dict[str, tuple[tuple[str, ...], float]] = {}
        """For each streams process, its viewers and when its interest lapses."""
        self._board_stamp: int | None = None
        self._private_stamps: dict[str, Hashable] = {}

    def note_audience(self, *, resend_hands: bool) -> None:
        known = {} if resend_hands else self._private_stamps
        hands = self.folded.state.hands
        viewers = (viewer for viewers, _ in self.audience.values() for viewer in viewers)
        self._private_stamps = {viewer: known.get(viewer) for viewer in viewers if viewer in hands}

    def next_update(self) -> GameUpdate:
        """The hottest code in the server: it runs for every watched game at every event."""
        folded, since = self.folded, self.seq
        game = folded.state
        news: list[News] = []
        folded.advance(news, since if self._board_stamp is None else -1)
        self.seq = game.seq
        public = b""
        if (stamp := game.board_stamp()) != self._board_stamp:
            if self._board_stamp is not None or self.seq > since:
                public = members({**views.board_part(folded), "standings": views.standings_of(game)})
            self._board_stamp = stamp
        elif news:
            public = b',"standings":' + _encode(game.standings())
        private = None
        for manager, sent in self._private_stamps.items():
            if (moves := (game.moves_stamp(manager), folded.pending_stamp)) != sent:
                self._private_stamps[manager] = moves
                private = private or {}
                private[manager] = members(views.private_part(folded, manager))
        return GameUpdate(
            folded.header.code, since, self.seq, public, _encode(news) if news else b"[]", private
        )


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
