"""What an operator can ask of any service: its figures, and its dead letters."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypedDict

from flask_smorest import Blueprint
from marshmallow import Schema, fields
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from rtff_shared.broker import BrokerDown
from rtff_shared.clock import Timestamp, iso
from rtff_shared.database import TRANSIENT_ERRORS, Db, wake
from rtff_shared.http.auth import OPERATORS, allow
from rtff_shared.http.context import get_db, get_runtime
from rtff_shared.http.documentation import Page
from rtff_shared.http.writes import transactional
from rtff_shared.inbox import RETRY_TIMER
from rtff_shared.problems import NOT_FOUND
from rtff_shared.runtime import Runtime

Figures = Callable[[Db], Mapping[str, float]]
"""A service's own gauges, read from its database. Each is also the metric `rtff_NAME`."""

_PAGE = 100
_TAGS = ["Operations"]


class ServiceStatus(TypedDict):
    service: str
    figures: dict[str, float]


class DeadLetter(TypedDict):
    id: str
    type: str
    error: str
    attempts: int
    parked_at: Timestamp
    request_id: str
    body: str


class CursorQuery(Schema):
    cursor = fields.String(load_default="", metadata={"description": "The `next` of the page before"})


def read_figures(runtime: Runtime, db: Db, own: Figures) -> dict[str, float]:
    row = db.execute(
        """
        SELECT count(*) AS outbox_depth,
               coalesce(extract(epoch FROM now() - min(created_at)), 0)::float AS outbox_age_seconds,
               (SELECT count(*) FROM parked_messages WHERE retry_at IS NULL) AS dead_letters,
               (SELECT count(retry_at) FROM parked_messages) AS waiting_messages
        FROM outbox WHERE sent_at IS NULL
        """
    ).fetchall()[0]
    figures = {**row._asdict(), **own(db), "broker_up": 0}
    with suppress(BrokerDown):
        depth, consumers = runtime.broker.queue_state(runtime.name)
        figures |= {"queue_depth": depth, "queue_consumers": consumers, "broker_up": 1}
    return figures


class FigureCollector(Collector):
    def __init__(self, runtime: Runtime, own: Figures) -> None:
        self._runtime = runtime
        self._own = own

    def describe(self) -> list[GaugeMetricFamily]:
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        figures: dict[str, float] = {"database_up": 0}
        with suppress(*TRANSIENT_ERRORS), self._runtime.database.connection() as db:
            figures = {**read_figures(self._runtime, db, self._own), "database_up": 1}
        for name, value in figures.items():
            gauge = GaugeMetricFamily(f"rtff_{name}", name.replace("_", " ").capitalize(), labels=["service"])
            gauge.add_metric([self._runtime.name], value)
            yield gauge


def operator_routes(service: str, own: Figures) -> Blueprint:
    blp = Blueprint(f"Operations of {service}", __name__, url_prefix=f"/v1/operator/{service}")

    @blp.get("/status", tags=_TAGS)
    @blp.doc(operationId=f"{service}Status")
    @allow(OPERATORS)
    @blp.response(200)
    def status() -> ServiceStatus:
        """Read the service's figures."""
        return {"service": service, "figures": read_figures(get_runtime(), get_db(), own)}

    @blp.get("/dead-letters", tags=_TAGS)
    @blp.doc(operationId=f"{service}DeadLetters")
    @allow(OPERATORS)
    @blp.arguments(CursorQuery, location="query", as_kwargs=True)
    @blp.response(200)
    def dead_letters(cursor: str) -> Page[DeadLetter]:
        """List the messages that the service gave up on."""
        db = get_db()
        rows = db.execute(
            "SELECT * FROM parked_messages WHERE retry_at IS NULL AND id > %s ORDER BY id LIMIT %s",
            (cursor, _PAGE),
        ).fetchall()
        items = [
            DeadLetter(
                id=row.id,
                type=row.type,
                error=row.error,
                attempts=row.attempts,
                parked_at=iso(row.parked_at),
                request_id=row.request_id,
                body=row.body[:4000].decode(errors="replace"),
            )
            for row in rows
        ]
        return Page(items, rows[-1].id if len(rows) == _PAGE else None)

    @blp.post("/dead-letters/<id>/replay", tags=_TAGS)
    @blp.doc(operationId=f"{service}ReplayDeadLetter")
    @allow(OPERATORS)
    @transactional
    @blp.response(204)
    def replay_dead_letter(id: str) -> None:
        """Try a dead letter again."""
        db = get_db()
        found = db.execute("UPDATE parked_messages SET retry_at = now(), attempts = 0 WHERE id = %s", (id,))
        if not found.rowcount:
            raise NOT_FOUND("No dead letter has this id.")
        wake(db, RETRY_TIMER)

    @blp.delete("/dead-letters/<id>", tags=_TAGS)
    @blp.doc(operationId=f"{service}DiscardDeadLetter")
    @allow(OPERATORS)
    @transactional
    @blp.response(204)
    def discard_dead_letter(id: str) -> None:
        """Throw a dead letter away."""
        db = get_db()
        if not db.execute("DELETE FROM parked_messages WHERE id = %s AND retry_at IS NULL", (id,)).rowcount:
            raise NOT_FOUND("No dead letter has this id.")
        # Or a copy, or `rtff resend`, would bring it back.
        db.execute("INSERT INTO inbox (id) VALUES (%s) ON CONFLICT DO NOTHING", (id,))

    return blp
