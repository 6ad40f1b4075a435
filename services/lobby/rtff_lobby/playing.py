"""Starts a room's games, and takes its competition on as they end. The caller holds the room's lock."""

from collections.abc import Sequence

from rtff_lobby import errors, progress
from rtff_lobby.model import Game, MatchSummary, Result, Room
from rtff_lobby.reminders import occasions
from rtff_lobby.schemas import game_settings
from rtff_lobby.store import games, matches, news, rooms
from rtff_shared import outbox, stored_descriptions
from rtff_shared.database import Db, wake
from rtff_shared.messages.games import GameOpened, InRound, Manager
from rtff_shared.messages.tables import FixtureOpened, TableOpened
from rtff_shared.runtime import Runtime

FIXTURE_TIMER = "fixtures"


def ack_key(room: str) -> str:
    return f"started/{room}"


def start(db: Db, room: Room, in_round: InRound | None = None) -> None:
    match = room.next_match
    if refusal := room.why_not_start(match):
        raise refusal
    if room.status != "open":
        raise errors.ALREADY_STARTED()
    # The game's rules may have moved on a version since the host chose these.
    game_settings.load(room.description, {**room.options, "house_rules": room.house_rules})
    version = room.description.rules_version
    rooms.update(db, room.code, status="playing", star_draft=None if match else "open", rules_version=version)
    if match:
        _open_game_on_match(db, room, match, in_round)
        return
    everybody = tuple(room.names)
    opened = TableOpened(
        room=room.code,
        managers=_managers(room, everybody),
        members=everybody,
        host=room.host or "",
        pick_seconds=room.pick_seconds,
        seed=room.seed,
        kind=room.kind,
        rules_version=version,
        round=in_round,
    )
    outbox.send(db, opened, ack_key=ack_key(room.code))
    news.announce(db, room.code, "started", "The star draft has begun.")
    occasions.draft_begun(db, room, room.code, everybody, None)


def start_next_game(db: Db, room: Room, number: int, chosen: MatchSummary | None) -> None:
    """The number keeps a second tap from starting a later round."""
    if not room.is_between_games or number != len(room.games) + 1:
        raise errors.NOT_NEXT_GAME(f"This room is not waiting to start game {number}.")
    match = chosen or room.next_match
    if match and any(game.match_id == match.id for game in room.games):
        raise errors.MATCH_TAKEN(f"This room has already played on {match.title}.")
    if refusal := room.why_not_start(match):
        raise refusal
    assert match is not None
    if all(match.id != each.id for each in room.matches):
        matches.attach(db, room.code, [match])
    _open_game_on_match(db, room, match)


def finish_game(db: Db, room: Room, game: Game, results: Sequence[Result]) -> None:
    """Without results the game is void, and in a competition its round is played again."""
    if game.is_over:
        return
    games.set_status(db, game.code, "finished" if results else "void")
    games.add_results(db, game.code, results)
    if results:
        news.announce(db, room.code, "game_finished", _result_text(room, game, results), game=game.code)
    else:
        news.announce(db, room.code, "game_void", "The game has ended without a result.", game=game.code)
    if room.status == "closed":
        return
    room = rooms.read(db, room.code)
    occasions.game_finished(db, room, game.code)
    champions = progress.champions_of(room)
    if champions is None:
        if not room.is_on_real_match:
            schedule_fixtures(db, room, room.break_seconds)
    elif (room.status, room.champions) != ("finished", champions):
        # A corrected result can decide a series while a later game is still being played.
        _crown(db, room, champions)


def reopen_game(db: Db, room: Room, game: Game, reopenings: int) -> None:
    """Withdraws the game's result, and any title, until the next full time."""
    games.note_reopenings(db, game.code, reopenings)
    if game.status == "void":
        return
    text = "The match has been reopened, so the result may change. Hands may have been seen."
    if progress.has_moved_on(room, game):
        text = (
            f"Round {game.round}'s match has been reopened. Its result stands, as the next round has begun."
        )
    elif game.status == "finished":
        games.withdraw_results(db, game.code)
        if room.status == "finished":
            rooms.update(db, room.code, status="playing", champions=[])
    news.announce(db, room.code, "game_reopened", text, game=game.code)


