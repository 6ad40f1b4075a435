"""What is said in a room, and who may say and read it."""

from flask_smorest import Blueprint

from rtff_lobby import errors, order, seating, view
from rtff_lobby.api.access import HOST_ONLY, MEMBERS_ONLY, ROOM, as_host, attended, tell_scorers
from rtff_lobby.model import Room, SpectatorAccess
from rtff_lobby.moderation.reports import Said, file_report
from rtff_lobby.moderation.schemas import ReportBody, message_number
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import guests, news, rooms
from rtff_lobby.store.news_log import SAID
from rtff_shared.http.auth import GUESTS, WATCHERS, allow, get_caller
from rtff_shared.http.codes import refuse_if_guessing
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.writes import transactional
from rtff_shared.problems import NOT_HOST

MESSAGES = Limit("messages", burst=15, per_minute=30)
REACTIONS = Limit("reactions", burst=30, per_minute=90)
# Each of these tells the whole room.
RULINGS = Limit("mutes, bans and changes for spectators", burst=60, per_minute=20)
_SPEAKING = (*MEMBERS_ONLY, errors.MUTED, errors.NAME_TAKEN, errors.ROOM_CLOSED)
_RULING = (*HOST_ONLY, errors.UNKNOWN_MEMBER, errors.CANNOT_MODERATE)

blp = Blueprint("Chat", __name__)


@blp.post(f"{ROOM}/messages")
@allow(GUESTS)
@raises(*_SPEAKING)
@blp.arguments(bodies.MessageBody, as_kwargs=True)
@transactional
@blp.response(201)
def send_message(code: str, text: str) -> replies.RoomNews:
    """Say something to the room, before, during or after its games.

    Where spectators may chat, so may a guest who has no seat.
    """
    return _say(code, "chat", text, MESSAGES)


@blp.post(f"{ROOM}/reactions")
@allow(GUESTS)
@raises(*_SPEAKING)
@blp.arguments(bodies.ReactionBody, as_kwargs=True)
@transactional
@blp.response(201)
def send_reaction(code: str, emoji: str) -> replies.RoomNews:
    """React with one emoji."""
    return _say(code, "reaction", emoji, REACTIONS)


@blp.delete(f"{ROOM}/messages/<number>")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.UNKNOWN_MESSAGE)
@transactional
@blp.response(204)
def delete_message(code: str, number: str) -> None:
    """Delete your own message or reaction, or as host anybody's. `number` is its `seq`."""
    db, guest = get_db(), get_caller().id
    room = _as_speaker(code)
    item = news.LOG.find(db, code, message_number(number))
    if item is None or item["kind"] not in SAID:
        raise errors.UNKNOWN_MESSAGE()
    if guest not in (item["member"], room.host):
        raise NOT_HOST("Only the host may delete somebody else's message.")
    order.delete_message(db, code, item["seq"])


@blp.post(f"{ROOM}/messages/<number>/reports")
@allow(WATCHERS)
@raises(*MEMBERS_ONLY, errors.CLOSED_TO_SPECTATORS, errors.UNKNOWN_MESSAGE)
@blp.arguments(ReportBody, as_kwargs=True)
@transactional
@blp.response(204)
def report_message(code: str, number: str, reason: str | None = None) -> None:
    """Report a message to the operator, or any other item of `news` that names a `member`."""
    db, caller = get_db(), get_caller()
    room = _as_speaker(code) if caller.id else rooms.read(db, code)
    if not caller.id:
        room.require_access(caller)
    item = news.LOG.find(db, code, message_number(number))
    is_hidden = item and item["kind"] in SAID and not room.shows_chat_to(caller)
    if item is None or is_hidden or "member" not in item:
        raise errors.UNKNOWN_MESSAGE()
    file_report(Said("room", code, item["seq"], item["member"], item["name"], item["text"]), reason)


@blp.put(f"{ROOM}/mutes/<id>")
@allow(GUESTS)
@raises(*_RULING)
@transactional
@blp.response(204)
def mute_in_room(code: str, id: str) -> None:
    """Stop somebody from chatting, reacting and changing their name here. They still read and play."""
    order.set_muted(get_db(), _ruling(code), id, True)


@blp.delete(f"{ROOM}/mutes/<id>")
@allow(GUESTS)
@raises(*HOST_ONLY)
@transactional
@blp.response(204)
def unmute_in_room(code: str, id: str) -> None:
    """Let somebody chat again."""
    order.set_muted(get_db(), _ruling(code), id, False)


@blp.put(f"{ROOM}/bans/<id>")
@allow(GUESTS)
@raises(*_RULING)
@transactional
@blp.response(204)
def ban_from_room(code: str, id: str) -> None:
    """Ban a member, or a spectator who has spoken. It also closes the chat to spectators."""
    order.ban(get_db(), _ruling(code), id)
    tell_scorers(code)


@blp.delete(f"{ROOM}/bans/<id>")
@allow(GUESTS)
@raises(*HOST_ONLY)
@transactional
@blp.response(204)
def lift_room_ban(code: str, id: str) -> None:
    """Let somebody join again."""
    order.lift_ban(get_db(), _ruling(code), id)


@blp.put(f"{ROOM}/spectators")
@allow(GUESTS)
@raises(*HOST_ONLY)
@blp.arguments(bodies.SpectatorsBody, as_kwargs=True)
@transactional
@blp.response(200)
def set_spectator_access(code: str, access: SpectatorAccess) -> replies.RoomView:
    """Choose what spectators may do. `closed` ends their tokens and streams, in drafts and games too."""
    db = get_db()
    order.set_spectators(db, _ruling(code), access)
    return view.render(db, code, get_caller())


def _ruling(code: str) -> Room:
    room = as_host(code)
    RULINGS.spend(get_caller().id)
    return room


def _as_speaker(code: str) -> Room:
    """A member, or where the host allows it any guest who has the code."""
    room, guest = attended(code), get_caller().id
    if room.spectator_access == "chat" and guest not in room.removed and not room.is_here(guest):
        refuse_if_guessing()
    else:
        room.require_access(get_caller())
    return room


def _say(code: str, kind: replies.NewsKind, text: str, limit: Limit) -> replies.RoomNews:
    db, guest = get_db(), get_caller().id
    room = _as_speaker(code)
    room.require_voice(guest)
    limit.spend(guest)
    if member := room.member(guest):
        return news.announce(db, code, kind, text, member=guest, name=member.name)
    name = guests.name_of(db, guest)
    seating.require_distinct(room, guest, name)
    return news.announce(db, code, kind, text, member=guest, name=name, spectator=True)
