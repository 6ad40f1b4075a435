"""A view, and the open streams that follow it."""

import errno
import signal
import socket
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import gevent
from gevent.lock import BoundedSemaphore
from prometheus_client import Gauge
from werkzeug.wsgi import ClosingIterator

from rtff_shared.database import TRANSIENT_ERRORS, Database, Db
from rtff_shared.logs import log
from rtff_shared.problems import RATE_LIMITED, TOKEN_REVOKED, UNAVAILABLE, Problem
from rtff_shared.runtime import Runtime
from rtff_shared.streams import delivery, frames
from rtff_shared.streams.spectators import Spectators
from rtff_shared.streams.subscriber import Subscriber
from rtff_shared.streams.updates import Relay, Update, View
from rtff_shared.tokens import Caller

Render = Callable[[Db, str, Caller, int | None], View]
"""(db, code, caller, since) gives what that caller may see, or raises a Problem.

Its return annotation, a TypedDict, documents the view. `db` is outside any transaction.
"""
Read = Callable[[Database, str, Caller, int | None], View]
"""As `Render`, for a request: it takes a connection only for as long as it needs one."""

KEEP_ALIVE_SECONDS = 15
_GATHERING_TURNS, _TURN_SECONDS = 16, 0.1
MAX_STREAMS_PER_GUEST = 10
OPEN_STREAMS = Gauge("rtff_streams_open", "Open Server-Sent Event streams", ["topic"])


