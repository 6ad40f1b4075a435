"""Requests to a live provider. Every failure is a `ProviderError`, and none of them holds the key."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlencode

import urllib3
from urllib3.exceptions import HTTPError, NewConnectionError

from rtff_feed_ingest.following.subscriptions import Subscription
from rtff_feed_ingest.providers.snapshots import ProviderError, Quota

MOST_MEGABYTES = 32
CHUNK_BYTES = 256 * 1024
USUAL_RETRY_AFTER = 60
LONGEST_WAIT = 3600
# What is left of a day's quota is spread over the match in hand, and not over the whole day.
LONGEST_BUDGET = 3 * 3600
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What reading a reply raises if it does not have the shape that the provider's module expects."""


@contextmanager
def expected_shape() -> Iterator[None]:
    try:
        yield
    except MISSHAPEN as error:
        raise ProviderError(f"A reply cannot be read: {error!r:.200}.") from None


class Client:
    """Serves one turn, whose few requests share a connection."""

    def __init__(self, subscription: Subscription, clock: Callable[[], float]) -> None:
        self._subscription = subscription
        self._clock = clock
        self._pool = urllib3.PoolManager(retries=False, timeout=subscription.timeout_seconds)
        self.requests = 0
        self.quotas: list[Quota] = []

    def close(self) -> None:
        self._pool.clear()

    def pause(self, is_rationed: bool = False) -> float:
        """How long to leave before the next turn, so that every quota lasts until it is renewed.

        With `is_rationed`, the caller sees to the longest one.
        """
        shares = (
            min(each.resets_in, LONGEST_BUDGET) * min(self.requests / max(each.left, 1), 1)
            for each in self.quotas[is_rationed:]
        )
        return min(max(shares, default=0), LONGEST_WAIT)

    def get(self, path: str, **query: str | int) -> Any:
        provider = self._subscription.provider
        if any(each.left <= 0 for each in self.quotas):
            raise ProviderError("The quota is spent.", self.pause())
        self.requests += 1
        status, headers, data = self._fetch(f"{path}?{urlencode(query, safe=',;:')}")
        try:
            # An error may quote the key, and is shown and logged.
            body = json.loads(data.replace(self._subscription.key.encode(), b"[key]"))
        except (ValueError, RecursionError):
            body = None
        with suppress(*MISSHAPEN):
            self.quotas = provider.quotas(headers, body, self._clock()) or self.quotas
        if status != 200:
            raise self._refusal(status, headers, body)
        if not isinstance(body, dict):
            raise ProviderError("The reply is not a JSON object.")
        provider.check(body, self._clock())
        return body

    def _refusal(self, status: int, headers: Mapping[str, str], body: Any) -> ProviderError:
        asked = headers.get("Retry-After", "")
        wait = float(asked) if asked.isdecimal() else USUAL_RETRY_AFTER if status == 429 else None
        try:
            with suppress(*MISSHAPEN):
                self._subscription.provider.check(body, self._clock())
        except ProviderError as error:
            return type(error)(f"HTTP {status}: {error}", wait or error.wait)
        return ProviderError(f"HTTP {status}.", wait)

    def _fetch(self, target: str) -> tuple[int, Mapping[str, str], bytes]:
        subscription = self._subscription
        too_slow = ProviderError(f"No whole reply came in {subscription.timeout_seconds:g} seconds.")
        deadline = time.monotonic() + subscription.timeout_seconds
        headers = {subscription.provider.key_header: subscription.key, "Accept-Encoding": "gzip"}
        data = bytearray()
        try:
            # A redirection would carry the key to another host.
            with self._pool.request(
                "GET", subscription.url + target, headers=headers, redirect=False, preload_content=False
            ) as reply:
                while chunk := reply.read1(CHUNK_BYTES, decode_content=True):
                    data += chunk
                    if len(data) > MOST_MEGABYTES * 2**20:
                        raise ProviderError(f"The reply is too large; the limit is {MOST_MEGABYTES} MB.")
                    if time.monotonic() > deadline:
                        raise too_slow
        except HTTPError as error:
            if isinstance(error, urllib3.exceptions.TimeoutError) and not isinstance(
                error, NewConnectionError
            ):
                raise too_slow from None
            raise ProviderError(f"The request failed: {error}".replace(subscription.key, "[key]")) from None
        return reply.status, reply.headers, bytes(data)
