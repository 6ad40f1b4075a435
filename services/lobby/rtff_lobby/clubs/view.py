"""A club as its members, its spectators and people about to join see it."""

from rtff_lobby.clubs import news, replies, store
from rtff_lobby.clubs.model import Member
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.tokens import Caller


def render(db: Db, code: str, caller: Caller, since: int | None = None) -> replies.ClubView:
    club = store.read(db, code, caller.id)
    club.require_watcher(caller)
    return {
        "seq": club.seq,
        "code": club.code,
        "name": club.name,
        "size": club.size,
        "you": member(club.you) if club.you else None,
        "house_rules": club.house_rules,
        "news": news.between(db, club.id, since, club.seq),
    }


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
