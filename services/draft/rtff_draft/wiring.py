"""The one place where this service's parts are put together."""

from pathlib import Path

from rtff_draft import api, reminders, store, turns
from rtff_draft.handlers import HANDLERS
from rtff_draft.personal_data import DRAFTS
from rtff_draft.retention import forget_old_drafts
from rtff_shared import stored_descriptions
from rtff_shared.outages import WhileInReach
from rtff_shared.service import Service
from rtff_shared.worker import Timer

service = Service(
    name="draft",
    migrations=Path(__file__).parent / "migrations",
    routes=[api.drafts, api.star_drafts],
    personal_data=[DRAFTS],
    handlers={**HANDLERS, **reminders.HANDLERS},
    timers=[
        Timer(turns.CLOCK_TIMER, 1, WhileInReach(turns.act_on_next_due)),
        Timer("retention", 3600, forget_old_drafts),
        reminders.TIMER,
    ],
    give_back=store.give_back,
    figures=lambda db: {
        "open_drafts": store.count_open(db),
        "described_games": stored_descriptions.count_games(db),
    },
)