def schedule_fixtures(db: Db, room: Room, wait: float) -> None:
    """Every fixture whose two managers are free, so that matches run side by side."""
    scheduled = progress.counting_games(room)
    playable = progress.competition_of(room).playable()
    fresh = [each for each in playable if (each.round, each.slot) not in scheduled]
    for number, fixture in enumerate(fresh, len(room.games) + 1):
        games.add(
            db, room.code, number, fixture.round, fixture.sides, "waiting", slot=fixture.slot, wait=wait
        )
    wake(db, FIXTURE_TIMER)


def open_next_fixture(runtime: Runtime) -> float | None:
    """The timer that ends each break."""
    with runtime.database.transaction() as db:
        waiting = games.next_to_start(db)
        if waiting is None or not stored_descriptions.count_games(db):
            return None
        room_code, code, wait = waiting
        if wait > 0:
            return wait
        room = rooms.lock(db, room_code)
        if room.status != "closed" and not (game := room.game(code)).sent_to_scoring:
            games.mark_sent_to_scoring(db, code)
            outbox.send(db, _fixture_opened(room, game))
    return 0


def _open_game_on_match(db: Db, room: Room, match: MatchSummary, in_round: InRound | None = None) -> None:
    round_number = progress.next_round(room)
    playing = progress.still_in(room, round_number)
    number = len(room.games) + 1
    code = games.add(db, room.code, number, round_number, playing, "drafting", match_id=match.id)
    opened = GameOpened(
        code=code,
        room=room.code,
        match_id=match.id,
        managers=_managers(room, playing),
        members=tuple(room.names),
        host=room.host or "",
        pick_seconds=room.pick_seconds,
        kind=room.kind,
        rules_version=room.description.rules_version,
        house_rules=room.house_rules,
        options=room.options,
        round=in_round,
    )
    outbox.send(db, opened, ack_key=ack_key(room.code))
    text = f"The draft for {match.title} has begun."
    news.announce(db, room.code, "started" if number == 1 else "game_started", text, game=code)
    occasions.draft_begun(db, room, code, playing, match)


def _fixture_opened(room: Room, game: Game) -> FixtureOpened:
    home, away = game.managers
    return FixtureOpened(
        code=game.code,
        room=room.code,
        sides=(home, away),
        home=home if room.format == "round_robin" and room.legs == 2 else None,
        shoot_out=not room.allows_draws,
        members=tuple(room.names),
        options=room.options,
        label=progress.label(room, game),
        kind=room.kind,
    )


def _managers(room: Room, chosen: Sequence[str]) -> tuple[Manager, ...]:
    return tuple(Manager(each.id, each.name, each.bot) for each in room.members if each.id in chosen)


def _crown(db: Db, room: Room, champions: list[str]) -> None:
    rooms.update(db, room.code, status="finished", champions=champions)
    occasions.crowned(db, room, champions)
    if room.format != "single":
        title = "is the champion" if len(champions) == 1 else "share the title"
        news.announce(db, room.code, "champion", f"{_listed(room, champions)} {title}.")


def _result_text(room: Room, game: Game, results: Sequence[Result]) -> str:
    if game.match_id:
        winners = [each.manager for each in results if each.place == 1]
        verb = "wins" if len(winners) == 1 else "share first place"
        return f"Full time: {_listed(room, winners)} {verb}."
    home, away = results
    score = f"{room.names[home.manager]} {home.total:g}–{away.total:g} {room.names[away.manager]}"
    if home.tie_break is not None:
        score += f" ({home.tie_break:g}–{away.tie_break:g} {room.description.tie_break.words})"
    return f"Full time: {score}."


def _listed(room: Room, managers: Sequence[str]) -> str:
    *others, last = (room.names[each] for each in managers)
    return f"{', '.join(others)} and {last}" if others else last
