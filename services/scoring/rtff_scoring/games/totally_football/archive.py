"""A finished match is stored as it was played, so that no later code can change it."""

import msgspec

from rtff_scoring.engine.totally_football.record import write_record
from rtff_scoring.games.common.archive import pack, unpack
from rtff_scoring.games.totally_football import store, views
from rtff_scoring.games.totally_football.duel import Duel
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.messages.tables import FixtureFinished


def archive_duel(db: Db, duel: Duel) -> None:
    record = write_record(duel.match, [step.entry for step in duel.steps], duel.code)
    store.archive_duel(db, duel.code, pack(views.ending_of(duel)), pack(record))
    result = record.result
    assert result is not None
    room = duel.opening.fixture.room
    outbox.send(db, FixtureFinished(duel.code, room, result.goals, result.shoot_out, result.winner))


def decode_ending(packed: bytes) -> views.Ending:
    return msgspec.json.decode(unpack(packed), type=views.Ending)


def read_record(db: Db, code: str) -> bytes:
    return unpack(store.read_record(db, code))
