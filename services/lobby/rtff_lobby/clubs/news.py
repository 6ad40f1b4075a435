"""What has happened in a club. Writing here is what raises its seq and wakes its streams."""

from rtff_lobby.clubs import store
from rtff_lobby.clubs.model import Club
from rtff_lobby.clubs.replies import ClubNews, ClubNewsKind
from rtff_lobby.store.news_log import NewsLog
from rtff_shared.database import Db, changed
from rtff_shared.tokens import Caller

TOPIC = "club"
LOG = NewsLog[ClubNews]("club_news", "club", "clubs", "id")


def announce(db: Db, club: int, kind: ClubNewsKind, text: str, **about: str | int) -> ClubNews:
    item = LOG.append(db, club, kind, text, about)
    changed(db, TOPIC, *store.codes_of(db, club))
    return item


def touch(db: Db, club: int) -> None:
    """For a change that is not worth telling of."""
    LOG.raise_seq(db, club)
    changed(db, TOPIC, *store.codes_of(db, club))


def between(db: Db, club: Club, reader: Caller, since: int | None) -> list[ClubNews]:
    return LOG.between(db, club.id, since, club.seq, reader.id, club.shows_chat_to(reader))
