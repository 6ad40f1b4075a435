"""A room as its members, its spectators and people about to join see it."""

import hashlib
from dataclasses import asdict
from typing import cast

from rtff_lobby import links, progress
from rtff_lobby.competitions.fixtures import Fixture
from rtff_lobby.model import Game, MatchSummary, Room
from rtff_lobby.schemas import replies
from rtff_lobby.store import members, news, rooms
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.problems import NOT_HOST, Problem
from rtff_shared.tokens import Caller


def render(db: Db, code: str, caller: Caller, since: int | None = None) -> replies.RoomView:
    """Who is in a room, its chat, its games and its competition."""
    room = rooms.read(db, code)
    room.require_access(caller)
    refusal = room.why_not_start(room.next_match)
    if refusal is None and caller.id != room.host:
        refusal = NOT_HOST("Waiting for the host to start.")
    has_competition = room.format != "single" and room.status in ("playing", "finished")
    sees_bans = room.removed and (caller.id == room.host or caller.role == "operator")
    banned = members.barred(db, code) if sees_bans else {}
    return {
        "seq": room.seq,
        "code": room.code,
        "kind": room.kind,
        "format": room.format,
        "status": room.status,
        "you": caller.id or None,
        "host": room.host,
        "absent_host": room.absent_host,
        "spectators": room.spectator_access,
        "muted": room.muted,
        "banned": [{"id": guest, "name": name} for guest, name in banned.items()],
        "seats": room.seats,
        "members": [
            {"id": each.id, "name": each.name, "bot": each.bot, "present": each.present}
            for each in room.members
        ],
        "options": _options(room),
        "house_rules": room.house_rules,
        "match": match_if_any(room.current_match),
        "matches": [_match(match) for match in room.matches],
        "star_draft": room.star_draft,
        "games": [_game(room, game) for game in _begun(room)],
        "next_game": _next_game(room) if room.is_between_games else None,
        "competition": _competition(room) if has_competition else None,
        "champions": room.champions,
        "can_start": refusal is None,
        "why_not": _why_not(refusal),
        "can_rematch": room.status == "finished" and bool(caller.id),
        "rematch": room.rematch,
        "round": room.round,
        "news": news.LOG.between(db, code, since, room.seq, caller.id, room.shows_chat_to(caller)),
    }


def preview(room: Room, caller: Caller, origin: str) -> replies.RoomPreview:
    refusal = room.why_not_join(caller.id)
    can_watch = room.why_not_watch(caller.id) is None
    return {
        **_summary(room),
        "host": room.names.get(room.host or ""),
        "seats": room.seats,
        "house_rules": room.house_rules,
        "you": caller.id if room.is_here(caller.id) else None,
        "can_join": refusal is None,
        "can_watch": can_watch,
        "why_not": _why_not(refusal),
        "join_url": links.join_url(origin, room.code),
        "winners": [room.names[each] for each in room.champions] if can_watch else [],
        "rematch": room.rematch if can_watch else None,
    }


def listed(room: Room, guest: str) -> replies.MyRoom:
    game = next((game for game in reversed(_begun(room)) if guest in game.managers), None)
    place, total = _standing(room, guest) if room.games else (None, None)
    return {
        **_summary(room),
        "created_at": iso(room.created_at),
        "host": guest == room.host,
        "left": not room.is_here(guest),
        "game": {"code": game.code, "kind": room.description.game_kind, "status": game.status}
        if game
        else None,
        "place": place,
        "total": total,
        "champion": guest in room.champions,
    }


def _standing(room: Room, guest: str) -> tuple[int | None, float | None]:
    if room.format == "single":
        standings = {each.manager: (each.place, each.total) for each in room.games[0].results}
    else:
        table = progress.competition_of(room).table or []
        standings = {row.manager: (row.place, row.points) for row in table if row.played}
    return standings.get(guest, (None, None))


def _summary(room: Room) -> replies.RoomSummary:
    return {
        "code": room.code,
        "kind": room.kind,
        "format": room.format,
        "status": room.status,
        "match": match_if_any(room.current_match),
        "managers": len(room.members),
    }


def _options(room: Room) -> replies.RoomOptions:
    common = {"pick_seconds": room.pick_seconds, "legs": room.legs, "best_of": room.best_of}
    return cast(replies.RoomOptions, common | room.options)


def _why_not(refusal: Problem | None) -> replies.WhyNot | None:
    if refusal is None:
        return None
    return {"code": refusal.kind.code, "reason": refusal.sentence}


def _match(match: MatchSummary) -> replies.RoomMatch:
    return {
        "id": match.id,
        "home": match.home,
        "away": match.away,
        "kickoff": match.kickoff,
        "competition": match.competition,
        "status": match.status,
        "has_line_ups": match.has_line_ups,
        "replay": match.private and not match.maker,
        "own": match.maker is not None,
        "speed": match.speed,
        "coverage": match.coverage,
    }


def match_if_any(match: MatchSummary | None) -> replies.RoomMatch | None:
    return None if match is None else _match(match)


def _begun(room: Room) -> list[Game]:
    """A waiting game is left out, since no other service knows its code yet."""
    return [game for game in room.games if game.status != "waiting"]


def _game(room: Room, game: Game) -> replies.RoomGame:
    return {
        "code": game.code,
        "number": game.number,
        "kind": room.description.game_kind,
        "round": game.round,
        "match_id": game.match_id,
        "managers": game.managers,
        "status": game.status,
        "results": [
            {"manager": each.manager, "total": each.total, "place": each.place} for each in game.results
        ],
    }


def _next_game(room: Room) -> replies.NextGame:
    return {
        "number": len(room.games) + 1,
        "round": progress.next_round(room),
        "match": match_if_any(room.next_match),
    }


def _competition(room: Room) -> replies.RoomCompetition:
    competition = progress.competition_of(room)
    games = progress.counting_games(room)
    table = competition.table
    return {
        "rounds": [
            {
                "number": number,
                "name": each.name,
                "fixtures": [
                    _fixture(fixture, progress.game_of(room, games, number, fixture.slot))
                    for fixture in each.fixtures
                ],
            }
            for number, each in enumerate(competition.rounds, 1)
        ],
        "table": None if table is None else [cast(replies.TableRow, asdict(row)) for row in table],
        "seed_hash": hashlib.sha256(room.seed.encode()).hexdigest(),
        "seed": room.seed if room.status == "finished" else None,
    }


def _fixture(fixture: Fixture, game: Game | None) -> replies.CompetitionFixture:
    game = None if fixture.bye else game
    begun = game if game and game.status != "waiting" else None
    outcome = fixture.outcome
    return {
        "home": fixture.home,
        "away": fixture.away,
        "status": _fixture_status(fixture, has_begun=begun is not None),
        "game": begun.code if begun else None,
        "starts_at": iso(game.starts_at) if game else None,
        "score": outcome.score if outcome else None,
        "shoot_out": outcome.tie_break_score if outcome else None,
        "winner": fixture.winner,
        "decided_by": outcome.decided_by if outcome else None,
    }


def _fixture_status(fixture: Fixture, has_begun: bool) -> replies.FixtureStatus:
    if fixture.bye:
        return "bye"
    if fixture.is_settled:
        return "finished" if fixture.needed else "not_needed"
    return "playing" if has_begun else "waiting"
