"""The draft's SQL. Locks are taken in one order: a match, a host, then drafts by code."""

from collections.abc import Sequence
from datetime import timedelta
from typing import cast

import msgspec
from psycopg.types.json import Jsonb

from rtff_draft.model import Draft, DraftKind, DraftStatus, Pick, Queue
from rtff_draft.pools import Deal
from rtff_draft.schemas import DraftNews, DraftNewsKind
from rtff_shared.clock import iso
from rtff_shared.database import Db, changed
from rtff_shared.messages.forecasts import DraftForecast
from rtff_shared.messages.games import GameOpened, HostChanged
from rtff_shared.messages.matches import MatchUpdated
from rtff_shared.messages.presence import ManagersLeft
from rtff_shared.messages.tables import TableOpened
from rtff_shared.outages import Outage
from rtff_shared.problems import UNKNOWN_CODE

TOPICS: dict[DraftKind, str] = {"line_ups": "draft", "stars": "star_draft"}
LATEST_NEWS = 20

# One statement, so that all the parts are of the same moment without a transaction.
_WHOLE_DRAFT = """
    SELECT (to_jsonb(drafts) || jsonb_build_object(
        'host', (SELECT host FROM hosts WHERE room = drafts.room),
        'leavers', (SELECT leavers FROM hosts WHERE room = drafts.room),
        'preferences', (
            SELECT description -> 'preferences' FROM game_descriptions
            WHERE kind = drafts.game AND rules_version = drafts.rules_version),
        'match', (SELECT latest FROM matches WHERE id = match_id),
        'picks', ARRAY(SELECT to_jsonb(picks) FROM picks WHERE draft = code ORDER BY pick),
        'queues', (SELECT coalesce(jsonb_object_agg(manager, queues), '{}') FROM queues WHERE draft = code)
    ))::text AS draft
    FROM drafts WHERE code = %s
"""
_SAVE_MATCH = """
    INSERT INTO matches (id, version, latest) VALUES (%s, %s, %s)
    ON CONFLICT (id) DO UPDATE SET version = excluded.version, latest = excluded.latest, updated_at = now()
    WHERE matches.version < excluded.version
"""
_SAVE_HOST = """
    INSERT INTO hosts (room, host, version) VALUES (%s, %s, %s)
    ON CONFLICT (room) DO UPDATE SET host = excluded.host, version = excluded.version, updated_at = now()
    WHERE hosts.version < excluded.version
"""
_KEEP_A_PLACE = "INSERT INTO hosts (room, host, version) VALUES (%s, '', -1) ON CONFLICT DO NOTHING"
_SAVE_LEAVERS = "UPDATE hosts SET leavers = %s, leavers_version = %s WHERE room = %s AND leavers_version < %s"
_CREATE = """
    INSERT INTO drafts
        (code, room, game, rules_version, match_id, deal, managers, members, turns, pick_seconds)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING
"""
# The time of the statement, not of its transaction, which may have waited for the draft's lock.
_RUN_CLOCK = """
    UPDATE drafts SET seconds_left = NULL,
        deadline = statement_timestamp() + make_interval(secs => %s),
        due_at = statement_timestamp() + make_interval(secs => %s)
    WHERE code = %s
"""
_STOP_CLOCK = """
    UPDATE drafts SET deadline = NULL, due_at = statement_timestamp() + %s,
        seconds_left = greatest(extract(epoch FROM deadline - statement_timestamp()), 0)
    WHERE code = %s
"""
# A clock that started during the outage starts again.
_GIVE_BACK = """
    WITH running AS (
        SELECT code, least(%s * interval '1 s', now() + pick_seconds * interval '1 s' - deadline) AS owed
        FROM drafts WHERE due_at IS NOT NULL AND deadline IS NOT NULL ORDER BY code FOR UPDATE
    )
    UPDATE drafts SET deadline = deadline + owed, due_at = due_at + owed
    FROM running WHERE running.code = drafts.code AND owed > '0' RETURNING drafts.code
"""
_SET_DUE = "UPDATE drafts SET due_at = least(deadline, now() + make_interval(secs => %s)) WHERE code = %s"
_CLOSE = "UPDATE drafts SET status = %s, deadline = NULL, seconds_left = NULL, due_at = NULL WHERE code = %s"
_SAVE_QUEUE = """
    INSERT INTO queues (draft, manager, footballers, autopick, selected) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (draft, manager) DO UPDATE
    SET footballers = excluded.footballers, autopick = excluded.autopick, selected = excluded.selected
"""
_ANNOUNCE = """
    WITH raised AS (UPDATE drafts SET seq = seq + 1 WHERE code = ANY(%s) RETURNING code, seq)
    INSERT INTO news (draft, seq, item) SELECT code, seq, %s FROM raised
"""
_NEWS = "SELECT seq, time, item FROM news WHERE draft = %s AND seq > %s AND seq <= %s ORDER BY seq"
_OPEN_ON_MATCH = "SELECT code FROM drafts WHERE match_id = %s AND status = 'open' ORDER BY code FOR UPDATE"
_OPEN_IN_ROOM = "SELECT code FROM drafts WHERE room = %s AND status = 'open'"
_CLAIM_DUE = "SELECT code FROM drafts WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED"
_decode = msgspec.json.Decoder(Draft).decode


