"""Finds a match as it stands, folding only the moves that this process has not seen."""

import threading

import msgspec
from cachetools import LRUCache

from rtff_scoring.games.totally_football import archive, store, views
from rtff_scoring.games.totally_football.duel import Duel, DuelStep, Opening
from rtff_scoring.games.totally_football.schemas import DuelView
from rtff_scoring.games.totally_football.views import Ending
from rtff_shared.database import Db
from rtff_shared.problems import UNKNOWN_CODE
from rtff_shared.tokens import Caller

MOST_REMEMBERED = 2000
_folds: LRUCache[str, Duel] = LRUCache(MOST_REMEMBERED)
_folds_lock = threading.Lock()  # A worker's threads share them.
_decode_step = msgspec.json.Decoder(DuelStep).decode


class _Timed(msgspec.Struct):
    at: float


def remembered(code: str) -> Duel | None:
    """Only a guess: another process may have moved since, or this one's move may have been rolled back."""
    with _folds_lock:
        return _folds.get(code)


def remember(duel: Duel) -> None:
    if duel.is_over:
        _forget(duel.code)
        return
    with _folds_lock:
        _folds[duel.code] = duel


def _forget(code: str) -> None:
    with _folds_lock:
        _folds.pop(code, None)


def load(db: Db, code: str, head: store.Head | None = None) -> Duel | Ending:
    """With the `head` that its lock gave, a match that is remembered whole needs no query."""
    duel = remembered(code)
    return duel if duel and (duel.seq, duel.moved_at, duel.outages) == head else _load(db, code, duel)


def load_for(db: Db, code: str, caller: Caller, head: store.Head | None = None) -> Duel | Ending:
    found = load(db, code, head)
    if isinstance(found, Ending):
        caller.require_access(found.public["room"], found.members)
    else:
        caller.require_access(found.opening.fixture.room, found.opening.fixture.members)
    return found


def read_view(db: Db, code: str, caller: Caller, since: int | None) -> DuelView:
    found = load_for(db, code, caller)
    if isinstance(found, Ending):
        return views.finished_view(found, caller.id, since)
    return views.live_views(found)(caller, since)


def _load(db: Db, code: str, duel: Duel | None) -> Duel | Ending:
    row = store.read_duel(db, code, duel.seq if duel else 0)
    if row is None:
        raise UNKNOWN_CODE("No Totally Football match has this code.")
    if row.ending is not None:
        _forget(code)
        return archive.decode_ending(row.ending)
    if duel is None:
        duel = Duel.open(msgspec.json.decode(row.lines[0], type=Opening))
    elif not row.lines or msgspec.json.decode(row.lines[0], type=_Timed).at != duel.moved_at:
        return _load(db, code, None)
    for line in row.lines[1:]:
        duel = duel.after_legal(_decode_step(line))
    duel = msgspec.structs.replace(duel, outages=row.outages)
    remember(duel)
    return duel
