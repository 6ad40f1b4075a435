"""A small client of the public API, for the commands, the tests and the benchmarks."""

import copy
import json
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import click
import urllib3
from urllib3 import BaseHTTPResponse

RETRIED_STATUSES = (429, 503)


class Unreachable(click.ClickException):
    """No answer came."""


class ApiError(click.ClickException):
    """The server refused, with an RFC 9457 problem."""

    def __init__(self, response: BaseHTTPResponse) -> None:
        try:
            problem = response.json()
        except ValueError:
            problem = None
        self.problem: dict[str, Any] = problem if isinstance(problem, dict) else {}
        self.status = response.status
        self.code: str = self.problem.get("code", "unknown")
        self.detail: str = self.problem.get("detail") or self.problem.get("title") or "No reason was given."
        super().__init__(f"{self.detail} ({self.status} {self.code})")


@dataclass(frozen=True)
class Event:
    name: str
    id: str | None
    data: Any


class Client:
    """Safe to share between threads. `patience` is how long, in seconds, a call keeps retrying."""

    def __init__(
        self, url: str, token: str | None = None, *, patience: float = 30, timeout: float = 65
    ) -> None:
        self.url = url.rstrip("/")
        self.token = token
        self.patience = patience
        self._pool = urllib3.PoolManager(
            maxsize=32, retries=False, timeout=urllib3.Timeout(connect=5, read=timeout)
        )

    def as_(self, token: str | None) -> "Client":
        """The same connections, with another token."""
        other = copy.copy(self)
        other.token = token
        return other

    def close(self) -> None:
        self._pool.clear()

    def get(self, path: str, **query: Any) -> Any:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return self.call("GET", f"{path}{'&' if '?' in path else '?'}{given}" if given else path)

    def post(self, path: str, body: Any = None) -> Any:
        return self.call("POST", path, body)

    def put(self, path: str, body: Any = None) -> Any:
        return self.call("PUT", path, body)

    def patch(self, path: str, body: Any = None) -> Any:
        return self.call("PATCH", path, body)

    def delete(self, path: str) -> Any:
        return self.call("DELETE", path)

    def items(self, path: str, **query: Any) -> Iterator[Any]:
        """Every item of a paged list."""
        cursor = None
        while True:
            page = self.get(path, **query, cursor=cursor)
            yield from page["items"]
            if not (cursor := page["next"]):
                return

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """The reply's JSON. Every try of a write carries the same key, so it takes effect once."""
        headers = {} if method == "GET" else {"Idempotency-Key": str(uuid.uuid4())}
        deadline = time.monotonic() + self.patience
        while True:
            failure: click.ClickException
            try:
                response = self.request(method, path, body, headers=headers)
            except Unreachable as error:
                failure, pause = error, 0.25
            else:
                if response.status < 300:
                    return self._json(response)
                failure = ApiError(response)
                if response.status not in RETRIED_STATUSES:
                    raise failure
                asked = response.headers.get("Retry-After", "")
                pause = max(int(asked), 0.1) if asked.isdecimal() else 1
            if time.monotonic() + pause > deadline:
                raise failure
            time.sleep(pause)

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        headers: Mapping[str, str] | None = None,
        **options: Any,
    ) -> BaseHTTPResponse:
        """One try, whatever its status. A body of bytes is sent as it is, anything else as JSON."""
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if body is not None:
            sent["Content-Type"] = "application/json"
            body = body if isinstance(body, bytes) else json.dumps(body, separators=(",", ":")).encode()
        try:
            return self._pool.request(
                method,
                self.url + path,
                body=body,
                headers={**sent, **(headers or {})},
                redirect=False,
                **options,
            )
        except urllib3.exceptions.HTTPError as error:
            raise Unreachable(f"No answer from {self.url}: {error.__cause__ or error}") from error

    @contextmanager
    def stream(
        self, path: str, last_event_id: str | int | None = None, timeout: float = 30
    ) -> Iterator[Iterator[Event]]:
        """Server-Sent Events, until the server ends them. Silence for `timeout` seconds is `Unreachable`."""
        headers = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
        response = self.request("GET", path, headers=headers, preload_content=False, timeout=timeout)
        try:
            if response.status != 200:
                raise ApiError(response)
            yield parse_events(self._chunks(response))
        finally:
            response.close()
            response.release_conn()

    def _chunks(self, response: BaseHTTPResponse) -> Iterator[bytes]:
        try:
            while chunk := response.read1(65536):
                yield chunk
        except urllib3.exceptions.HTTPError as error:
            raise Unreachable(f"The stream from {self.url} broke: {error}") from error

    def _json(self, response: BaseHTTPResponse) -> Any:
        try:
            return response.json() if response.data else None
        except ValueError:
            raise click.ClickException(f"{self.url} did not answer in JSON. Is it an RTFF server?") from None


def parse_events(chunks: Iterable[bytes]) -> Iterator[Event]:
    rest = b""
    fields: dict[str, list[str]] = {}
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if text := line.decode().removesuffix("\r"):
                name, _, value = text.partition(":")
                fields.setdefault(name, []).append(value.removeprefix(" "))
                continue
            if "data" in fields:
                yield Event(
                    name=fields.get("event", ["message"])[-1],
                    id=fields["id"][-1] if "id" in fields else None,
                    data=json.loads("\n".join(fields["data"])),
                )
            fields = {}
