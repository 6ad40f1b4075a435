"""What is said in a club."""

from flask_smorest import Blueprint

from rtff_lobby.api.chat import MESSAGES
from rtff_lobby.clubs import errors, news, order, replies
from rtff_lobby.clubs.access import ADMINS_ONLY, CLUB, MEMBERS_ONLY, WATCHERS_ONLY, as_member, as_watcher
from rtff_lobby.errors import MUTED, UNKNOWN_MESSAGE
from rtff_lobby.moderation.reports import Said, file_report
from rtff_lobby.moderation.schemas import ReportBody, message_number
from rtff_lobby.schemas.bodies import MessageBody, RoomPageQuery
from rtff_lobby.store.news_log import LATEST
from rtff_shared.http.auth import GUESTS, WATCHERS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.writes import transactional

blp = Blueprint("Club chat", __name__)


@blp.get(f"{CLUB}/news")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY)
@blp.arguments(RoomPageQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_club_news(code: str, cursor: str = "") -> Page[replies.ClubNews]:
    """List the club's chat and news, newest first. Any item's `seq` serves as a `cursor`."""
    club, caller = as_watcher(code), get_caller()
    until = int(cursor) - 1 if cursor else club.seq
    items = news.LOG.between(get_db(), club.id, None, until, caller.id, club.shows_chat_to(caller))
    return Page(items[::-1], str(items[0]["seq"]) if len(items) == LATEST else None)


@blp.post(f"{CLUB}/messages")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, MUTED)
@blp.arguments(MessageBody, as_kwargs=True)
@transactional
@blp.response(201)
def send_club_message(code: str, text: str) -> replies.ClubNews:
    """Say something to the club."""
    club = as_member(code)
    member = club.require_voice()
    MESSAGES.spend(member.id)
    return news.announce(get_db(), club.id, "chat", text, member=member.id, name=member.name)


@blp.delete(f"{CLUB}/messages/<number>")
@allow(GUESTS)
@raises(*ADMINS_ONLY, UNKNOWN_MESSAGE)
@transactional
@blp.response(204)
def delete_club_message(code: str, number: str) -> None:
    """Delete your own message, or as an admin anybody's. `number` is its `seq`."""
    db, club = get_db(), as_member(code)
    item, you = news.LOG.find(db, club.id, message_number(number)), club.require_member()
    if item is None or item["kind"] != "chat":
        raise UNKNOWN_MESSAGE()
    if item["member"] != you.id and not you.admin:
        raise errors.NOT_ADMIN("Only an admin may delete somebody else's message.")
    order.delete_message(db, code, item["seq"])


@blp.post(f"{CLUB}/messages/<number>/reports")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY, UNKNOWN_MESSAGE)
@blp.arguments(ReportBody, as_kwargs=True)
@transactional
@blp.response(204)
def report_club_message(code: str, number: str, reason: str | None = None) -> None:
    """Report a message to the operator, or any other item of `news` that names a `member`."""
    club = as_watcher(code)
    item = news.LOG.find(get_db(), club.id, message_number(number))
    is_hidden = item and item["kind"] == "chat" and not club.shows_chat_to(get_caller())
    if item is None or is_hidden or "member" not in item:
        raise UNKNOWN_MESSAGE()
    file_report(Said("club", club.code, item["seq"], item["member"], item["name"], item["text"]), reason)
