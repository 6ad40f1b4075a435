"""A room's part in a match that it scores itself. Feed-ingest keeps the match, and must know who is here."""

import secrets

from rtff_lobby import errors
from rtff_lobby.model import Room
from rtff_lobby.store import matches, news, rooms
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.messages.own_matches import OwnMatchRoomChanged, TakeoverRequested


def ack_key(room: str) -> str:
    return f"scorers/{room}"


def report(db: Db, code: str) -> bool:
    """Call it after any change to a locked room's people, host or matches. False if it is of no concern."""
    if not matches.has_had_own_match(db, code):
        return False
    room = rooms.read(db, code)
    match_ids = tuple(each.id for each in room.matches if each.maker and room.status != "closed")
    people = tuple((each.id, each.name) for each in room.people)
    outbox.send(db, OwnMatchRoomChanged(code, room.seq, match_ids, room.host, people), ack_key=ack_key(code))
    return True


def take_over(db: Db, room: Room, host: str) -> None:
    """Moves the game in play to a private copy of its match. Other rooms stay with the feed."""
    game = room.games[-1] if room.games and room.is_on_real_match else None
    match = room.current_match
    if game is None or match is None or game.status != "playing" or match.is_over:
        raise errors.CANNOT_TAKE_OVER("The room has no game in play whose draft has locked.")
    if match.maker:
        return
    if room.round:
        raise errors.CANNOT_TAKE_OVER("A round's tables share one board, and so must share one feed.")
    if match.private:
        raise errors.CANNOT_TAKE_OVER("A replay has no feed that could fail.")
    if match.coverage and match.coverage.state == "following":
        raise errors.CANNOT_TAKE_OVER("The match's feed is working.")
    copy_id = f"own-{secrets.token_hex(8)}"
    matches.replace_with_copy(db, room.code, game.code, match.id, copy_id, host)
    if match.coverage:
        matches.report_choice(db, room.code)
    outbox.send(db, TakeoverRequested(game.code, copy_id, host), ack_key=ack_key(room.code))
    text = f"{room.names[host]} has left the feed: the room scores the rest of {match.title} itself."
    news.announce(db, room.code, "scoring_taken_over", text, game=game.code, match_id=copy_id)
