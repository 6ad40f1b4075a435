"""The members of a club: joining, leaving, admins, mutes and bans."""

from flask_smorest import Blueprint

from rtff_lobby.clubs import admins, errors, members, membership, order, replies, store, view
from rtff_lobby.clubs.access import (
    ADMINS_ONLY,
    CLUB,
    MEMBERS_ONLY,
    WATCHERS_ONLY,
    as_member,
    as_ruling_admin,
    as_watcher,
    by_its_code,
    member_of,
)
from rtff_lobby.errors import CANNOT_MODERATE, MUTED
from rtff_lobby.schemas.bodies import JoinBody, NameBody
from rtff_lobby.store import guests
from rtff_shared.http.auth import GUESTS, OPERATORS, WATCHERS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.writes import transactional

# Each of these tells the whole club, so without a limit they would be a way round the one on chat.
RETURNS = Limit("returns or changes of name in this club", burst=20, per_minute=6)
_RULING = (*ADMINS_ONLY, errors.UNKNOWN_MEMBER, CANNOT_MODERATE)

blp = Blueprint("Club members", __name__)


@blp.get(f"{CLUB}/members")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY)
@blp.response(200)
def list_club_members(code: str) -> Page[replies.ClubMember]:
    """List the members in order of arrival, on one page. An admin is also given those who have gone."""
    club = as_watcher(code)
    sees_all = club.you.admin if club.you else get_caller().role == "operator"
    return Page(
        [view.member(each) for each in members.everybody(get_db(), club.id) if each.present or sees_all]
    )


@blp.post(f"{CLUB}/members")
@allow(GUESTS)
@raises(errors.BANNED, errors.INVITATION_RENEWED, errors.CLUB_FULL, errors.NAME_TAKEN)
@blp.arguments(JoinBody, as_kwargs=True)
@transactional
@blp.response(200)
def join_club(code: str, name: str | None = None) -> replies.ClubView:
    """Join, or come back. A `name` that is taken is refused; your usual one would be given a number."""
    db, guest = get_db(), get_caller().id
    usual_name = guests.name_of(db, guest)
    club = by_its_code(store.lock(db, code, guest))
    if refusal := club.why_not_join(code):
        raise refusal
    if club.you and not club.has_you:
        RETURNS.spend(f"{club.id}/{guest}")
    membership.join(db, club, guest, name, usual_name)
    return view.render(db, code, get_caller())


@blp.patch(f"{CLUB}/members/me")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, MUTED, errors.NAME_TAKEN)
@blp.arguments(NameBody, as_kwargs=True)
@transactional
@blp.response(200)
def rename_club_member(code: str, name: str) -> replies.ClubView:
    """Change your name in this club, and so in all its standings."""
    db, club = get_db(), as_member(code)
    member = club.require_voice()
    RETURNS.spend(f"{club.id}/{member.id}")
    membership.rename(db, club, member, name)
    return view.render(db, code, get_caller())


@blp.delete(f"{CLUB}/members/me")
@allow(GUESTS)
@raises(*MEMBERS_ONLY)
@transactional
@blp.response(204)
def leave_club(code: str) -> None:
    """Leave. Your results stay. If you were the last admin, the member of longest standing becomes one."""
    club = as_member(code)
    membership.leave(get_db(), club.id, club.require_member())


@blp.delete(f"{CLUB}/members/<id>")
@allow(GUESTS)
@raises(*_RULING)
@transactional
@blp.response(204)
def remove_club_member(code: str, id: str) -> None:
    """Remove somebody, who may join again. Spectators can no longer read the chat."""
    if id == get_caller().id:
        club = as_member(code)
        membership.leave(get_db(), club.id, club.require_member())
    else:
        club = as_ruling_admin(code)
        order.remove(get_db(), club, member_of(club, id))


@blp.put(f"{CLUB}/admins/<id>")
@allow(GUESTS + OPERATORS)
@raises(*ADMINS_ONLY, errors.UNKNOWN_MEMBER)
@transactional
@blp.response(204)
def appoint_admin(code: str, id: str) -> None:
    """Make a member an admin. While the club shows `can_step_up`, a member may name themselves."""
    db = get_db()
    club = store.lock(db, code, get_caller().id)
    if not (id == get_caller().id and club.can_step_up):
        club = as_ruling_admin(code)
    if not (member := member_of(club, id)).present:
        raise errors.UNKNOWN_MEMBER(f"{member.name} has left the club.")
    members.note_visit(db, club)
    admins.appoint(db, club.id, member)


@blp.delete(f"{CLUB}/admins/<id>")
@allow(GUESTS + OPERATORS)
@raises(*_RULING, errors.LAST_ADMIN)
@transactional
@blp.response(204)
def demote_admin(code: str, id: str) -> None:
    """Step down, or demote somebody who became an admin after you."""
    club = as_ruling_admin(code)
    admins.demote(get_db(), club, member_of(club, id))


@blp.put(f"{CLUB}/mutes/<id>")
@allow(GUESTS)
@raises(*_RULING)
@transactional
@blp.response(204)
def mute_in_club(code: str, id: str) -> None:
    """Stop somebody from chatting and changing their name here. They still read and play."""
    club = as_ruling_admin(code)
    order.set_muted(get_db(), club, member_of(club, id), True)


@blp.delete(f"{CLUB}/mutes/<id>")
@allow(GUESTS)
@raises(*ADMINS_ONLY, errors.UNKNOWN_MEMBER)
@transactional
@blp.response(204)
def unmute_in_club(code: str, id: str) -> None:
    """Let somebody chat again."""
    club = as_ruling_admin(code)
    order.set_muted(get_db(), club, member_of(club, id), False)


@blp.put(f"{CLUB}/bans/<id>")
@allow(GUESTS)
@raises(*_RULING)
@transactional
@blp.response(204)
def ban_from_club(code: str, id: str) -> None:
    """Remove somebody and keep them out. Renew the invitation too, or they could come as a new guest."""
    club = as_ruling_admin(code)
    order.ban(get_db(), club, member_of(club, id))


@blp.delete(f"{CLUB}/bans/<id>")
@allow(GUESTS)
@raises(*ADMINS_ONLY, errors.UNKNOWN_MEMBER)
@transactional
@blp.response(204)
def lift_club_ban(code: str, id: str) -> None:
    """Let somebody join again."""
    club = as_ruling_admin(code)
    order.lift_ban(get_db(), club, member_of(club, id))
