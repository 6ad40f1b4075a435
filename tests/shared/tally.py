"""The smallest service that uses all of the plumbing: members add to a shared total."""

import secrets
import time
from pathlib import Path

from flask_smorest import Blueprint
from marshmallow import RAISE, Schema, fields

from rtff_shared import outbox
from rtff_shared.database import changed
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, get_caller
from rtff_shared.http.context import client_address, get_db
from rtff_shared.http.inputs import BodySchema
from rtff_shared.http.limits import Limit
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import await_acks, transactional
from rtff_shared.messages import Message
from rtff_shared.problems import UNKNOWN_CODE, ErrorCode
from rtff_shared.service import Service
from rtff_shared.streams.source import Source

MOST = 100
FULL = ErrorCode("full", 409, "The tally is full")
KNOCKS = Limit("knocks", burst=3, per_minute=60)
blp = Blueprint("Tallies", __name__)


class Counted(Message, frozen=True):
    recipients = ("draft",)

    number: int


class Style(BodySchema):
    bold = fields.Boolean()


class Rules(BodySchema):
    most = fields.Integer()

    class Meta:
        unknown = RAISE


class Addition(BodySchema):
    amount = fields.Integer(load_default=1)
    text = fields.String(load_default="")
    pause = fields.Float(load_default=0)
    style = fields.Nested(Style)
    rules = fields.Nested(Rules)


class Search(Schema):
    text = fields.String(load_default="")


def _find(db, code, caller, lock=""):
    row = db.execute(f"SELECT * FROM tallies WHERE code = %s {lock}", (code,)).fetchone()
    if row is None:
        raise UNKNOWN_CODE()
    caller.require_access(code, row.members)
    return row


def render(db, code, caller, since):
    row = _find(db, code, caller)
    news = db.execute(
        "SELECT seq, text FROM entries WHERE code = %s AND seq > %s AND seq <= %s ORDER BY seq",
        (code, row.seq - 2 if since is None else since, row.seq),
    )
    return {"seq": row.seq, "code": code, "total": row.total, "news": [each._asdict() for each in news]}


add_view_routes(blp, "/tallies/<code>", Source("tally", render))


@blp.post("/tallies")
@allow(GUESTS)
@transactional
@blp.response(201)
def open_tally():
    code = secrets.token_hex(4).upper()
    get_db().execute("INSERT INTO tallies VALUES (%s, %s, 0, 0)", (code, [get_caller().id]))
    return {"code": code}


@blp.post("/tallies/<code>/entries")
@allow(GUESTS)
@blp.arguments(Addition, as_kwargs=True)
@transactional
@blp.response(200)
def add(code, amount, text, pause, style=None, rules=None):
    row = _find(get_db(), code, get_caller(), "FOR UPDATE")
    seq, total = row.seq + 1, row.total + amount
    get_db().execute("UPDATE tallies SET seq = %s, total = %s WHERE code = %s", (seq, total, code))
    get_db().execute("INSERT INTO entries VALUES (%s, %s, %s)", (code, seq, text))
    changed(get_db(), "tally", code)
    time.sleep(pause)
    if total > MOST:
        raise FULL()
    return {"seq": seq, "total": total}


@blp.delete("/tallies/<code>/members")
@allow(GUESTS)
@transactional
@blp.response(204)
def leave(code):
    get_db().execute("UPDATE tallies SET members = '{}' WHERE code = %s", (code,))
    changed(get_db(), "tally", code)


@blp.post("/announcements")
@allow(GUESTS)
@transactional
@blp.response(200)
def announce():
    outbox.send(get_db(), Counted(1), ack_key="announced")
    await_acks("announced")
    return {"announced": True}


@blp.post("/knocks")
@allow(ANYBODY)
@transactional
@blp.response(200)
def knock():
    KNOCKS.spend(client_address())
    return {"knock": secrets.token_hex(4)}


@blp.get("/echo")
@allow(ANYBODY)
@blp.arguments(Search, location="query", as_kwargs=True)
@blp.response(200)
def echo(text):
    return {"role": get_caller().role, "text": text}


@blp.get("/fault")
@allow(ANYBODY)
@blp.response(200)
def fault():
    raise RuntimeError("a secret of the server's")


service = Service("lobby", Path(__file__).parent / "tally_migrations", [blp])
