"""The one place where this service's parts are put together."""

from pathlib import Path

from rtff_lobby import link_previews, order, playing, presence
from rtff_lobby.api import guests, operator, rooms
from rtff_lobby.clubs.api import clubs
from rtff_lobby.clubs.order import delete_message as delete_club_message
from rtff_lobby.clubs.retention import forget_dead_clubs
from rtff_lobby.handlers import HANDLERS
from rtff_lobby.identity import api as identity
from rtff_lobby.identity import exports, operators
from rtff_lobby.moderation import mutes, reports
from rtff_lobby.personal_data import PARTS
from rtff_lobby.reminders import wiring as reminders
from rtff_lobby.rounds import wiring as rounds
from rtff_lobby.store.retention import forget_old_rooms
from rtff_lobby.store.rooms import figures
from rtff_shared.messages.identity import ExportPrepared
from rtff_shared.service import Service
from rtff_shared.worker import Timer

service = Service(
    name="lobby",
    migrations=Path(__file__).parent / "migrations",
    routes=[
        guests.blp,
        identity.blp,
        operators.blp,
        rooms.blp,
        clubs.blp,
        rounds.ROUTES,
        mutes.blp,
        reminders.blp,
        link_previews.blp,
        operator.blp,
        reports.report_routes({"room": order.delete_message, "club": delete_club_message}),
    ],
    handlers={**HANDLERS, **reminders.HANDLERS, ExportPrepared: exports.save_piece},
    timers=[
        Timer(playing.FIXTURE_TIMER, 2, playing.open_next_fixture),
        *rounds.TIMERS,
        Timer("retention", 3600, forget_old_rooms),
        Timer("dead_clubs", 3600, forget_dead_clubs),
        Timer("report_retention", 3600, reports.forget_old_reports),
        *reminders.TIMERS,
    ],
    tasks=[*rounds.TASKS, presence.hear_other_services],
    report_sightings=presence.take_sightings,
    figures=lambda db: figures(db) | reminders.figures(db),
    personal_data=PARTS,
)