class Source:
    """Keeps each stream level with its view, and renders the view again for one that has missed something.

    It hears of a change through `database.changed(db, topic, code)`, unless it has a `relay`.
    `on_notice` is for notices that say more than a code.
    """

    def __init__(
        self,
        topic: str,
        render: Render,
        *,
        read: Read | None = None,
        on_notice: Callable[["Source", str], None] | None = None,
        relay: Relay | None = None,
    ) -> None:
        self.topic = topic
        self.render = render
        self.read: Read = read or self._read_by_rendering
        self.subscribers: dict[str, set[Subscriber]] = {}
        self.has_compact_format = relay is not None
        self._on_notice = on_notice or Source.refresh
        self._relay = relay
        self._refreshing: set[str] = set()
        self._spectators = Spectators()
        self._runtime: Runtime
        self._turns: BoundedSemaphore

    def start(self, runtime: Runtime) -> None:
        """In a streams process only."""
        self._runtime = runtime
        # Leave connections for streams that are opening.
        self._turns = BoundedSemaphore(max(runtime.settings.pool_size // 2, 1))
        OPEN_STREAMS.labels(self.topic).set_function(lambda: sum(map(len, self.subscribers.values())))
        gevent.spawn(self._listen)
        gevent.spawn(self._keep_alive)
        runtime.revocations.listeners.append(self._end_revoked)
        if self._relay:
            gevent.spawn(self._keep_sending_gathered)
        earlier_handler = signal.getsignal(signal.SIGTERM)

        def end_streams(number: int, stack: Any) -> None:
            gevent.spawn(self._end_all)
            if callable(earlier_handler):
                earlier_handler(number, stack)

        signal.signal(signal.SIGTERM, end_streams)

    def open(
        self,
        code: str,
        caller: Caller,
        since: int | None,
        connection: socket.socket,
        chunked: bool,
        compact: bool = False,
        address: str = "",
    ) -> Iterable[bytes]:
        """A reply's body. It gives the first event, and the rest go straight to the connection."""
        if self._runtime.stopping.is_set():
            raise UNAVAILABLE("This process is stopping. Connect again.")
        already_open = sum(each.caller.id == caller.id for each in self.subscribers.get(code, ()))
        if caller.id and already_open >= MAX_STREAMS_PER_GUEST:
            raise RATE_LIMITED(f"A guest may follow this on {MAX_STREAMS_PER_GUEST} streams at most.", 15)
        subscriber = Subscriber(caller, chunked, compact)
        self._spectators.admit(subscriber, code, address, self._runtime.settings.rate_limits)
        # Listed before the view is read, so that no change falls between the two.
        self.subscribers.setdefault(code, set()).add(subscriber)
        try:
            view = self.read(self._runtime.database, code, caller, since)
            first = [delivery.opening(subscriber, view, self._relay, self.subscribers[code])]
        except BaseException:
            self._remove(code, subscriber)
            raise

        def remove_unless_open() -> None:
            if not subscriber.is_open:
                self._remove(code, subscriber)

        return ClosingIterator(self._stream(code, subscriber, first, connection), remove_unless_open)

    def refresh(self, code: str) -> None:
        """The view has changed, and the database says how."""
        for subscriber in self.subscribers.get(code, ()):
            self._catch_up(code, subscriber)

    def show(self, code: str, view_for: Callable[[Caller, int], View], last: str = "") -> None:
        """The view has changed, and `view_for(caller, since)` has it without a query.

        `last` is the viewer who made the change: they know of it, so everybody else hears first.
        """
        for subscriber in sorted(self.subscribers.get(code, ()), key=lambda each: each.caller.id == last):
            if subscriber.behind or not subscriber.is_open:
                self._catch_up(code, subscriber)
            elif (view := view_for(subscriber.caller, subscriber.seq))["seq"] > subscriber.seq:
                delivery.send_view(subscriber, view, self._relay)

    def send(self, updates: Iterable[Update], shared: bytes, edition: int) -> None:
        """Views have changed as a relay says. `shared` holds the members that all the updates have."""
        delivery.send_updates(self.subscribers, updates, shared, edition, self._catch_up)

    def end_a_share(self, parts: int) -> None:
        """Ends the streams of one view in that many, so that each view's readers move on together."""
        for group in list(self.subscribers.values())[::parts]:
            for subscriber in list(group):
                subscriber.end()

    def _read_by_rendering(self, database: Database, code: str, caller: Caller, since: int | None) -> View:
        with database.connection() as db:
            return self.render(db, code, caller, since)

    def _listen(self) -> None:
        if self._relay:
            self._relay.listen(self, self._runtime)
        else:
            self._runtime.database.listen(
                f"changed_{self.topic}",
                lambda notice: self._on_notice(self, notice),
                self._refresh_all,
                self._runtime.stopping.is_set,
            )

    def _stream(
        self, code: str, subscriber: Subscriber, first: list[bytes], connection: socket.socket
    ) -> Iterator[bytes]:
        yield first.pop()
        if self._runtime.stopping.is_set():
            return
        subscriber.take_over(connection, lambda: self._remove(code, subscriber))
        if self._relay:
            self._relay.audience_changed(code)
        if subscriber.behind:
            self._catch_up(code, subscriber)
        # The one way to make gunicorn let go of a connection without a word to its reader or the log.
        raise ConnectionResetError(errno.ECONNRESET, "The subscriber has taken the connection over.")

    def _catch_up(self, code: str, subscriber: Subscriber) -> None:
        """Sends one stream all that it lacks, soon, from the database."""
        subscriber.behind = True
        if subscriber.is_open and code not in self._refreshing:
            self._refreshing.add(code)
            gevent.spawn(self._send_what_is_missing, code)

    def _send_what_is_missing(self, code: str) -> None:
        try:
            while behind := [each for each in self.subscribers.get(code, ()) if each.behind and each.is_open]:
                try:
                    with self._turns, self._runtime.database.connection() as db:
                        for subscriber in behind:
                            self._render_for(db, code, subscriber)
                except TRANSIENT_ERRORS:
                    gevent.sleep(1)
        finally:
            self._refreshing.discard(code)

    def _render_for(self, db: Db, code: str, subscriber: Subscriber) -> None:
        subscriber.behind = False
        since = subscriber.seq
        try:
            view = self.render(db, code, subscriber.caller, since)
        except TRANSIENT_ERRORS:
            subscriber.behind = True
            raise
        except Problem as problem:
            subscriber.send(frames.closed_frame(problem.as_json()))
            subscriber.end()
        except Exception:
            log.exception("stream_failed", topic=self.topic)
            subscriber.end()
        else:
            if subscriber.seq == since:
                had_ended = subscriber.edition is None
                delivery.send_view(subscriber, view, self._relay)
                if self._relay and had_ended:
                    self._relay.audience_changed(code)
            else:
                subscriber.behind = True

    def _remove(self, code: str, subscriber: Subscriber) -> None:
        self._spectators.release(subscriber)
        group = self.subscribers.get(code)
        if group is not None:
            group.discard(subscriber)
            if not group:
                del self.subscribers[code]
                if self._relay:
                    self._relay.audience_changed(code)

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
                    subscriber.send(frames.COMPACT_KEEP_ALIVE if subscriber.is_compact else frames.KEEP_ALIVE)

    def _keep_sending_gathered(self) -> None:
        while True:
            groups = list(self.subscribers.values())
            for turn in range(_GATHERING_TURNS):
                gevent.sleep(_TURN_SECONDS)
                for group in groups[turn::_GATHERING_TURNS]:
                    delivery.send_gathered(group)

    def _end_revoked(self) -> None:
        for subscriber in self._everybody():
            if self._runtime.revocations.has_ended(subscriber.caller):
                subscriber.send(frames.closed_frame(TOKEN_REVOKED().as_json()))
                subscriber.end()

    def _end_all(self) -> None:
        self._runtime.stopping.set()
        for subscriber in self._everybody():
            subscriber.end()
