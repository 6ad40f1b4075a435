"""What own matches do with each message."""

from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.own_matches import making, saved_teams, store
from rtff_feed_ingest.own_matches.clock import CLOCK_TIMER
from rtff_shared import outbox
from rtff_shared.database import Db, wake
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.messages.games import GameOpened
from rtff_shared.messages.own_matches import (
    GameMoved,
    OwnMatchRoomChanged,
    ScorersNeedSquads,
    SquadsChanged,
    TakeoverRequested,
)


def change_room(db: Db, room: OwnMatchRoomChanged) -> None:
    for match_id in store.save_room(db, room):
        if own := store.lock(db, match_id):
            store.write(db, own)


def open_game(db: Db, opened: GameOpened) -> None:
    """Everybody who plays on a team may use it again, so a group's teams do not depend on one phone."""
    if own := store.lock(db, opened.match_id):
        bots = {manager.id for manager in opened.managers if manager.bot}
        saved_teams.remember(db, set(opened.members) - bots, own.match.sheet)
        outbox.send(db, ScorersNeedSquads(opened.code))


def change_squads(db: Db, told: SquadsChanged) -> None:
    if own := store.lock(db, told.match_id):
        store.save_squads(db, told)
        store.write(db, own)


def move_game(db: Db, moved: GameMoved) -> None:
    making.copy_for_takeover(db, moved)
    match_store.note_game(db, moved.code, moved.match_id)
    outbox.send(db, ScorersNeedSquads(moved.code))
    wake(db, CLOCK_TIMER)


def await_copy(db: Db, request: TakeoverRequested) -> None:
    """The host's request waits for this to be acknowledged, and so for the copy."""
    if store.find(db, request.match_id) is None:
        raise NotYet(f"scoring has not moved game {request.code}")


HANDLERS: Handlers = {
    TakeoverRequested: await_copy,
    OwnMatchRoomChanged: change_room,
    SquadsChanged: change_squads,
    GameMoved: move_game,
}
