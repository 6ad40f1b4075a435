"""Rate limits as token buckets in PostgreSQL, so that every replica of a service shares them."""

import math
from dataclasses import dataclass

from rtff_shared.http.context import get_db, get_settings
from rtff_shared.problems import RATE_LIMITED


@dataclass(frozen=True)
class Limit:
    what: str
    """Names the bucket, and ends the refusal's "Too many ..."."""
    burst: int
    per_minute: float

    def spend(self, who: str) -> None:
        """Takes one from the bucket, or raises 429. `RTFF_RATE_LIMITS=0` turns every limit off."""
        if not get_settings().rate_limits:
            return
        spent = get_db().execute(
            """
            INSERT INTO rate_limits AS bucket VALUES (%(key)s, now() + make_interval(secs => %(cost)s))
            ON CONFLICT (key) DO UPDATE
            SET full_at = greatest(bucket.full_at, now()) + make_interval(secs => %(cost)s)
            WHERE bucket.full_at <= now() + make_interval(secs => %(room)s)
            """,
            self._terms(who),
        )
        if not spent.rowcount:
            self.check(who)

    def check(self, who: str) -> None:
        """Raises 429 if the bucket is empty, without taking from it."""
        if not get_settings().rate_limits:
            return
        row = (
            get_db()
            .execute(
                "SELECT extract(epoch FROM full_at - now())::float - %(room)s AS wait"
                " FROM rate_limits WHERE key = %(key)s",
                self._terms(who),
            )
            .fetchone()
        )
        if row is not None and row.wait > 0:
            wait = math.ceil(row.wait)
            raise RATE_LIMITED(f"Too many {self.what}. Try again in {wait} s.", retry_after=wait)

    def _terms(self, who: str) -> dict[str, str | float]:
        scale = get_settings().rate_limits
        cost = 60 / (self.per_minute * scale)
        return {"key": f"{self.what}/{who}", "cost": cost, "room": cost * max(self.burst * scale - 1, 0)}


# One person runs out long before the address does, so a guesser does not lock out the rest of the pub.
WRONG_CODES_BY_CALLER = Limit("wrong codes", burst=20, per_minute=4)
WRONG_CODES_BY_ADDRESS = Limit("wrong codes from this address", burst=200, per_minute=20)
