"""What a chat app shows for an invitation (Open Graph). The front door puts these tags in the app's page."""

import html
from typing import NamedTuple

from flask import Response
from flask_smorest import Blueprint
from marshmallow import Schema, fields

from rtff_lobby import links
from rtff_lobby.clubs import store as clubs
from rtff_lobby.store import rooms
from rtff_shared.database import Db
from rtff_shared.http.auth import ANYBODY, allow
from rtff_shared.http.context import client_address, get_db, public_origin
from rtff_shared.http.limits import WRONG_CODES_BY_ADDRESS
from rtff_shared.problems import NOT_FOUND

# A link to a round names it. A link to the club names the next.
_ROUND = """
    SELECT id, title, postponed FROM rounds
    WHERE club = %(club)s AND (id = %(round)s OR status IN ('open', 'playing'))
    ORDER BY id = %(round)s DESC, postponed, draft_at LIMIT 1
"""
_CLUB_OF_ROOM = """
    SELECT clubs.name FROM rooms JOIN rounds ON rounds.id = round JOIN clubs ON clubs.id = club
    WHERE rooms.code = %s
"""
_OWNER = """
    SELECT EXISTS (SELECT FROM rooms WHERE code = %(code)s) AS is_room,
           EXISTS (SELECT FROM clubs WHERE code = %(code)s) AS is_club,
           EXISTS (SELECT FROM club_codes WHERE code = %(code)s) AS was_club
"""

blp = Blueprint("Link previews", __name__)


class LinkPreviewQuery(Schema):
    round = fields.String(load_default="", metadata={"description": "One of the club's rounds"})


class _Preview(NamedTuple):
    title: str
    description: str
    url: str


@blp.get("/v1/link-previews/<code>")
@allow(ANYBODY)
@blp.arguments(LinkPreviewQuery, location="query", as_kwargs=True)
@blp.response(200, {}, content_type="text/html")
def preview_link(code: str, round: str) -> Response:
    """Get the Open Graph tags for a room's code or a club's present invitation. They never give a score."""
    db, origin = get_db(), public_origin()
    WRONG_CODES_BY_ADDRESS.check(client_address())
    owner = db.execute(_OWNER, {"code": code}).fetchall()[0]
    if not (owner.is_room or owner.is_club):
        # Against the address alone: the page is about to count the same slip against its caller.
        # A club's earlier code is no slip, since its members go on using it.
        if not owner.was_club:
            WRONG_CODES_BY_ADDRESS.spend(client_address())
        raise NOT_FOUND("No room or club has this code.")
    preview = _of_room(db, code, origin) if owner.is_room else _of_club(db, code, round, origin)
    properties = {
        **preview._asdict(),
        "type": "website",
        "site_name": "RTFF",
        "image": f"{origin}/art/app-512.png",
    }
    tags = (
        f'<meta property="og:{name}" content="{html.escape(text)}">\n' for name, text in properties.items()
    )
    return Response("".join(tags), content_type="text/html; charset=utf-8")


def _of_room(db: Db, code: str, origin: str) -> _Preview:
    room = rooms.read(db, code)
    match, host = room.current_match, room.names.get(room.host or "")
    club = db.execute(_CLUB_OF_ROOM, (code,)).fetchone()
    whose = f"A table at {club.name}" if club else f"{host}’s room" if host else "A room"
    parts = [whose, match.competition if match else None, f"Code {code}"]
    title = match.title if match else room.description.title
    return _Preview(title, " · ".join(filter(None, parts)), links.join_url(origin, code))


def _of_club(db: Db, code: str, round_id: str, origin: str) -> _Preview:
    club, url = clubs.read(db, code), links.club_url(origin, code)
    about = f"{club.size} {'member' if club.size == 1 else 'members'} · Code {code}"
    found = db.execute(_ROUND, {"club": club.id, "round": round_id}).fetchone()
    if found is None:
        return _Preview(club.name, about, url)
    played = found.title + (" (postponed)" if found.postponed else "")
    if found.id == round_id:
        return _Preview(f"{played} · {club.name}", about, f"{url}/r/{round_id}")
    return _Preview(club.name, f"Next: {played} · {about}", url)