def lock_match(db: Db, match_id: str) -> MatchUpdated | None:
    """Locked, so that news of the match either is already here or will find a draft that opens now."""
    row = db.execute(
        "SELECT latest::text FROM matches WHERE id = %s FOR NO KEY UPDATE", (match_id,)
    ).fetchone()
    return row and msgspec.json.decode(row.latest, type=MatchUpdated)


def save_match(db: Db, match: MatchUpdated) -> bool:
    """False if this version, or a later one, is already here."""
    return db.execute(_SAVE_MATCH, (match.sheet.id, match.version, Jsonb(match))).rowcount == 1


def save_host(db: Db, change: HostChanged) -> None:
    if db.execute(_SAVE_HOST, (change.room, change.host, change.version)).rowcount:
        refresh(db, [row.code for row in db.execute(_OPEN_IN_ROOM, (change.room,))])


def save_leavers(db: Db, told: ManagersLeft) -> dict[str, list[str]]:
    """Locks the room's open drafts, and gives who was away from each until now."""
    db.execute(_KEEP_A_PLACE, (told.room,))
    db.execute("SELECT FROM hosts WHERE room = %s FOR NO KEY UPDATE", (told.room,))
    codes = [row.code for row in db.execute(f"{_OPEN_IN_ROOM} ORDER BY code FOR UPDATE", (told.room,))]
    drafts = [read(db, code) for code in codes]
    if not db.execute(_SAVE_LEAVERS, (list(told.managers), told.version, told.room, told.version)).rowcount:
        return {}
    were_away = {draft.code: draft.away for draft in drafts}
    for draft in drafts:
        returned = set(draft.leavers) - set(told.managers)
        draft.missed = [each for each in draft.missed if each not in returned]
        save_missed(db, draft)
    return were_away


def save_missed(db: Db, draft: Draft) -> None:
    db.execute("UPDATE drafts SET missed = %s WHERE code = %s", (draft.missed, draft.code))


def create(
    db: Db, code: str, opened: GameOpened | TableOpened, turns: Sequence[str], pool: str | Deal
) -> bool:
    """`pool` is a match's id, or a deal. False if the draft is already here."""
    save_host(db, HostChanged(opened.room, opened.host, version=0))
    match_id, deal = (pool, None) if isinstance(pool, str) else (None, Jsonb(pool))
    people = Jsonb(opened.managers), list(opened.members), list(turns)
    row = code, opened.room, opened.kind, opened.rules_version, match_id, deal, *people, opened.pick_seconds
    return db.execute(_CREATE, row).rowcount == 1


