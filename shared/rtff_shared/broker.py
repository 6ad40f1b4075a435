"""The only module that speaks to RabbitMQ: durable queues between services, and signals that may be lost."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pika
from pika.adapters.utils.connection_workflow import AMQPConnectorException
from pika.exceptions import AMQPError, ChannelClosedByBroker

from rtff_shared.logs import log
from rtff_shared.messages import SERVICE_NAMES

_RPC_SECONDS = 5
_CONFIRM_SECONDS = 4
# The least that RabbitMQ advises. A frozen consumer keeps its prefetched messages until it has missed two.
_HEARTBEAT_SECONDS = 5
_PREFETCH = 16
_PRECONDITION_FAILED = 406
_FAILURES = (AMQPError, OSError, AMQPConnectorException)


class BrokerDown(Exception):
    """The broker cannot be reached, or did not confirm in time."""


@dataclass(frozen=True, slots=True)
class Envelope:
    id: str
    type: str
    body: bytes
    request_id: str = ""
    ack_to: str = ""
    """The service that waits to hear that this was handled, if any."""
    sender: str = ""


def broker_urls(setting: str) -> list[str]:
    """A cluster's addresses. A password may hold a comma, so only one before a scheme divides them."""
    return re.split(r"[\s,]+(?=amqps?://)", setting.strip(", \t\r\n"))


class Broker:
    """One connection, opened when first needed and again after it is lost. Safe to share between threads."""

    def __init__(self, url: str, prefix: str, queue_type: str = "classic") -> None:
        self._urls = deque(broker_urls(url))
        self._prefix = prefix
        self._queue_type = queue_type
        self._signals = f"{prefix}.signals"
        self._lock = threading.Lock()
        self._connection: pika.Connection | None = None
        self._channel: Any = None
        self._confirms: _Confirms | None = None
        self._failed_opens = 0

    def queue_name(self, service: str) -> str:
        """A queue cannot change its type, so each type has names of its own."""
        return f"{self._prefix}.{service}" + ("" if self._queue_type == "classic" else f".{self._queue_type}")

    def queue_depth(self, service: str) -> int:
        return self.queue_state(service)[0]

    def queue_state(self, service: str) -> tuple[int, int]:
        """How many messages wait for the service, and how many workers take them."""
        with self._connected():
            declared = self._channel.queue_declare(self.queue_name(service), passive=True, timeout=2)
        return int(declared.method.message_count), int(declared.method.consumer_count)

    def send(self, deliveries: Sequence[tuple[str, Envelope]]) -> None:
        """Returns once the broker has confirmed each (recipient, envelope). For one thread only."""
        with self._connected() as connection:
            if self._confirms is None or not self._confirms.channel.is_open:
                self._confirms = _Confirms(connection.channel(timeout=_RPC_SECONDS))
            confirms = self._confirms
            for recipient, envelope in deliveries:
                confirms.publish(self.queue_name(recipient), envelope)
            confirms.wait()

    def signal(self, topic: str, body: bytes) -> None:
        with self._connected():
            self._channel.basic_publish(self._signals, topic, body)

    def consume(self, service: str, handle: Callable[[Envelope], bool], stopped: Callable[[], bool]) -> None:
        """Blocks. A message is acknowledged when `handle` returns true, and else comes again."""

        def deliver(channel: Any, method: Any, properties: Any, body: bytes) -> None:
            headers = properties.headers or {}
            fields = (
                properties.message_id,
                properties.type,
                headers.get("request_id"),
                headers.get("ack_to"),
                headers.get("sender"),
            )
            message_id, kind, request_id, ack_to, sender = (_printable(field) for field in fields)
            handled = False
            try:
                handled = handle(Envelope(message_id, kind, body, request_id, ack_to, sender))
            finally:
                if channel.is_open:
                    (channel.basic_ack if handled else channel.basic_nack)(method.delivery_tag)

        def subscribe(channel: Any) -> None:
            channel.basic_qos(prefetch_count=_PREFETCH)
            channel.basic_consume(self.queue_name(service), deliver)

        self._keep_subscribed(subscribe, stopped)

    def listen(
        self,
        topics: Iterable[str],
        on_signal: Callable[[str, bytes], None],
        on_connect: Callable[[], None],
        stopped: Callable[[], bool],
    ) -> None:
        """Blocks. Signals sent while the connection was down are lost, so `on_connect` must catch up."""

        def subscribe(channel: Any) -> None:
            # A frozen listener must not fill the broker.
            arguments = {"x-max-length": 500, "x-queue-type": "classic"}
            queue = channel.queue_declare("", exclusive=True, arguments=arguments).method.queue
            for topic in topics:
                channel.queue_bind(queue, self._signals, topic)
            channel.basic_consume(
                queue, lambda _channel, method, _, body: on_signal(method.routing_key, body), auto_ack=True
            )
            on_connect()

        self._keep_subscribed(subscribe, stopped)

    def close(self) -> None:
        with self._lock:
            connection, self._connection = self._connection, None
        if connection is not None:
            connection.abort(timeout=1)

    def _keep_subscribed(self, subscribe: Callable[[Any], None], stopped: Callable[[], bool]) -> None:
        while not stopped():
            try:
                with self._connected() as connection:
                    channel = connection.channel(timeout=_RPC_SECONDS)
                    cancelled = threading.Event()
                    channel.add_on_cancel_callback(lambda _frame, cancelled=cancelled: cancelled.set())
                    subscribe(channel)
                    while connection.is_open and channel.is_open and not stopped():
                        if cancelled.wait(0.25):
                            raise BrokerDown("the queue was deleted")
            except BrokerDown as error:
                log.warning("broker_unreachable", error=str(error))
                time.sleep(0.5)

    @contextmanager
    def _connected(self) -> Iterator[pika.Connection]:
        connection, failed_before = None, self._failed_opens
        try:
            with self._lock:
                if self._connection is None or not (self._connection.is_open and self._channel.is_open):
                    # Those who queued behind an attempt share its failure, or the last would wait for all.
                    if self._failed_opens > failed_before:
                        raise BrokerDown("the broker does not answer")
                    try:
                        self._open()
                    except Exception:
                        self._failed_opens += 1
                        raise
                connection = self._connection
            assert connection is not None
            yield connection
        except (*_FAILURES, BrokerDown) as error:
            if connection is not None and connection is self._connection:
                self.close()
            raise BrokerDown(repr(error)) from None

    def _open(self) -> None:
        if self._connection is not None:
            self._connection.abort(timeout=1)
        self._connection = self._confirms = None
        give_up_at = time.monotonic() + _RPC_SECONDS
        for others in reversed(range(len(self._urls))):
            try:
                self._connection = self._connect(self._urls[0])
                return
            except _FAILURES:
                # The next attempt starts at another node, even if this one has used up the time.
                self._urls.rotate(-1)
                if not others or time.monotonic() >= give_up_at:
                    raise

    def _connect(self, url: str) -> pika.Connection:
        parameters = pika.URLParameters(url)
        if parameters.heartbeat is None:
            parameters.heartbeat = _HEARTBEAT_SECONDS
        parameters.blocked_connection_timeout = parameters.blocked_connection_timeout or 10
        connection = pika.Connection(parameters, timeout=_RPC_SECONDS)
        try:
            # The broker confirms a message that no queue takes, so every queue exists before any is used.
            self._channel = connection.channel(timeout=_RPC_SECONDS)
            self._channel.exchange_declare(self._signals, "direct", durable=True)
            for service in SERVICE_NAMES:
                self._declare(connection, self.queue_name(service))
        except BaseException:
            connection.abort(timeout=1)
            raise
        return connection

    def _declare(self, connection: pika.Connection, queue: str) -> None:
        try:
            self._channel.queue_declare(queue, durable=True, arguments={"x-queue-type": self._queue_type})
        except ChannelClosedByBroker as refusal:
            if refusal.reply_code != _PRECONDITION_FAILED:
                raise
            # Version 0.1 made its queues without naming their type, which RabbitMQ counts as a difference.
            self._channel = connection.channel(timeout=_RPC_SECONDS)
            self._channel.queue_declare(queue, passive=True)


