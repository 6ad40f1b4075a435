"""What clubs hold of a guest."""

from rtff_lobby.clubs import members, membership, news, store
from rtff_lobby.clubs.model import Member
from rtff_shared.database import Db
from rtff_shared.personal_data import former_name, rows, without_name

# No club's code: somebody who has left must not learn its new invitation here.
_MEMBERSHIPS = """
    SELECT clubs.name AS club, club_members.name, admin, present, muted, banned, joined_at, seen_at
    FROM club_members JOIN clubs ON id = club WHERE guest = %(guest)s ORDER BY arrival
"""
_NEWS = """
    SELECT name AS club, time, kind, text FROM club_news JOIN clubs ON id = club
    WHERE about ->> 'member' = %(guest)s ORDER BY time, club_news.seq
"""
_OWN = "club = %(club)s AND about ->> 'member' = %(guest)s"
_EARLIER_NAMES = f"""
    SELECT about ->> 'name' FROM club_news WHERE {_OWN}
    UNION SELECT about ->> 'was' FROM club_news WHERE {_OWN}
"""
_TOLD_OF_SEVERAL = "SELECT seq, text FROM club_news WHERE club = %(club)s AND NOT about ? 'member'"
_RETELL = "UPDATE club_news SET text = %s WHERE club = %s AND seq = %s"


def export(db: Db, guest: str) -> dict[str, object]:
    return {"memberships": rows(db, _MEMBERSHIPS, guest), "chat_and_news": rows(db, _NEWS, guest)}


def forget(db: Db, guest: str) -> None:
    for (id,) in db.execute(
        "SELECT club FROM club_members WHERE guest = %s ORDER BY club", (guest,)
    ).fetchall():
        member = store.lock_by_id(db, id, guest).you
        if member and (member.present or member.name != former_name(guest)):
            _forget_member(db, id, member)


def _forget_member(db: Db, club: int, member: Member) -> None:
    """Others' chat is theirs, and stays as they wrote it."""
    former, terms = former_name(member.id), {"club": club, "guest": member.id}
    others = [name for id, name in members.names(db, club).items() if id != member.id]
    used = {member.name, *(name for (name,) in db.execute(_EARLIER_NAMES, terms) if name)}
    db.execute(f"DELETE FROM club_news WHERE {_OWN}", terms)
    for seq, text in db.execute(_TOLD_OF_SEVERAL, terms).fetchall():
        retold = text
        for name in sorted(used, key=len, reverse=True):
            if name in retold:
                retold = without_name(retold, name, former, others)
        if retold != text:
            db.execute(_RETELL, (retold, club, seq))
    # The id as its look, since anybody could have chosen the former name as their own.
    members.update(db, club, member.id, name=former, shape=member.id, folded=member.id)
    if member.present and (renamed := members.find(db, club, member.id)):
        membership.leave(db, club, renamed)
    else:
        news.touch(db, club)
