"""When a club's members are notified of a round. Picks, deals and cards come from its tables."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from rtff_lobby.model import MatchSummary
from rtff_lobby.reminders import queue
from rtff_lobby.reminders.kinds import KindName
from rtff_lobby.reminders.queue import Reminder
from rtff_lobby.reminders.wording import placing
from rtff_shared.clock import now
from rtff_shared.database import Db
from rtff_shared.runtime import Runtime

NOTICE = timedelta(minutes=5)

_SUBSCRIBERS = """
    SELECT guest, rounds.id, title, draft_at, clubs.code AS club_code, clubs.name AS club_name,
           EXISTS (SELECT FROM round_entries WHERE round = rounds.id AND guest = member.guest) AS is_in
    FROM rounds JOIN clubs ON clubs.id = rounds.club JOIN club_members AS member USING (club)
    WHERE present AND guest IN (SELECT guest FROM push_subscriptions) AND
"""
# A draft that must wait for line-ups is not about to start, whatever the time.
_CLAIM_SOON = """
    INSERT INTO reminded_rounds (round, draft_at)
    SELECT id, draft_at FROM rounds
    WHERE status = 'open' AND NOT postponed AND draft_at BETWEEN now() AND now() + %s
      AND (match_id IS NULL OR (SELECT has_line_ups FROM matches WHERE id = match_id))
      AND NOT EXISTS (SELECT FROM reminded_rounds WHERE (round, draft_at) = (rounds.id, rounds.draft_at))
    LIMIT 1 ON CONFLICT DO NOTHING RETURNING round
"""
_BOARD = """
    SELECT manager, total, place, code AS room
    FROM round_results JOIN round_tables USING (round) WHERE round = %s AND manager = ANY(managers)
"""


def line_ups_in(db: Db, match: MatchSummary) -> None:
    reminders = []
    for each in db.execute(f"{_SUBSCRIBERS} match_id = %s AND status = 'open'", (match.id,)).fetchall():
        advice = "Rank your wish list before the draft." if each.is_in else "There is still time to play."
        # Once the time has come, the draft begins with the line-ups, and that is the news.
        if each.draft_at > now():
            reminders.append(_reminder(each, "line_ups", match.id, f"The line-ups are in. {advice}"))
    queue.add(db, reminders)


def announce_next_draft(runtime: Runtime) -> float | None:
    """The timer. Those who are not in are told too, while they still can be."""
    with runtime.database.transaction() as db:
        claimed = db.execute(_CLAIM_SOON, (NOTICE,)).fetchone()
        if claimed is None:
            return None
        reminders = []
        for each in db.execute(f"{_SUBSCRIBERS} rounds.id = %s", (claimed.round,)).fetchall():
            minutes = max(math.ceil((each.draft_at - now()).total_seconds() / 60), 1)
            body = f"The draft starts in {'a minute' if minutes == 1 else f'{minutes} minutes'}."
            body += "" if each.is_in else " You are not in yet."
            reminders.append(_reminder(each, "draft", _draft_of(each), body, expires_at=each.draft_at))
        queue.add(db, reminders)
    return 0


def draft_begun(db: Db, round_id: str, managers: Sequence[str]) -> None:
    """At one table, for whoever had no notice."""
    found = db.execute(f"{_SUBSCRIBERS} rounds.id = %s AND guest = ANY(%s)", (round_id, list(managers)))
    queue.add(db, [_reminder(each, "draft", _draft_of(each), "The draft is starting.") for each in found])


def round_finished(db: Db, round_id: str, *, is_correction: bool) -> None:
    """With the place on the whole board. A correction is told only to those for whom it changes it."""
    if not (subscribers := db.execute(f"{_SUBSCRIBERS} rounds.id = %s", (round_id,)).fetchall()):
        return
    board = {row.manager: row for row in db.execute(_BOARD, (round_id,))}
    places, reminders = [row.place for row in board.values()], []
    for room in {row.room for row in board.values()}:
        queue.withdraw(db, room, "result")
    for each in subscribers:
        if own := board.get(each.guest):
            body = placing(own.place, places, own.total, is_correction=is_correction)
            about = f"{round_id}/{own.place}/{own.total}"
            reminders.append(_reminder(each, "result", about, body, room=own.room))
    queue.add(db, reminders)


def _draft_of(subscriber: Any) -> str:
    return f"{subscriber.id}/{subscriber.draft_at.timestamp():.0f}"


def _reminder(subscriber: Any, kind: KindName, about: str, body: str, **more: Any) -> Reminder:
    title, path = (
        f"{subscriber.title} · {subscriber.club_name}",
        f"/c/{subscriber.club_code}/r/{subscriber.id}",
    )
    return Reminder(subscriber.guest, kind, about, title, body, path, **more)
