"""The streams of a club's own view."""

from rtff_lobby.clubs import news, view
from rtff_lobby.clubs.crowd import CrowdSource, ViewFor
from rtff_lobby.clubs.model import Club
from rtff_lobby.clubs.replies import ClubNews, ClubView
from rtff_lobby.moderation import mutes
from rtff_shared.database import Db
from rtff_shared.tokens import Caller


class ClubSource(CrowdSource):
    def __init__(self) -> None:
        super().__init__(news.TOPIC, view.render)

    def read_for_all(self, db: Db, club: Club, key: str, since: int) -> ViewFor:
        items = news.LOG.between(db, club.id, since, club.seq)
        muted = mutes.against(db, {item["member"] for item in items if item["kind"] == "chat"})

        def is_for(reader: Caller, item: ClubNews) -> bool:
            if item["kind"] != "chat":
                return True
            return club.shows_chat_to(reader) and (reader.id, item["member"]) not in muted

        def view_for(theirs: Club, reader: Caller, had: int) -> ClubView:
            return view.with_news(
                theirs, [item for item in items if item["seq"] > had and is_for(reader, item)]
            )

        return view_for
