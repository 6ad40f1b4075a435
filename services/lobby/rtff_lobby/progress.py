"""Where a room's competition stands, from its seed and its games' results."""

from functools import partial
from itertools import count

from rtff_lobby.competitions.fixtures import Competition, Judge, Outcome, draw_lots
from rtff_lobby.competitions.head_to_head import head_to_head
from rtff_lobby.competitions.knockout import knockout
from rtff_lobby.competitions.round_robin import round_robin
from rtff_lobby.model import Game, Room

Games = dict[tuple[int, int], Game]


def competition_of(room: Room) -> Competition:
    """For a room that has started, in any format but `single`."""
    draw = draw_lots(room.seed, "draw", room.names)
    judge: Judge = partial(_outcome, room, counting_games(room))
    league = room.description.league
    if room.format == "head_to_head":
        return head_to_head(draw, room.best_of, judge, league)
    if room.format == "round_robin":
        return round_robin(draw, room.legs, judge, league)
    return knockout(draw, judge)


def champions_of(room: Room) -> list[str] | None:
    """None while there is more to play. A single game that came to nothing ends with no champion."""
    if room.format != "single":
        return competition_of(room).champions or None
    game = room.games[0]
    return [result.manager for result in game.results if result.place == 1] if game.is_over else None


def next_round(room: Room) -> int:
    """Of a room on real matches. A void game leaves its round to be played again."""
    settled = {game.round for game in room.games if game.status == "finished"}
    return next(number for number in count(1) if number not in settled)


def has_moved_on(room: Room, game: Game) -> bool:
    """Whether a later game's managers were chosen by this one's result."""
    later = (each for each in room.games if each.round > game.round and each.status != "void")
    return room.format == "knockout" and any(later)


def still_in(room: Room, round_number: int) -> list[str]:
    """Who plays in a round's one game. Those with a bye do too, so that nobody sits out a match."""
    if room.format != "knockout":
        return list(room.names)
    fixtures = competition_of(room).rounds[round_number - 1].fixtures
    return [manager for manager in room.names if any(manager in each.sides for each in fixtures)]


def label(room: Room, game: Game) -> str:
    name = competition_of(room).rounds[game.round - 1].name
    return f"{name[:-1]} {game.slot + 1}" if name.endswith("-finals") else name


def counting_games(room: Room) -> Games:
    return {(game.round, game.slot): game for game in room.games if game.status != "void"}


def game_of(room: Room, games: Games, round_number: int, slot: int) -> Game | None:
    return games.get((round_number, 0 if room.is_on_real_match else slot))


def _outcome(room: Room, games: Games, round_number: int, slot: int, home: str, away: str) -> Outcome | None:
    game = game_of(room, games, round_number, slot)
    if game is None or game.status != "finished":
        return None
    results = {result.manager: result for result in game.results}
    score = results[home].total, results[away].total
    if score[0] != score[1]:
        return Outcome(score, home if score[0] > score[1] else away)
    if room.allows_draws:
        return Outcome(score, None)
    tie_break = results[home].tie_break or 0, results[away].tie_break or 0
    decided_by = room.description.tie_break.name
    if not room.is_on_real_match:
        # The game names the winner, since it may have settled even a level tie-break.
        return Outcome(score, home if results[home].place == 1 else away, decided_by, tie_break)
    if tie_break[0] == tie_break[1]:
        return Outcome(score, draw_lots(room.seed, f"round {round_number}", (home, away))[0], "draw_of_lots")
    return Outcome(score, home if tie_break[0] > tie_break[1] else away, decided_by)
