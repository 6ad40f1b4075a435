"""When a room's people are notified, and in what words. Each costs one query if none of them subscribes."""

from collections.abc import Sequence
from datetime import UTC, datetime

from rtff_lobby.model import MatchSummary, Room
from rtff_lobby.reminders import queue, round_occasions, subscriptions
from rtff_lobby.reminders.kinds import KINDS, SPOILERS, KindName
from rtff_lobby.reminders.queue import Reminder
from rtff_lobby.reminders.wording import placing
from rtff_lobby.store import games, rooms
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.inbox import Handlers
from rtff_shared.messages.reminders import CardPlayedOnRival, CardsDealt, RemindersWanted, TurnChanged

_WAITING_FOR_MATCH = """
    SELECT DISTINCT ON (members.id) members.id AS guest, code, host FROM room_matches
    JOIN rooms ON code = room_matches.room JOIN members ON members.room = code
    WHERE match_id = %s AND status IN ('open', 'playing') AND present
      AND members.id IN (SELECT guest FROM push_subscriptions)
    ORDER BY members.id, number DESC
"""
_UNDER_WAY = """
    SELECT games.code, games.status = 'drafting' AS is_drafting, true AS is_on_match
    FROM members JOIN games USING (room)
    WHERE id = %(guest)s AND present AND id = ANY(managers) AND match_id IS NOT NULL
      AND status IN ('drafting', 'playing')
    UNION ALL
    SELECT code, true, false FROM members JOIN rooms ON code = room
    WHERE id = %(guest)s AND present AND star_draft = 'open'
"""


def subscribed(db: Db, guest: str) -> None:
    """The games that they are already in must report from here on."""
    for code, is_drafting, is_on_match in db.execute(_UNDER_WAY, {"guest": guest}).fetchall():
        _ask_for_reports(db, code, is_drafting=is_drafting, is_on_match=is_on_match)


def line_ups_in(db: Db, match: MatchSummary) -> None:
    if match.is_over:
        return
    round_occasions.line_ups_in(db, match)
    queue.add(
        db,
        (
            Reminder(
                guest=guest,
                kind="line_ups",
                about=match.id,
                title=match.title,
                body="The line-ups are in." + (" You can start the draft." if guest == host else ""),
                path=f"/j/{code}",
                room=code,
            )
            for guest, code, host in db.execute(_WAITING_FOR_MATCH, (match.id,)).fetchall()
        ),
    )


def draft_begun(db: Db, room: Room, code: str, managers: Sequence[str], match: MatchSummary | None) -> None:
    """Of a game on `match`, or else of a star draft. The host has just tapped for it, and is not told."""
    if not (guests := subscriptions.among(db, managers)):
        return
    _ask_for_reports(db, code, is_drafting=True, is_on_match=match is not None)
    if room.round:
        round_occasions.draft_begun(db, room.round.id, guests)
        return
    queue.withdraw(db, room.code, "line_ups")
    title = match.title if match else room.description.title
    others = [guest for guest in guests if guest != room.host]
    _tell(db, room, others, "draft", code, title, "The draft is starting.")


def game_finished(db: Db, room: Room, code: str) -> None:
    """`room` has the game's result. A correction is told only to those whose place or total it changes."""
    game = room.game(code)
    if not (game.match_id and game.results and (guests := subscriptions.among(db, game.managers))):
        return
    for kind in SPOILERS:
        queue.withdraw(db, room.code, kind)
    if room.round:
        return
    places = [each.place for each in game.results]
    for each in game.results:
        if each.manager in guests:
            body = placing(each.place, places, each.total, is_correction=game.reopenings > 0)
            about = f"{code}/{each.place}/{each.total}"
            _tell(db, room, [each.manager], "result", about, _title(room, code), body)


def crowned(db: Db, room: Room, champions: Sequence[str]) -> None:
    """A table's fixtures are played in front of their managers, so only the end of them all is news."""
    if room.is_on_real_match or room.round or not champions:
        return
    names = " and ".join(room.names[each] for each in champions[:3])
    for guest in subscriptions.among(db, list(room.names)):
        body = f"It is over. {'You' if guest in champions else names} won."
        _tell(db, room, [guest], "result", room.code, room.description.title, body)


def _turn_changed(db: Db, turn: TurnChanged) -> None:
    about = f"{turn.code}/{turn.pick:03}"
    queue.withdraw(db, turn.room, "your_pick", up_to=about)
    if turn.manager and subscriptions.among(db, [turn.manager]):
        room, deadline = rooms.read(db, turn.room), datetime.fromtimestamp(turn.deadline, UTC)
        _tell(
            db,
            room,
            [turn.manager],
            "your_pick",
            about,
            _title(room, turn.code),
            "It is your pick.",
            deadline,
        )


def _cards_dealt(db: Db, dealt: CardsDealt) -> None:
    if room := _room_in_play(db, dealt.code):
        managers, title = room.game(dealt.code).managers, _title(room, dealt.code)
        body, until = "The second deal: you have new cards.", _stale_at("second_deal", dealt.happened_at)
        _tell(db, room, managers, "second_deal", dealt.code, title, body, until)


def _card_played(db: Db, played: CardPlayedOnRival) -> None:
    if subscriptions.among(db, [played.rival]) and (room := _room_in_play(db, played.code)):
        body = f"{room.names[played.player]} played {played.card_name} on {played.footballer_name}."
        about, until = f"{played.code}/{played.seq}", _stale_at("card_on_you", played.happened_at)
        _tell(db, room, [played.rival], "card_on_you", about, _title(room, played.code), body, until)


def _ask_for_reports(db: Db, code: str, *, is_drafting: bool, is_on_match: bool) -> None:
    services = {"draft": is_drafting, "scoring": is_on_match}
    outbox.send(db, RemindersWanted(code), to=[name for name, is_needed in services.items() if is_needed])


def _tell(
    db: Db,
    room: Room,
    guests: Sequence[str],
    kind: KindName,
    about: str,
    title: str,
    body: str,
    expires_at: datetime | None = None,
) -> None:
    path = f"/j/{room.code}"
    queue.add(
        db, (Reminder(guest, kind, about, title, body, path, room.code, expires_at) for guest in guests)
    )


def _room_in_play(db: Db, code: str) -> Room | None:
    room_code = games.room_of(db, code)
    room = rooms.read(db, room_code) if room_code else None
    return room if room and not room.game(code).is_over else None


def _title(room: Room, code: str) -> str:
    match_id = next((game.match_id for game in room.games if game.code == code), None)
    return next((each.title for each in room.matches if each.id == match_id), room.description.title)


def _stale_at(kind: KindName, happened_at: float) -> datetime:
    return datetime.fromtimestamp(happened_at, UTC) + KINDS[kind].lifetime


HANDLERS: Handlers = {TurnChanged: _turn_changed, CardsDealt: _cards_dealt, CardPlayedOnRival: _card_played}
