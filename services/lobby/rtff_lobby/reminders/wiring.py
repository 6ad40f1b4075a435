"""What reminders add to the lobby."""

from rtff_lobby.reminders import api, occasions, queue, round_occasions, vapid
from rtff_lobby.reminders.sender import Sender
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer


def _keep_house(runtime: Runtime) -> float | None:
    with runtime.database.connection() as db:
        # So that every backup has the key, even one made before anybody subscribes.
        vapid.read_key(db)
        return 0.1 if queue.sweep(db) else None


blp = api.blp
figures = queue.figures
HANDLERS = occasions.HANDLERS
TIMERS = [
    Timer(queue.SEND_TIMER, 1, Sender().send_due),
    Timer("draft_notices", 2, round_occasions.announce_next_draft),
    Timer("old_reminders", 600, _keep_house),
]
