"""The streams of games. Workers fold them, so a streams process only passes their bytes on."""

import time
import uuid
from collections.abc import Iterable
from contextlib import suppress

import gevent
from gevent.event import Event
from prometheus_client import Histogram

from rtff_scoring.games.rtff import reading
from rtff_scoring.games.rtff.archive import REOPENED_TOPIC
from rtff_scoring.games.rtff.live import signals
from rtff_scoring.games.rtff.live.compact import GameScreen
from rtff_scoring.games.rtff.live.signals import Interest, Watch
from rtff_scoring.games.rtff.schemas import PrivatePart
from rtff_shared import tracing
from rtff_shared.broker import BrokerDown
from rtff_shared.runtime import Runtime
from rtff_shared.settings import number
from rtff_shared.streams.source import Source
from rtff_shared.streams.updates import View

EVENT_TO_PUSH = Histogram(
    "rtff_event_to_push_seconds",
    "From an event's acceptance by feed-ingest until a batch of its updates is written to the streams",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)


class WorkerRelay:
    """Tells the workers which games this process's streams follow, and hands on what they send back."""

    private_members: tuple[str, ...] = tuple(PrivatePart.__annotations__)

    def __init__(self) -> None:
        self._to_announce: set[str] = set()
        self._has_news_for_workers = Event()
        self._own_topic: str
        self._source: Source
        self._runtime: Runtime

    def listen(self, source: Source, runtime: Runtime) -> None:
        self._source, self._runtime = source, runtime
        # Here a fold serves only to open a stream or catch it up, and would be most of a stream's memory.
        reading.folds.make_room_for(int(number("RTFF_GAMES_CACHED", 2_000, least=1)))
        self._own_topic = f"scoring.updates.{uuid.uuid4().hex}"
        gevent.spawn(self._keep_announcing)
        gevent.spawn(self._keep_renewing)
        gevent.spawn(
            runtime.database.listen,
            f"changed_{REOPENED_TOPIC}",
            source.refresh,
            lambda: self._revive(list(source.subscribers)),
            runtime.stopping.is_set,
        )
        runtime.broker.listen(
            [self._own_topic, signals.WHO_WATCHES_TOPIC],
            self._hear,
            lambda: self._announce_soon(source.subscribers),
            runtime.stopping.is_set,
        )

    def audience_changed(self, code: str) -> None:
        self._announce_soon([code])

    def screen_of(self, view: View) -> GameScreen:
        return GameScreen.of(view)

    def edition_of(self, view: View) -> int | None:
        return None if view["status"] in ("finished", "abandoned") else int(view["feed"].edition)

    def _revive(self, codes: Iterable[str]) -> None:
        """No worker follows a stream that was opened on a finished game, so it is read again."""
        for code in codes:
            if any(each.edition is None for each in self._source.subscribers.get(code, ())):
                self._source.refresh(code)

    def _hear(self, topic: str, body: bytes) -> None:
        if topic == signals.WHO_WATCHES_TOPIC:
            shards = signals.decode_who_watches(body).shards
            self._announce_soon(code for code in self._source.subscribers if signals.shard_of(code) in shards)
            return
        updates = signals.decode_updates(body)
        with tracing.stage("write to streams", updates.accepted_at, games=len(updates.games)):
            self._source.send(updates.games, updates.shared, updates.edition)
        if updates.accepted_at:
            EVENT_TO_PUSH.observe(time.time() - updates.accepted_at)

    def _announce_soon(self, codes: Iterable[str]) -> None:
        self._to_announce.update(codes)
        self._has_news_for_workers.set()

    def _keep_announcing(self) -> None:
        while self._has_news_for_workers.wait():
            self._has_news_for_workers.clear()
            codes, self._to_announce = self._to_announce, set()
            self._announce(codes, renewal=False)
            gevent.sleep(0.02)

    def _keep_renewing(self) -> None:
        """A worker answers each renewal with the game's `seq`, so that a lost update is noticed."""
        while True:
            codes = list(self._source.subscribers)
            for second in range(signals.RENEWAL_SECONDS):
                gevent.sleep(1)
                self._announce(codes[second :: signals.RENEWAL_SECONDS], renewal=True)

    def _announce(self, codes: Iterable[str], renewal: bool) -> None:
        interests = []
        for code in codes:
            # A game that was over when it was read needs no worker, unless it is reopened.
            readers = [each for each in self._source.subscribers.get(code, ()) if each.edition is not None]
            viewers = tuple({each.caller.id for each in readers})
            since = min((each.seq for each in readers), default=0)
            interests.append(Interest(code, viewers, since, all(each.is_compact for each in readers)))
        if interests:
            with suppress(BrokerDown):
                watch = Watch(self._own_topic, interests, renewal)
                self._runtime.broker.signal(signals.WATCH_TOPIC, signals.encode(watch))


GAMES = Source("game", reading.read_game, read=reading.answer_read, relay=WorkerRelay())
