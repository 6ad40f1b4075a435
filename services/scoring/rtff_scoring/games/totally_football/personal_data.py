"""What Totally Football holds of a guest. Deals and results follow from ids, so a name changes neither."""

from typing import Any

import msgspec
from psycopg.types.json import Jsonb

from rtff_scoring.games.common.archive import pack, unpack
from rtff_scoring.games.totally_football import store
from rtff_shared.database import Db
from rtff_shared.personal_data import (
    PersonalData,
    former_name,
    name_of,
    names_in,
    objects_in,
    renamed,
    renamed_json,
    without_name,
)

_THEIR_ROOMS = "SELECT room FROM duel_tables WHERE managers_dealt(dealt) @> %s ORDER BY room"
_STILL_NAMED = """
    SELECT room FROM duel_tables WHERE managers_dealt(dealt) @> %s AND NOT managers_dealt(dealt) @> %s
    ORDER BY used_at
"""
_LOG = "SELECT seq, line FROM duel_log WHERE code = %s ORDER BY seq"
_REWRITE_LINE = "UPDATE duel_log SET line = %s WHERE code = %s AND seq = %s"
_A_MOMENT = 0.001
_decode = msgspec.json.decode


def export(db: Db, guest: str) -> list[dict[str, Any]]:
    exported = []
    for (room,) in db.execute(_THEIR_ROOMS, (Jsonb([{"id": guest}]),)).fetchall():
        for code in _duels_of(db, room):
            opening, *steps = (_decode(row.line) for row in db.execute(_LOG, (code,)))
            moves = [step for step in steps if step["entry"]["manager"] == guest]
            if moves or guest in opening["fixture"]["sides"]:
                ended = db.execute("SELECT record FROM archived_duels WHERE code = %s", (code,)).fetchone()
                exported.append(
                    {
                        "code": code,
                        "room": room,
                        "name": name_of(opening["setup"], guest),
                        "squad": opening["setup"]["squads"].get(guest, []),
                        "moves": moves,
                        "result": ended and _decode(unpack(ended.record))["result"],
                    }
                )
    return exported


def forget(db: Db, guest: str) -> None:
    terms = Jsonb([{"id": guest}]), Jsonb([{"id": guest, "name": former_name(guest)}])
    for (room,) in db.execute(_STILL_NAMED, terms).fetchall():
        for table in db.execute("SELECT dealt FROM duel_tables WHERE room = %s FOR NO KEY UPDATE", (room,)):
            db.execute(
                "UPDATE duel_tables SET dealt = %s WHERE room = %s", (renamed_json(table.dealt, guest), room)
            )
        for code in _duels_of(db, room):
            _forget_in_duel(db, code, guest)


def _duels_of(db: Db, room: str) -> list[str]:
    return [
        row.code for row in db.execute("SELECT code FROM duels WHERE room = %s ORDER BY moved_at", (room,))
    ]


def _forget_in_duel(db: Db, code: str, guest: str) -> None:
    store.lock_duel(db, code)
    opening = db.execute("SELECT line FROM duel_log WHERE code = %s AND seq = 0", (code,)).fetchall()[0].line
    db.execute(_REWRITE_LINE, (renamed_json(opening, guest), code, 0))
    archived = db.execute("SELECT ending, record FROM archived_duels WHERE code = %s", (code,)).fetchone()
    if archived is None:
        _spoil_folds(db, code)
        return
    ending, record = (_decode(unpack(part)) for part in archived)
    name, others = name_of(record, guest), names_in(record)
    # The news of a finished match is stored as sentences.
    for item in objects_in([ending["news"], ending["public"]]):
        if isinstance(item.get("text"), str):
            item["text"] = without_name(item["text"], name, former_name(guest), others)
    packed = [pack(renamed(part, guest)) for part in (ending, record)]
    db.execute("UPDATE archived_duels SET ending = %s, record = %s WHERE code = %s", (*packed, code))


def _spoil_folds(db: Db, code: str) -> None:
    """A process trusts its fold only if the time of its last move is the stored one, so each is moved."""
    lines = [(row.seq, _decode(row.line)) for row in db.execute(_LOG, (code,))]
    moved = [(msgspec.json.encode(line | {"at": line["at"] - _A_MOMENT}), code, seq) for seq, line in lines]
    db.cursor().executemany(_REWRITE_LINE, moved)
    db.execute("UPDATE duels SET moved_at = %s WHERE code = %s", (lines[-1][1]["at"] - _A_MOMENT, code))


DUELS = PersonalData("duels", export, forget)
