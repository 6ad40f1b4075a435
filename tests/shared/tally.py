"""The smallest service that uses all of the plumbing: members add to a shared total."""

import secrets
import time
from pathlib import Path

from marshmallow import Schema, fields

from rtff_shared import outbox
from rtff_shared.database import changed
from rtff_shared.http.limits import Limit
from rtff_shared.http.routes import ANYBODY, GUESTS, Routes
from rtff_shared.messages import Message
from rtff_shared.problems import UNKNOWN_CODE, ErrorCode
from rtff_shared.service import Service
from rtff_shared.streams.source import Source

MOST = 100
FULL = ErrorCode("full", 409, "The tally is full")
KNOCKS = Limit("knocks", burst=3, per_minute=60)
routes = Routes("Tallies")


class Counted(Message, frozen=True):
    recipients = ("draft",)

    number: int


class Style(Schema):
    bold = fields.Boolean()


class Addition(Schema):
    amount = fields.Integer(load_default=1)
    text = fields.String(load_default="")
    pause = fields.Float(load_default=0)
    style = fields.Nested(Style)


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


routes.view("/tallies/<code>", Source("tally", render))


@routes.post("/tallies", GUESTS, status=201)
def open_tally(call):
    code = secrets.token_hex(4).upper()
    call.db.execute("INSERT INTO tallies VALUES (%s, %s, 0, 0)", (code, [call.caller.id]))
    return {"code": code}


@routes.post("/tallies/<code>/entries", GUESTS, body=Addition)
def add(call, code):
    row = _find(call.db, code, call.caller, "FOR UPDATE")
    seq, total = row.seq + 1, row.total + call.body["amount"]
    call.db.execute("UPDATE tallies SET seq = %s, total = %s WHERE code = %s", (seq, total, code))
    call.db.execute("INSERT INTO entries VALUES (%s, %s, %s)", (code, seq, call.body["text"]))
    changed(call.db, "tally", code)
    time.sleep(call.body["pause"])
    if total > MOST:
        raise FULL()
    return {"seq": seq, "total": total}


@routes.add("DELETE", "/tallies/<code>/members", GUESTS)
def leave(call, code):
    call.db.execute("UPDATE tallies SET members = '{}' WHERE code = %s", (code,))
    changed(call.db, "tally", code)


@routes.post("/announcements", GUESTS)
def announce(call):
    outbox.send(call.db, Counted(1), ack_key="announced")
    call.await_acks("announced")
    return {"announced": True}


@routes.post("/knocks", ANYBODY)
def knock(call):
    call.spend(KNOCKS, call.address)
    return {"knock": secrets.token_hex(4)}


@routes.get("/echo", ANYBODY, query=Search)
def echo(call):
    return {"role": call.caller.role, **call.query}


@routes.get("/fault", ANYBODY)
def fault(call):
    raise RuntimeError("a secret of the server's")


service = Service("lobby", Path(__file__).parent / "tally_migrations", [routes])
