"""What scoring does with each message about matches and RTFF games."""

import math
import secrets
from typing import Any

import msgspec

from rtff_scoring.engine.rtff import Lock, UnknownVersion, ruleset_for
from rtff_scoring.games.rtff import archive, playing, rounds, store
from rtff_scoring.games.rtff.entries import StoredEntry
from rtff_scoring.games.rtff.folds.cache import thread_folds
from rtff_scoring.games.rtff.forecasts.store import note_game, note_match
from rtff_scoring.games.rtff.placement import place_pending
from rtff_scoring.games.rtff.timers import FIRST_THOUGHT_SECONDS
from rtff_shared import tracing
from rtff_shared.database import Db, wake
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.match_log import Abandoned, FullTime, Reopened, Sheet
from rtff_shared.messages.games import DraftLocked, GameOpened
from rtff_shared.messages.matches import MatchAdvanced, MatchUpdated


def update_match(db: Db, update: MatchUpdated) -> None:
    store.lock_match(db, update.sheet.id)
    store.update_match(db, update)
    note_match(db, update)
    store.announce_match(db, update.sheet.id, accepted_at=0)


def advance_match(db: Db, batch: MatchAdvanced) -> None:
    head = store.lock_match(db, batch.match_id)._asdict()
    if batch.number <= head["batch"]:
        return
    if batch.number > head["batch"] + 1:
        store.hold_batch(db, batch.match_id, batch.number, msgspec.json.encode(batch))
        return
    position = head["position"]
    with tracing.stage("take from the broker", batch.accepted_at if batch.events else 0, batch=batch.number):
        _append(db, head, batch)
    while held := store.take_held_batch(db, batch.match_id, head["batch"] + 1):
        _append(db, head, msgspec.json.decode(held, type=MatchAdvanced))
    store.move_match_head(db, head)
    if head["position"] > position:
        store.announce_match(db, batch.match_id, batch.accepted_at)
    if head["over"]:
        wake(db, archive.ARCHIVE_TIMER)


def open_game(db: Db, opened: GameOpened) -> None:
    row = store.match_row(db, opened.match_id)
    if row is None or not msgspec.convert(row.sheet, Sheet).has_line_ups:
        raise NotYet(f"the line-ups of match {opened.match_id} have not arrived")
    try:
        ruleset = ruleset_for(opened.rules_version, opened.house_rules)
    except UnknownVersion as error:
        # In the middle of an upgrade, the worker that tries it next may have them.
        raise NotYet(f"game {opened.code}: {error}") from None
    store.add_game(db, opened, secrets.token_hex(32), ruleset)
    note_game(db, opened.code)
    rounds.note_table(db, opened)


def lock_draft(db: Db, locked: DraftLocked) -> None:
    if (opened := store.heads(db, locked.code)) is None:
        raise NotYet(f"game {locked.code} has not been opened")
    if not opened.rules.is_known:
        raise NotYet(f"game {locked.code} needs a worker with rules_version {opened.rules.version}")
    game, heads = playing.locked_game(db, thread_folds(), locked.code)
    if heads.revision or heads.archived:
        return
    if shared := rounds.shared_lock(db, game, locked):
        store.append_entry(db, locked.code, StoredEntry(shared, round(locked.locked_at, 3)))
        if game.match.state.over:
            wake(db, archive.ARCHIVE_TIMER)
        return
    if game.match.state.over:
        return
    lock = Lock(after=heads.position, at=game.state.at, squads=locked.squads)
    playing.append(db, game, heads, lock, locked.locked_at)
    if any(manager.bot for manager in game.header.managers):
        store.start_bots(db, locked.code, lock.at + FIRST_THOUGHT_SECONDS)


def _append(db: Db, head: dict[str, Any], batch: MatchAdvanced) -> None:
    events = batch.events
    occurred = batch.occurred or (batch.accepted_at,) * len(events)
    for event in events:
        if isinstance(event, FullTime | Abandoned):
            head["over"] = True
        elif isinstance(event, Reopened) and head["over"]:
            head["over"] = False
            archive.reopen_games(db, batch.match_id)
    head["complete_until"] = max(head["complete_until"], batch.complete_until)
    place_pending(db, head, math.inf if head["over"] else head["complete_until"], events, occurred)
    if events:
        store.append_events(db, batch.match_id, head["position"], events)
        head.update(position=head["position"] + len(events), at=events[-1].at, occurred=occurred[-1])
    head["batch"] = batch.number


HANDLERS: Handlers = {
    MatchUpdated: update_match,
    MatchAdvanced: advance_match,
    GameOpened: open_game,
    DraftLocked: lock_draft,
}
