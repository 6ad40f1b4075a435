"""Messages that somebody has reported, and what the operator does about them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

from flask_smorest import Blueprint

from rtff_lobby import errors
from rtff_lobby.moderation.schemas import ChatReport, message_number
from rtff_lobby.schemas.bodies import RoomPageQuery
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.housekeeping import forgetting
from rtff_shared.http.auth import OPERATORS, allow, get_caller
from rtff_shared.http.context import client_address, get_db
from rtff_shared.http.documentation import Page
from rtff_shared.http.limits import Limit
from rtff_shared.http.writes import transactional
from rtff_shared.problems import NOT_FOUND

DeleteMessage = Callable[[Db, str, int], None]
"""(db, code, seq). It does nothing if the message, or its place, has gone."""

REPORTS = Limit("reports", burst=10, per_minute=1)
REPORTS_A_PAGE = 50
_PATH = "/v1/operator/lobby/reports"

_FILE = """
    INSERT INTO reports (place, code, seq, author, name, text, reporter, reason)
    VALUES (%s, %s, %s, %s, %s, %s, (SELECT id FROM guests WHERE id = %s), %s) ON CONFLICT DO NOTHING
"""
_LIST = """
    SELECT number, place, code, seq, author, reports.name, text, guests.name AS reporter, reason, reported_at
    FROM reports LEFT JOIN guests ON id = reporter WHERE number > %s ORDER BY number LIMIT %s
"""
_SETTLE = """
    DELETE FROM reports WHERE (place, code, seq) = (SELECT place, code, seq FROM reports WHERE number = %s)
    RETURNING place, code, seq
"""

forget_old_reports = forgetting(
    """
    DELETE FROM reports
    WHERE number IN (SELECT number FROM reports WHERE reported_at < now() - %(age)s LIMIT %(batch)s)
    """
)


class Said(NamedTuple):
    place: str
    """The kind of thing that `code` names."""
    code: str
    seq: int
    author: str
    name: str
    text: str


def file_report(said: Said, reason: str | None) -> None:
    """For a route that has checked that its caller may read the message."""
    db, reporter = get_db(), get_caller().id
    REPORTS.spend(reporter or client_address())
    if not db.execute("SELECT FROM guests WHERE id = %s FOR KEY SHARE", (said.author,)).rowcount:
        raise errors.UNKNOWN_MESSAGE("Whoever this is about is a bot, or has gone for good.")
    db.execute(_FILE, (*said, reporter, reason))


def report_routes(deleters: Mapping[str, DeleteMessage]) -> Blueprint:
    """`deleters` has one for each `place`."""
    blp = Blueprint("Reports", __name__)

    @blp.get(_PATH)
    @allow(OPERATORS)
    @blp.arguments(RoomPageQuery, location="query", as_kwargs=True)
    @blp.response(200)
    def list_reports(cursor: str = "") -> Page[ChatReport]:
        """List the reports that wait for the operator, oldest first."""
        rows = get_db().execute(_LIST, (int(cursor or 0), REPORTS_A_PAGE + 1)).fetchall()
        page = [
            cast(ChatReport, row._asdict() | {"reported_at": iso(row.reported_at)})
            for row in rows[:REPORTS_A_PAGE]
        ]
        return Page(page, str(page[-1]["number"]) if len(rows) > len(page) else None)

    @blp.delete(f"{_PATH}/<number>")
    @allow(OPERATORS)
    @transactional
    @blp.response(204)
    def dismiss_report(number: str) -> None:
        """Let the message stand, and drop every report of it."""
        _settle(number)

    @blp.post(f"{_PATH}/<number>/uphold")
    @allow(OPERATORS)
    @transactional
    @blp.response(204)
    def uphold_report(number: str) -> None:
        """Delete the message, and drop every report of it."""
        report = _settle(number)
        deleters[report.place](get_db(), report.code, report.seq)

    return blp


def _settle(number: str) -> Any:
    report = get_db().execute(_SETTLE, (message_number(number, NOT_FOUND),)).fetchone()
    if report is None:
        raise NOT_FOUND("No report has this number. It may have been dealt with.")
    return report
