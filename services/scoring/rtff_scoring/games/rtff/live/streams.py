"""Game streams: the workers' ready-made bytes go to the sockets, and a reader out of step is caught up."""

import time
import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import gevent
import msgspec
from gevent.event import Event
from prometheus_client import Histogram

from rtff_scoring.games.rtff import reading
from rtff_scoring.games.rtff.live import signals
from rtff_scoring.games.rtff.live.signals import GameUpdate, Interest, Updates, Watch
from rtff_shared.broker import BrokerDown
from rtff_shared.clock import iso, now
from rtff_shared.http.call import Call
from rtff_shared.runtime import Runtime
from rtff_shared.streams.source import Source
from rtff_shared.streams.subscriber import Subscriber

EVENT_TO_PUSH = Histogram(
    "rtff_event_to_push_seconds",
    "From an event's acceptance by feed-ingest until a batch of its updates is written to the streams",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
_UPDATE = b'id: %d\nevent: update\ndata: {"server_time":"%b","seq":%d%b%b%b,"news":%b}\n\n'


class GameStreams(Source):
    def __init__(self) -> None:
        super().__init__("game", reading.read_game)
        self._own_topic = ""
        self._to_announce: set[str] = set()
        self._has_news_for_workers: Event

    def read(self, call: Call, code: str, since: int | None) -> Mapping[str, Any]:
        return reading.answer_read(call, code, since)

    def follow_changes(self, runtime: Runtime) -> None:
        self._own_topic = f"scoring.updates.{uuid.uuid4().hex}"
        self._has_news_for_workers = Event()
        gevent.spawn(self._keep_announcing)
        gevent.spawn(self._keep_renewing)
        runtime.broker.listen(
            [self._own_topic, signals.ROLL_CALL_TOPIC],
            self._hear,
            lambda: self._announce_soon(self.subscribers),
            runtime.stopping.is_set,
        )

    def opened(self, code: str, subscriber: Subscriber) -> None:
        self._announce_soon([code])

    def abandoned(self, code: str) -> None:
        self._announce_soon([code])

    def remember(self, subscriber: Subscriber, view: Mapping[str, Any]) -> None:
        is_over = view["status"] in ("finished", "abandoned")
        private = signals.members({name: view[name] for name in ("hand", "sub", "pending")})
        subscriber.seq = view["seq"]
        subscriber.shown = {"edition": None if is_over else view["feed"].edition, "private": hash(private)}

    def _hear(self, topic: str, body: bytes) -> None:
        if topic == signals.ROLL_CALL_TOPIC:
            shards = signals.decode_roll_call(body).shards
            self._announce_soon(code for code in self.subscribers if signals.shard_of(code) in shards)
        else:
            self._deliver(signals.decode_updates(body))

    def _deliver(self, updates: Updates) -> None:
        server_time, shared, edition = iso(now()).encode(), updates.shared, updates.edition
        for game in updates.games:
            since, seq, private_parts, usual = game.since, game.seq, game.private, b""
            for subscriber in self.subscribers.get(game.code, ()):
                shown = subscriber.shown
                if not subscriber.is_open:
                    subscriber.behind = True
                    continue
                if subscriber.seq > seq or shown["edition"] is None:
                    continue
                if subscriber.seq < since or shown["edition"] < edition:
                    self.catch_up(game.code, subscriber)
                    continue
                private = _unseen_part(subscriber, private_parts) if private_parts else b""
                had, subscriber.seq = subscriber.seq, seq
                if had == seq:
                    if private:
                        subscriber.send(_UPDATE % (seq, server_time, seq, b"", b"", private, b"[]"))
                elif private or had != since:
                    news = game.news if had == since else _news_after(game, had)
                    subscriber.send(_UPDATE % (seq, server_time, seq, shared, game.public, private, news))
                else:
                    usual = usual or _UPDATE % (seq, server_time, seq, shared, game.public, b"", game.news)
                    subscriber.send(usual)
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
            codes = list(self.subscribers)
            for second in range(signals.RENEWAL_SECONDS):
                gevent.sleep(1)
                self._announce(codes[second :: signals.RENEWAL_SECONDS], renewal=True)

    def _announce(self, codes: Iterable[str], renewal: bool) -> None:
        interests = []
        for code in codes:
            # A game that was over when it was read will not change, and needs no worker.
            readers = [
                each for each in self.subscribers.get(code, ()) if each.shown.get("edition") is not None
            ]
            viewers = tuple({each.caller.id for each in readers})
            interests.append(Interest(code, viewers, min((each.seq for each in readers), default=0)))
        if interests:
            with suppress(BrokerDown):
                watch = Watch(self._own_topic, interests, renewal)
                self._runtime.broker.signal(signals.WATCH_TOPIC, signals.encode(watch))


def _unseen_part(subscriber: Subscriber, private_parts: Mapping[str, bytes]) -> bytes:
    private = private_parts.get(subscriber.caller.id, b"")
    if not private or hash(private) == subscriber.shown["private"]:
        return b""
    subscriber.shown = {**subscriber.shown, "private": hash(private)}
    return private


def _news_after(game: GameUpdate, seq: int) -> bytes:
    return msgspec.json.encode([item for item in msgspec.json.decode(game.news) if item["seq"] > seq])
