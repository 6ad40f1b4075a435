"""What feed-ingest does with each message."""

from rtff_feed_ingest import replays, retention, store
from rtff_feed_ingest.following.store import look_by, note_choice
from rtff_feed_ingest.heartbeats import HEARTBEAT_TIMER
from rtff_feed_ingest.own_matches import handlers as own_matches
from rtff_feed_ingest.own_matches.clock import CLOCK_TIMER
from rtff_shared.database import Db, wake
from rtff_shared.inbox import Handlers
from rtff_shared.messages.games import DraftLocked, GameOpened, MatchesChosen


def count_game(db: Db, opened: GameOpened) -> None:
    people = sum(not manager.bot for manager in opened.managers)
    if not store.has_games(db, opened.match_id):
        look_by(db, opened.match_id, 0)
        retention.spare(db, opened.match_id)
    store.note_game(db, opened.code, opened.match_id, people=people)
    own_matches.open_game(db, opened)


def lock_draft(db: Db, locked: DraftLocked) -> None:
    store.note_game(db, locked.code, locked.match_id, locked_at=locked.locked_at)
    replays.kick_off(db, locked.match_id, after_drafts=locked.tables)
    wake(db, HEARTBEAT_TIMER)
    wake(db, CLOCK_TIMER)


HANDLERS: Handlers = {GameOpened: count_game, DraftLocked: lock_draft, MatchesChosen: note_choice}
