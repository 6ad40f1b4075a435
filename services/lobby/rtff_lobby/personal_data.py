"""All that the lobby holds of a guest. A table with a guest's id, name or words belongs to one of these."""

from rtff_lobby.clubs import personal_data as club_data
from rtff_lobby.identity import room_data
from rtff_lobby.moderation.personal_data import MODERATION
from rtff_lobby.reminders.personal_data import REMINDERS
from rtff_lobby.rounds.personal_data import ROUNDS
from rtff_lobby.store import guests
from rtff_shared.database import Db
from rtff_shared.personal_data import PersonalData, rows


def _export_guest(db: Db, guest: str) -> dict[str, object]:
    return {
        "devices": rows(
            db, "SELECT id, label, added_at, seen_at FROM devices WHERE guest = %(guest)s", guest
        ),
        "recovery_codes": rows(db, "SELECT made_at FROM recovery_codes WHERE guest = %(guest)s", guest),
    }


PARTS = (
    # First, while rooms still have the name that it looks for.
    REMINDERS,
    PersonalData("rooms", room_data.export, room_data.forget),
    PersonalData("clubs", club_data.export, club_data.forget),
    ROUNDS,
    MODERATION,
    # Last, since it takes along every row that references the guest's.
    PersonalData("guest", _export_guest, guests.delete),
)
