"""Hands notifications to push services, on threads that hold no lock and no connection while they wait."""

import threading
from collections import Counter
from functools import cached_property
from typing import Literal, get_args

import msgspec
import prometheus_client
import urllib3
from cachetools import TTLCache
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from rtff_lobby.reminders import push_services, queue, subscriptions, vapid
from rtff_lobby.reminders.kinds import KINDS
from rtff_lobby.reminders.queue import Push
from rtff_shared.clock import now
from rtff_shared.database import TRANSIENT_ERRORS, Database
from rtff_shared.logs import log
from rtff_shared.runtime import Runtime
from rtff_shared.settings import text

Outcome = Literal["accepted", "put_off", "dead", "refused", "unanswered"]

# For each push service, so that one that hangs holds up only its own phones.
MOST_IN_FLIGHT = 16
TIMEOUT_SECONDS = 10
# Encrypting holds the interpreter, which the worker's messages and timers need too.
_PAUSE_A_PUSH = 0.005
_PAUSE_WHILE_FULL = 0.05
_RETRY_SECONDS = 15
_PUSHES = prometheus_client.Counter("rtff_pushes", "Notifications handed to push services", ["outcome"])
# So that each is there from the start, and its first rise counts.
for _outcome in get_args(Outcome):
    _PUSHES.labels(_outcome)


class Sender:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.in_flight: Counter[str] = Counter()
        self._tokens: TTLCache[tuple[str, str], str] = TTLCache(1000, vapid.TOKEN_SECONDS / 2)

    @cached_property
    def _http(self) -> urllib3.PoolManager:
        return urllib3.PoolManager(num_pools=50, maxsize=MOST_IN_FLIGHT)

    def send_due(self, runtime: Runtime) -> float | None:
        """The timer."""
        services = {push_services.service_of(each) for each in push_services.known_origins()}
        with self._lock:
            free = {service: MOST_IN_FLIGHT - self.in_flight[service] for service in services}
        with runtime.database.connection() as db:
            pushes = queue.take(db, free)
        for push in pushes:
            with self._lock:
                self.in_flight[push.service] += 1
            threading.Thread(target=self._deliver, args=[runtime.database, push], daemon=True).start()
            runtime.stopping.wait(_PAUSE_A_PUSH)
        if pushes:
            return 0
        return _PAUSE_WHILE_FULL if 0 in free.values() else None

    def _deliver(self, database: Database, push: Push) -> None:
        try:
            outcome, wait = self._post(database, push)
            _PUSHES.labels(outcome).inc()
            if outcome in ("dead", "put_off"):
                with database.connection() as db:
                    if outcome == "dead":
                        subscriptions.drop(db, push.subscription)
                    else:
                        queue.put_back(db, push, wait)
        except TRANSIENT_ERRORS as error:
            log.warning("dependency_unreachable", error=str(error))
        except Exception:
            log.exception("push_failed", service=push.service)
        finally:
            with self._lock:
                self.in_flight[push.service] -= 1

    def _post(self, database: Database, push: Push) -> tuple[Outcome, float]:
        """What came of it, and for one that is put off, for how many seconds."""
        # The setting may have changed since the phone subscribed.
        if (origin := push_services.known_origin_of(push.endpoint)) is None:
            return "dead", 0
        body = _encrypted(push)
        headers = {
            "Authorization": self._authorization(database, origin, push.site),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(int((push.expires_at - now()).total_seconds()), 0)),
            "Urgency": "high" if KINDS[push.kind].is_urgent else "normal",
        }
        try:
            reply = self._http.request(
                "POST",
                push.endpoint,
                body=body,
                headers=headers,
                redirect=False,
                retries=False,
                timeout=urllib3.Timeout(total=TIMEOUT_SECONDS),
            )
        except HTTPError as error:
            # The error's own text would put the phone's address in the log.
            log.warning("push_unanswered", service=push.service, error=type(error).__name__)
            return (
                ("put_off", _RETRY_SECONDS) if isinstance(error, ConnectTimeoutError) else ("unanswered", 0)
            )
        if reply.status in range(200, 300):
            return "accepted", 0
        if reply.status in (404, 410):
            return "dead", 0
        log.warning("push_refused", service=push.service, status=reply.status)
        if reply.status in (429, 503):
            asked = reply.headers.get("Retry-After", "")
            return "put_off", max(int(asked), 1) if asked.isdecimal() and len(asked) < 6 else _RETRY_SECONDS
        return "refused", 0

    def _authorization(self, database: Database, origin: str, site: str) -> str:
        parties = origin, text("RTFF_PUSH_CONTACT", f"https://{site}")
        with self._lock:
            token = self._tokens.get(parties)
        if token is None:
            with database.connection() as db:
                token = vapid.authorization(vapid.read_key(db), *parties)
            with self._lock:
                self._tokens[parties] = token
        return token


def _encrypted(push: Push) -> bytes:
    # It is slow to import, and most processes never send.
    from pywebpush import WebPusher  # type: ignore[import-untyped]

    phone = {"endpoint": push.endpoint, "keys": {"p256dh": push.p256dh, "auth": push.auth}}
    body: bytes = WebPusher(phone).encode(msgspec.json.encode(push.payload))["body"]
    return body
