"""One request, as a route's function sees it."""

import ipaddress
from typing import Any

from flask import request

from rtff_shared.database import Db
from rtff_shared.http.limits import WRONG_CODES_BY_ADDRESS, WRONG_CODES_BY_CALLER, Limit
from rtff_shared.runtime import Runtime
from rtff_shared.tokens import Caller


class Call:
    """A write's `db` is inside a transaction, which commits if the function returns and not if it raises."""

    def __init__(self, runtime: Runtime, caller: Caller, status: int) -> None:
        self.runtime = runtime
        self.settings = runtime.settings
        self.caller = caller
        self.status = status
        self.body: Any = None
        self.query: dict[str, Any] = {}
        self.awaited: list[str] = []
        self._db: Db | None = None

    @property
    def db(self) -> Db:
        if self._db is None:
            self._db = self.runtime.database.take()
        return self._db

    def release(self) -> None:
        """Gives the connection back, before a wait. Not for use inside a write's function."""
        if self._db is not None:
            db, self._db = self._db, None
            self.runtime.database.give_back(db)

    @property
    def address(self) -> str:
        """Where the request came from. One IPv6 household has a whole /64."""
        address = request.headers.get("X-Real-IP") or request.remote_addr or ""
        try:
            parsed = ipaddress.IPv6Address(address)
        except ValueError:
            return address[:45]
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))

    @property
    def origin(self) -> str:
        """The address by which phones reach this server, for links and QR codes."""
        scheme = request.headers.get("X-Forwarded-Proto", request.scheme)
        return self.settings.public_url or f"{scheme}://{request.host}"

    def await_acks(self, key: str) -> None:
        """After the commit, waits until the messages sent under `key` are handled, or answers 503."""
        self.awaited.append(key)

    def spend(self, limit: Limit, who: str) -> None:
        limit.spend(self.db, who, self.settings.rate_limits)

    def refuse_if_guessing(self) -> None:
        """For routes that a right code opens to a stranger: a guesser must not learn that it was right."""
        for limit, who in self._guess_buckets():
            limit.check(self.db, who, self.settings.rate_limits)

    def count_wrong_code(self) -> None:
        if self.caller.role != "operator":
            for limit, who in self._guess_buckets():
                self.spend(limit, who)

    def _guess_buckets(self) -> list[tuple[Limit, str]]:
        address = self.address
        return [(WRONG_CODES_BY_CALLER, self.caller.id or address), (WRONG_CODES_BY_ADDRESS, address)]
