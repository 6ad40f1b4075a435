"""Whom a guest has muted for themselves. It holds in every chat, and nobody else can tell."""

from flask_smorest import Blueprint

from rtff_lobby import errors
from rtff_lobby.schemas.replies import Guest
from rtff_lobby.store import guests
from rtff_shared.database import Db
from rtff_shared.http.auth import GUESTS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.writes import transactional
from rtff_shared.problems import NOT_FOUND

MOST_MUTES = 500
_MUTES = "/v1/guests/me/mutes"
_LIST = "SELECT id, name FROM mutes JOIN guests ON id = muted WHERE guest = %s ORDER BY name, id"

blp = Blueprint("Mutes", __name__)


def muted_by(db: Db, guest: str) -> set[str]:
    return {row.muted for row in db.execute("SELECT muted FROM mutes WHERE guest = %s", (guest,))}


def against(db: Db, authors: set[str]) -> set[tuple[str, str]]:
    """Each (guest, author) in which the guest has muted one of these."""
    rows = db.execute("SELECT guest, muted FROM mutes WHERE muted = ANY(%s)", (list(authors),))
    return {(row.guest, row.muted) for row in rows}


@blp.get(_MUTES)
@allow(GUESTS)
@blp.response(200)
def list_my_mutes() -> Page[Guest]:
    """List those whom you have muted for yourself."""
    return Page([Guest(id=row.id, name=row.name) for row in get_db().execute(_LIST, (get_caller().id,))])


@blp.put(f"{_MUTES}/<id>")
@allow(GUESTS)
@raises(errors.CANNOT_MUTE)
@transactional
@blp.response(204)
def mute_for_me(id: str) -> None:
    """Stop seeing somebody's messages and reactions, in every chat."""
    db, guest = get_db(), get_caller().id
    guests.name_of(db, guest)  # Refuses a guest who has been forgotten.
    if id == guest:
        raise errors.CANNOT_MUTE("You cannot mute yourself.")
    if not db.execute("SELECT FROM guests WHERE id = %s FOR KEY SHARE", (id,)).rowcount:
        raise NOT_FOUND("No guest has this id.")
    if len(muted_by(db, guest) - {id}) >= MOST_MUTES:
        raise errors.CANNOT_MUTE(f"You may mute {MOST_MUTES} people at most. Unmute somebody first.")
    db.execute("INSERT INTO mutes VALUES (%s, %s) ON CONFLICT DO NOTHING", (guest, id))


@blp.delete(f"{_MUTES}/<id>")
@allow(GUESTS)
@transactional
@blp.response(204)
def unmute_for_me(id: str) -> None:
    """See somebody's messages again."""
    get_db().execute("DELETE FROM mutes WHERE guest = %s AND muted = %s", (get_caller().id, id))
