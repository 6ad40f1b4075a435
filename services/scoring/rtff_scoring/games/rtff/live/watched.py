"""The matches and games that somebody watches, and what has changed in each since it was last sent."""

import msgspec

from rtff_scoring.engine.rtff import Line, News, board, match_view, ranking
from rtff_scoring.games.rtff import views
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import FoldedMatch
from rtff_scoring.games.rtff.live.signals import MATCH_MEMBERS, Interest
from rtff_shared.match_log import Action, Seconds
from rtff_shared.streams.frames import members
from rtff_shared.streams.updates import Update

_encode = msgspec.json.Encoder().encode


class WatchedGame:
    __slots__ = (
        "_board_stamp",
        "_changes",
        "_compact_only",
        "_lapses",
        "_pending_stamp",
        "_stage",
        "_stale",
        "_transfers",
        "_viewers",
        "audience",
        "code",
        "folded",
        "seq",
    )

    def __init__(self, folded: FoldedGame, since: int) -> None:
        self.folded = folded
        self.code = folded.header.code
        self.seq = since
        self.audience: dict[str, tuple[Interest, float]] = {}
        """For each streams process, its interest and when that lapses."""
        self._compact_only = False
        self._board_stamp: int | None = None
        self._changes, self._pending_stamp = -1, 0
        self._stage: tuple[str, bool, int] | None = None
        self._transfers = 0
        self._viewers: tuple[str, ...] = ()
        """The managers among the audience."""
        self._stale: tuple[str, ...] = ()
        """Those of them who must be sent their hands again."""
        self._lapses: dict[str, Seconds] = {}
        """Those whose legal moves may change although the board does not, and when at the latest."""

    def note_audience(self, *, resend_hands: bool) -> None:
        hands, known = self.folded.state.hands, () if resend_hands else self._viewers
        interests = [interest for interest, _ in self.audience.values()]
        viewers = {viewer for each in interests for viewer in each.viewers if viewer in hands}
        self._compact_only = all(each.compact_only for each in interests)
        self._stale = tuple(each for each in viewers if each not in known or each in self._stale)
        self._lapses = {each: lapse for each, lapse in self._lapses.items() if each in viewers}
        self._viewers = tuple(viewers)

    @property
    def owes_hands(self) -> bool:
        return bool(self._stale)

    def next_update(self, hands: bool = True) -> Update:
        """The hottest code in the server: it runs for every watched game at every event.

        Without `hands`, any change to them is left for the next update.
        """
        folded, since = self.folded, self.seq
        game = folded.state
        news: list[News] = []
        if folded.to_apply or self._board_stamp is None:
            folded.advance(news, since if self._board_stamp is None else -1)
            if folded.pending_stamp != self._pending_stamp:
                self._pending_stamp, self._stale = folded.pending_stamp, self._viewers
        else:
            game.advance(None, news)
        self.seq = seq = game.position + game.accepted
        public = b""
        if (stamp := game.board_stamp()) != self._board_stamp:
            public = self._public_changes(news, is_news=self._board_stamp is not None or seq > since)
            self._board_stamp, self._stale = stamp, self._viewers
        else:
            if news:
                public = members(self._new_standings(news))
            if self._lapses:
                self._note_lapses(news)
        private = self._private_changes() if self._stale and hands else None
        encoded_news = _encode(news) if news else b"[]"
        return Update(self.code, since, seq, public, encoded_news, private, self._compact_only)

    def _public_changes(self, news: list[News], is_news: bool) -> bytes:
        game = self.folded.state
        changes, stage = self._changes, self._stage
        self._changes, self._stage = game.changes, (views.status_of(game), game.locked, game.pitch.reopenings)
        if self._stage != stage:
            self._transfers = len(game.transfers)
            if not is_news:
                return b""
            return members({**views.board_part(self.folded), "standings": views.standings_of(game)})
        parts = self._new_standings(news)
        if self._changes != changes:
            parts["board"] = board(game)
        return members(parts)

    def _new_standings(self, news: list[News]) -> dict[str, object]:
        """Nothing, unless a squad or a total has changed, and a reader cannot work that out."""
        game = self.folded.state
        if self._compact_only or (len(game.transfers) == self._transfers and Line not in map(type, news)):
            return {}
        self._transfers = len(game.transfers)
        return {"standings": ranking(game.totals(), game.squads)}

    def _note_lapses(self, news: list[News]) -> None:
        at = self.folded.state.at
        for manager, lapse in self._lapses.items():
            if at > lapse or (news and manager in [item.manager for item in news]):
                self._stale += (manager,)

    def _private_changes(self) -> dict[str, bytes]:
        folded, changes = self.folded, {}
        for manager in self._stale:
            changes[manager] = members(views.private_part(folded, manager))
            if (lapse := folded.state.moves_lapse(manager)) is not None:
                self._lapses[manager] = lapse
            elif self._lapses:
                self._lapses.pop(manager, None)
        self._stale = ()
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
        return members({name: shared[name] for name in MATCH_MEMBERS})

    def _mark_sent(self) -> None:
        self._position = self.folded.state.position
        self._footballers = match_view(self.folded.state).footballers
        self._moments = self.folded.moments.items