class _Confirms:
    """A channel that keeps track of what the broker has yet to confirm."""

    def __init__(self, channel: Any) -> None:
        self.channel = channel
        self._published = 0
        self._waiting: set[int] = set()
        self._refused = False
        self._changed = threading.Condition()
        channel.add_on_return_callback(self._on_return)
        channel.confirm_delivery(self._on_confirm)

    def publish(self, queue: str, envelope: Envelope) -> None:
        properties = pika.BasicProperties(
            content_type="application/json",
            delivery_mode=pika.DeliveryMode.Persistent,
            message_id=envelope.id,
            type=envelope.type,
            headers={"request_id": envelope.request_id, "ack_to": envelope.ack_to, "sender": envelope.sender},
        )
        with self._changed:
            self._published += 1
            self._waiting.add(self._published)
        self.channel.basic_publish("", queue, envelope.body, properties, mandatory=True)

    def wait(self) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self._waiting, _CONFIRM_SECONDS) or self._refused:
                raise BrokerDown("the broker did not confirm")

    def _on_return(self, *_: Any) -> None:
        self._refused = True

    def _on_confirm(self, frame: Any) -> None:
        tag = frame.method.delivery_tag
        with self._changed:
            self._refused |= not isinstance(frame.method, pika.spec.Basic.Ack)
            self._waiting -= (
                {each for each in self._waiting if each <= tag} if frame.method.multiple else {tag}
            )
            self._changed.notify()


def _printable(field: object) -> str:
    """Whoever can reach the broker can put anything in a header, and PostgreSQL refuses some of it."""
    return "".join(each for each in str(field or "")[:200] if each.isprintable())
