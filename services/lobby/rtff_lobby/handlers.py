"""What the lobby does with each message."""

from rtff_lobby import playing
from rtff_lobby.model import Game, MatchSummary, Result, Room
from rtff_lobby.reminders import occasions
from rtff_lobby.rounds import line_ups, starting
from rtff_lobby.rounds.results import note_table
from rtff_lobby.rounds.teams import TIMER as FOLLOWED_TEAMS
from rtff_lobby.schemas.replies import NewsKind
from rtff_lobby.store import games, matches, news, rooms, sightings
from rtff_shared import stored_descriptions
from rtff_shared.database import Db, wake
from rtff_shared.inbox import Handlers
from rtff_shared.messages.descriptions import GamesDescribed
from rtff_shared.messages.games import DraftLocked, GameFinished, GameReopened
from rtff_shared.messages.matches import MatchStatus, MatchUpdated
from rtff_shared.messages.presence import DraftPauseChanged
from rtff_shared.messages.tables import FixtureFinished, FixtureStarted, StarsDrafted

_STATUS_NEWS: dict[MatchStatus, tuple[NewsKind, str]] = {
    "scheduled": ("match_rescheduled", "is back on"),
    "postponed": ("match_postponed", "has been postponed"),
    "live": ("match_live", "has kicked off"),
    "suspended": ("match_suspended", "has been suspended"),
    "finished": ("match_finished", "has finished"),
    "abandoned": ("match_abandoned", "has been abandoned"),
}


def update_match(db: Db, update: MatchUpdated) -> None:
    sheet = update.sheet
    match = MatchSummary(
        id=sheet.id,
        home=sheet.home.name,
        away=sheet.away.name,
        kickoff=sheet.kickoff,
        competition=sheet.competition,
        status=update.status,
        has_line_ups=sheet.has_line_ups,
        starters=sum(each.starter for each in sheet.footballers),
        private=update.private,
        speed=update.speed,
        coverage=update.coverage,
        maker=update.maker,
    )
    before = matches.lock(db, match.id)
    if not matches.save(db, match, update.version):
        return
    line_ups.save(db, sheet)
    if before != match and match.status == "scheduled" and not match.private:
        wake(db, FOLLOWED_TEAMS)
    if before is not None and before != match:
        for kind, text in _match_news(before, match) or [(None, "")]:
            news.announce_to_followers(db, match.id, kind, text)
        if match.has_line_ups and not before.has_line_ups:
            occasions.line_ups_in(db, match)
        if match.coverage and not before.coverage:
            matches.report_earlier_choices(db, match.id)
        starting.note_match(db, match.id)


def lock_draft(db: Db, locked: DraftLocked) -> None:
    if found := _locked_game(db, locked.code):
        room, game = found
        if game.status == "drafting":
            games.set_status(db, game.code, "playing")
            news.touch(db, room.code)
            note_table(db, room)


def reopen_game(db: Db, told: GameReopened | GameFinished) -> None:
    if told.reopenings and (found := _locked_game(db, told.code)) and found[1].reopenings < told.reopenings:
        playing.reopen_game(db, *found, told.reopenings)
        note_table(db, found[0])


def finish_game(db: Db, finished: GameFinished) -> None:
    # A corrected result may overtake the news of the reopening, and the result before it.
    reopen_game(db, finished)
    if (found := _locked_game(db, finished.code)) and found[1].reopenings == finished.reopenings:
        results = [Result(each.manager, each.total, each.place, each.tie_break) for each in finished.results]
        playing.finish_game(db, *found, results)
        note_table(db, found[0])


def lock_star_draft(db: Db, drafted: StarsDrafted) -> None:
    room = rooms.lock(db, drafted.room)
    if room.star_draft == "open":
        rooms.update(db, room.code, star_draft="locked")
        if room.status != "closed":
            playing.schedule_fixtures(db, room, wait=0)
        news.touch(db, room.code)
        note_table(db, room)


def start_fixture(db: Db, started: FixtureStarted) -> None:
    if found := _locked_game(db, started.code):
        room, game = found
        if game.status == "waiting":
            games.set_status(db, game.code, "playing")
            text = " v ".join(room.names[side] for side in game.managers) + " has begun."
            news.announce(db, room.code, "game_started", text, game=game.code)


def finish_fixture(db: Db, finished: FixtureFinished) -> None:
    if found := _locked_game(db, finished.code):
        room, game = found
        tie_break = finished.shoot_out or {}
        results = [
            Result(
                side, finished.goals[side], 1 if finished.winner in (side, None) else 2, tie_break.get(side)
            )
            for side in game.managers
        ]
        playing.finish_game(db, room, game, results)
        note_table(db, room)


def _locked_game(db: Db, code: str) -> tuple[Room, Game] | None:
    """None for a game whose room has been forgotten."""
    room_code = games.room_of(db, code)
    if room_code is None:
        return None
    room = rooms.lock(db, room_code)
    return room, room.game(code)


def _match_news(before: MatchSummary, match: MatchSummary) -> list[tuple[NewsKind | None, str]]:
    told: list[tuple[NewsKind | None, str]] = []
    if match.has_line_ups and not before.has_line_ups:
        told.append(("line_ups", f"The line-ups for {match.title} are in."))
    if (before.status, match.status) == ("suspended", "live"):
        told.append(("match_resumed", f"{match.title} has resumed."))
    elif before.status == "finished" and not match.is_over:
        told.append(("match_reopened", f"{match.title} has been reopened."))
    elif before.status != match.status:
        kind, words = _STATUS_NEWS[match.status]
        told.append((kind, f"{match.title} {words}."))
    elif before.kickoff != match.kickoff and match.status == "scheduled":
        told.append(("match_rescheduled", f"{match.title} has a new kick-off time."))
    return told


HANDLERS: Handlers = {
    GamesDescribed: stored_descriptions.save,
    MatchUpdated: update_match,
    DraftLocked: lock_draft,
    DraftPauseChanged: sightings.note_pause,
    GameFinished: finish_game,
    GameReopened: reopen_game,
    StarsDrafted: lock_star_draft,
    FixtureStarted: start_fixture,
    FixtureFinished: finish_fixture,
}
