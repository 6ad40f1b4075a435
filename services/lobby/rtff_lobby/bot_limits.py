"""How many bots one guest, or one address, may have playing at tables, where they move without pause."""

import hmac

from rtff_lobby.model import Room
from rtff_shared.database import Db
from rtff_shared.http.auth import get_caller
from rtff_shared.http.context import client_address, get_settings
from rtff_shared.problems import RATE_LIMITED

BY_GUEST, BY_ADDRESS = 45, 240
_RETRY_SECONDS = 60


def claim(db: Db, room: Room) -> None:
    """Counts the room's bots against whoever is starting it, until it ends, or raises 429."""
    bots, scale = sum(member.bot for member in room.members), get_settings().rate_limits
    if room.is_on_real_match or not bots or not scale:
        return
    guest, address = _hashed(get_caller().id), _hashed(client_address())
    for starter, most, whose in ((guest, BY_GUEST, "You have"), (address, BY_ADDRESS, "This address has")):
        db.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", (starter,))
        playing = db.execute(
            "SELECT count(*) FROM rooms JOIN members ON members.room = rooms.code"
            " WHERE status = 'playing' AND starters @> ARRAY[%s::text] AND bot",
            (starter,),
        ).fetchall()[0][0]
        if playing + bots > most * scale:
            raise RATE_LIMITED(
                f"{whose} {playing} bots playing, and the most is {most * scale:.0f}. "
                "Start this room when another has finished, or with fewer bots.",
                retry_after=_RETRY_SECONDS,
            )
    db.execute("UPDATE rooms SET starters = %s WHERE code = %s", ([guest, address], room.code))


def _hashed(text: str) -> str:
    return hmac.digest(get_settings().signing_key.encode(), f"starter/{text}".encode(), "sha256").hex()[:24]
