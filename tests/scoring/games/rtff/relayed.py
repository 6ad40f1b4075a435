"""A worker and a streams process joined in memory, with a clock of the test's own. No server is needed."""

from types import SimpleNamespace

import msgspec

from rtff_cli.client import parse_events
from rtff_cli.compact_stream import CompactGame
from rtff_scoring.games.rtff import views
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.cache import LATEST_NEWS, CurrentGame
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.folds.match import FoldedMatch
from rtff_scoring.games.rtff.live import compact
from rtff_scoring.games.rtff.live.signals import Interest
from rtff_scoring.games.rtff.live.watched import WatchedGame, WatchedMatch
from rtff_scoring.games.rtff.rules import GameRules
from rtff_scoring.games.rtff.schemas import FeedInfo
from rtff_scoring.games.rtff.store import GameHeader
from rtff_scoring.games.rtff.streams import WorkerRelay
from rtff_shared.messages.games import Manager
from rtff_shared.streams import delivery
from rtff_shared.streams.subscriber import Subscriber
from rtff_shared.tokens import Caller

RELAY = WorkerRelay()


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Phone(Subscriber):
    def __init__(self, viewer):
        super().__init__(Caller("guest", viewer), chunked=False, is_compact=True)
        self.game, self.frames, self.is_open = CompactGame(), [], True

    def send(self, data):
        self.frames.append(data)
        for event in parse_events([data]):
            self.game.take(event)


class RelayedGame:
    def __init__(self, monkeypatch, sheet, managers, seed, reserve_seed="reserve"):
        self.now, self.phones, self.catch_ups = 1.0, [], 0
        for module in (delivery, compact):
            monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: self.now))
        self.match = FoldedMatch(sheet, FeedInfo(1, False, 1, 0), GameRules())
        seats = tuple(Manager(each, f"Manager {n}") for n, each in enumerate(managers))
        self._header = GameHeader("C", "C", "m", seats, tuple(managers), seed, reserve_seed, GameRules())
        self._entries = []
        self._current = CurrentGame(FoldedGame(self._header, self.match, []))
        self._watched_match = WatchedMatch(self.match)
        self._watched = WatchedGame(FoldedGame(self._header, self.match, []), since=0)

    @property
    def state(self):
        self._current.advance(-1)
        return self._current.game.state

    def read(self, viewer, since=None):
        return views.game_view(
            self._current, viewer, self.state.seq - LATEST_NEWS if since is None else since
        )

    def store(self, *events_and_commands):
        for each in events_and_commands:
            if hasattr(each, "after"):
                for game in (self._current.game, self._watched.folded):
                    game.take(game.revision + 1, StoredEntry(each, 0))
            else:
                self.match.extend([each])
        assert self.state

    def relay(self, hands=True, is_lost=False):
        shared, update = self._watched_match.next_shared(), self._watched.next_update(hands)
        if not is_lost:
            delivery.send_updates({"C": self.phones}, [update], shared, 1, self._catch_up)
        # A stream that opened on a finished game is read again when the database says that it has changed.
        for phone in self.phones:
            if phone.edition is None:
                self._catch_up("C", phone)

    def connect(self, viewer, earlier=None):
        """`earlier` is the same phone's last connection."""
        phone, since = Phone(viewer), 0
        if earlier:
            self.phones.remove(earlier)
            phone.game, since = earlier.game, earlier.game.view["seq"]
        assert self.state
        phone.send(delivery.opening(phone, self.read(viewer, since), RELAY, self.phones))
        self.phones.append(phone)
        return phone

    def announce(self, compact_only=True):
        viewers = tuple(each.caller.id for each in self.phones)
        self._watched.audience["topic"] = (Interest("C", viewers, 0, compact_only), 0)
        self._watched.note_audience(resend_hands=True)

    def wait(self, seconds):
        self.now += seconds
        delivery.send_gathered(self.phones)

    def _catch_up(self, _code, phone):
        self.catch_ups += 1
        delivery.send_view(phone, self.read(phone.caller.id, phone.seq), RELAY)
