"""A view, and the open streams that follow it."""

import signal
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import gevent
import msgspec
from flask import Response, request
from gevent.lock import BoundedSemaphore
from prometheus_client import Gauge

from rtff_shared.database import TRANSIENT_ERRORS, Db
from rtff_shared.http.call import Call
from rtff_shared.logs import log
from rtff_shared.problems import RATE_LIMITED, UNAVAILABLE, Problem
from rtff_shared.runtime import Runtime
from rtff_shared.streams.frames import KEEP_ALIVE, frame, last_frame
from rtff_shared.streams.subscriber import Subscriber
from rtff_shared.tokens import Caller

Render = Callable[[Db, str, Caller, int | None], Mapping[str, Any]]
"""(db, code, caller, since) gives what that caller may see, or raises a Problem.

The view has `seq`, and `news`: all that came after `since`, or with None the latest few. Its return
annotation, a TypedDict, documents it. `db` is outside any transaction.
"""

KEEP_ALIVE_SECONDS = 15
MAX_STREAMS_PER_GUEST = 10
OPEN_STREAMS = Gauge("rtff_streams_open", "Open Server-Sent Event streams", ["topic"])
_encode = msgspec.json.Encoder().encode


class Source:
    """Renders its view again for each open stream whenever `database.changed(db, topic, code)` commits."""

    def __init__(self, topic: str, render: Render) -> None:
        self.topic = topic
        self.render = render
        self.subscribers: dict[str, set[Subscriber]] = {}
        self._refreshing: set[str] = set()
        self._runtime: Runtime
        self._turns: BoundedSemaphore

    def read(self, call: Call, code: str, since: int | None) -> Mapping[str, Any]:
        return self.render(call.db, code, call.caller, since)

    def start(self, runtime: Runtime) -> None:
        """In a streams process only."""
        self._runtime = runtime
        # Leave connections for streams that are opening.
        self._turns = BoundedSemaphore(max(runtime.settings.pool_size // 2, 1))
        OPEN_STREAMS.labels(self.topic).set_function(lambda: sum(map(len, self.subscribers.values())))
        gevent.spawn(self.follow_changes, runtime)
        gevent.spawn(self._keep_alive)
        earlier_handler = signal.getsignal(signal.SIGTERM)

        def end_streams(number: int, stack: Any) -> None:
            gevent.spawn(self._end_all)
            if callable(earlier_handler):
                earlier_handler(number, stack)

        signal.signal(signal.SIGTERM, end_streams)

    def follow_changes(self, runtime: Runtime) -> None:
        runtime.database.listen(
            f"changed_{self.topic}", self.refresh, self._refresh_all, runtime.stopping.is_set
        )

    def opened(self, code: str, subscriber: Subscriber) -> None:
        """A stream has been sent its first event."""

    def abandoned(self, code: str) -> None:
        """The last stream of this code has ended."""

    def open(self, call: Call, code: str, since: int | None) -> Response:
        if self._runtime.stopping.is_set():
            raise UNAVAILABLE("This process is stopping. Connect again.")
        guest = call.caller.id
        if (
            guest
            and sum(each.caller.id == guest for each in self.subscribers.get(code, ()))
            >= MAX_STREAMS_PER_GUEST
        ):
            raise RATE_LIMITED(f"A guest may follow this on {MAX_STREAMS_PER_GUEST} streams at most.", 15)
        environ = request.environ
        subscriber = Subscriber(
            call.caller, environ["gunicorn.socket"], environ["SERVER_PROTOCOL"] != "HTTP/1.0"
        )
        # Listed before the view is read, so that no change falls between the two.
        self.subscribers.setdefault(code, set()).add(subscriber)
        try:
            view = self.read(call, code, since)
            self.remember(subscriber, view)
            first = [b"retry: 1000\n" + frame(b"state", view["seq"], _encode(view))]
        except BaseException:
            self._remove(code, subscriber)
            raise
        response = Response(
            self._stream(code, subscriber, first),
            headers={"X-Accel-Buffering": "no"},
            content_type="text/event-stream; charset=utf-8",
        )
        response.call_on_close(lambda: self._remove(code, subscriber))
        return response

    def remember(self, subscriber: Subscriber, view: Mapping[str, Any]) -> None:
        subscriber.seq = view["seq"]
        subscriber.shown = view

    def refresh(self, code: str) -> None:
        for subscriber in self.subscribers.get(code, ()):
            self.catch_up(code, subscriber)

    def catch_up(self, code: str, subscriber: Subscriber) -> None:
        """Sends one stream all that it lacks, soon, from the database."""
        subscriber.behind = True
        if subscriber.is_open and code not in self._refreshing:
            self._refreshing.add(code)
            gevent.spawn(self._send_what_is_missing, code)

    def _stream(self, code: str, subscriber: Subscriber, first: list[bytes]) -> Iterator[bytes]:
        yield first.pop()
        subscriber.is_open = not self._runtime.stopping.is_set()
        if subscriber.is_open:
            self.opened(code, subscriber)
            if subscriber.behind:
                self.catch_up(code, subscriber)
            subscriber.hold()

    def _send_what_is_missing(self, code: str) -> None:
        try:
            while behind := [each for each in self.subscribers.get(code, ()) if each.behind and each.is_open]:
                try:
                    with self._turns, self._runtime.database.connection() as db:
                        for subscriber in behind:
                            self._update(db, code, subscriber)
                except TRANSIENT_ERRORS:
                    gevent.sleep(1)
        finally:
            self._refreshing.discard(code)

    def _update(self, db: Db, code: str, subscriber: Subscriber) -> None:
        subscriber.behind = False
        since = subscriber.seq
        try:
            view = self.render(db, code, subscriber.caller, since)
        except TRANSIENT_ERRORS:
            subscriber.behind = True
            raise
        except Exception as error:
            if isinstance(error, Problem):
                subscriber.send(last_frame(_encode(error.as_json())))
            else:
                log.exception("stream_failed", topic=self.topic)
            subscriber.end()
            return
        if subscriber.seq != since:
            subscriber.behind = True
            return
        shown = subscriber.shown
        changes = {name: value for name, value in view.items() if name not in shown or shown[name] != value}
        changes.pop("news", None)
        self.remember(subscriber, view)
        if view["seq"] != since or view["news"] or (changes and shown):
            update = {**changes, "seq": view["seq"], "news": view["news"]}
            subscriber.send(frame(b"update", view["seq"], _encode(update)))

    def _remove(self, code: str, subscriber: Subscriber) -> None:
        group = self.subscribers.get(code)
        if group is not None:
            group.discard(subscriber)
            if not group:
                del self.subscribers[code]
                self.abandoned(code)

    def _everybody(self) -> list[Subscriber]:
        return [subscriber for group in self.subscribers.values() for subscriber in group]

    def _refresh_all(self) -> None:
        for code in list(self.subscribers):
            self.refresh(code)

    def _keep_alive(self) -> None:
        # A slice each second, so that no update waits behind ten thousand comments.
        while True:
            everybody = self._everybody()
            for second in range(KEEP_ALIVE_SECONDS):
                gevent.sleep(1)
                for subscriber in everybody[second::KEEP_ALIVE_SECONDS]:
                    subscriber.send(KEEP_ALIVE)

    def _end_all(self) -> None:
        self._runtime.stopping.set()
        for subscriber in self._everybody():
            subscriber.end()
