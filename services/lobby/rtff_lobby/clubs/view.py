"""A club as its members, its spectators and people about to join see it."""

from rtff_lobby import links
from rtff_lobby.clubs import members, news, replies, store
from rtff_lobby.clubs.model import Club, Member
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.tokens import Caller


def render(db: Db, code: str, caller: Caller, since: int | None = None) -> replies.ClubView:
    club = store.read(db, code, caller.id)
    club.require_watcher(caller)
    members.note_visit(db, club)
    return with_news(club, news.between(db, club, caller, since))


def with_news(club: Club, items: list[replies.ClubNews]) -> replies.ClubView:
    return {
        "seq": club.seq,
        "code": club.code,
        "name": club.name,
        "size": club.size,
        "you": member(club.you) if club.you else None,
        "house_rules": club.house_rules,
        "spectators": club.spectators,
        "can_step_up": club.can_step_up,
        "news": items,
    }


def preview(club: Club, code: str, origin: str) -> replies.ClubPreview:
    """For somebody who has come with `code`. An old one must not give the new one away."""
    if refusal := club.why_not_look(code):
        raise refusal
    refusal = club.why_not_join(code)
    return {
        "code": club.code,
        "name": club.name,
        "size": club.size,
        "you": club.you.id if club.you and club.has_you else None,
        "house_rules": club.house_rules,
        "can_join": refusal is None,
        "why_not": {"code": refusal.kind.code, "reason": refusal.sentence} if refusal else None,
        "can_watch": club.spectators != "closed",
        "join_url": links.club_url(origin, club.code),
    }


def listed(club: Club) -> replies.MyClub:
    return {"code": club.code, "name": club.name, "size": club.size, "admin": club.require_member().admin}


def member(each: Member) -> replies.ClubMember:
    return {
        "id": each.id,
        "name": each.name,
        "admin": each.admin,
        "present": each.present,
        "muted": each.muted,
        "banned": each.banned,
        "joined_at": iso(each.joined_at),
    }