def exists(db: Db, code: str) -> bool:
    return db.execute("SELECT FROM drafts WHERE code = %s", (code,)).rowcount == 1


def save_forecast(db: Db, forecast: DraftForecast) -> bool:
    """False if there is no such draft."""
    update = "UPDATE drafts SET forecast = %s WHERE code = %s"
    return db.execute(update, (Jsonb(forecast), forecast.code)).rowcount == 1


def awaits_forecast(db: Db, code: str, seconds: float) -> bool:
    """Whether it has none, and opened less than so many seconds ago."""
    query = """
        SELECT FROM drafts WHERE code = %s AND forecast IS NULL
        AND created_at > statement_timestamp() - make_interval(secs => %s)
    """
    return db.execute(query, (code, seconds)).rowcount == 1


def read(db: Db, code: str) -> Draft:
    row = db.execute(_WHOLE_DRAFT, (code,)).fetchone()
    if row is None:
        raise UNKNOWN_CODE("No draft has this code.")
    return _decode(row.draft)


def lock(db: Db, code: str) -> Draft:
    # Two statements: one that waited for the lock would still see the picks from before its wait.
    db.execute("SELECT FROM drafts WHERE code = %s FOR UPDATE", (code,))
    return read(db, code)


def lock_open_on_match(db: Db, match_id: str) -> list[str]:
    return [row.code for row in db.execute(_OPEN_ON_MATCH, (match_id,))]


def lock_next_due(db: Db) -> Draft | None:
    row = db.execute(_CLAIM_DUE).fetchone()
    return row and read(db, row.code)


def seconds_until_due(db: Db) -> float | None:
    wait: float | None = db.execute(
        "SELECT extract(epoch FROM min(due_at) - now())::float FROM drafts"
    ).fetchall()[0][0]
    return wait


def count_open(db: Db) -> int:
    return int(db.execute("SELECT count(*) FROM drafts WHERE due_at IS NOT NULL").fetchall()[0][0])


def add_pick(db: Db, code: str, pick: Pick) -> None:
    db.execute("INSERT INTO picks VALUES (%s, %s, %s, %s, %s)", (code, *msgspec.structs.astuple(pick)))


def run_clock(db: Db, code: str, seconds: float, due_in: float) -> None:
    db.execute(_RUN_CLOCK, (seconds, due_in, code))


def set_due(db: Db, code: str, due_in: float) -> None:
    """Never later than the deadline."""
    db.execute(_SET_DUE, (due_in, code))


def give_back(db: Db, outage: Outage) -> None:
    refresh(db, [row.code for row in db.execute(_GIVE_BACK, (outage.ended - outage.began,))])


def stop_clock(db: Db, code: str, longest: timedelta) -> None:
    db.execute(_STOP_CLOCK, (longest, code))


def close(db: Db, code: str, status: DraftStatus) -> None:
    db.execute(_CLOSE, (status, code))


def save_queue(db: Db, code: str, manager: str, queue: Queue) -> None:
    """The seq stays as it is, so nobody else can tell."""
    db.execute(_SAVE_QUEUE, (code, manager, list(queue.footballers), queue.autopick, queue.selected))
    refresh(db, [code])


def announce(db: Db, codes: Sequence[str], kind: DraftNewsKind, text: str, **about: str) -> None:
    db.execute(_ANNOUNCE, (list(codes), Jsonb({"kind": kind, "text": text, **about})))
    refresh(db, codes)


def news(db: Db, draft: Draft, since: int | None) -> list[DraftNews]:
    rows = db.execute(_NEWS, (draft.code, draft.seq - LATEST_NEWS if since is None else since, draft.seq))
    return [cast(DraftNews, {"seq": row.seq, "time": iso(row.time), **row.item}) for row in rows]


def refresh(db: Db, codes: Sequence[str]) -> None:
    """Wakes these drafts' streams. The two kinds share their codes, so only one topic has listeners."""
    for topic in TOPICS.values():
        changed(db, topic, *codes)
