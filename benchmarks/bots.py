"""The server's RTFF bot against a manager who plays legal cards at random.

python -m benchmarks.bots [--games 500] [--no-subs]
"""

import json
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

import click
from msgspec.structs import replace

from rtff_feed_ingest.simulator import simulate
from rtff_scoring.engine.rtff import Game, Lock, Match, Play, Sub, bot_move, moves
from rtff_scoring.engine.rtff.bots import bot_view, choose
from rtff_scoring.games.rtff.timers import FIRST_THOUGHT_SECONDS, SECONDS_BETWEEN_THOUGHTS
from rtff_shared.match_log import Recording

SEATS = ("first", "second")
# Often enough that nearly every card is played; never a sub, which at random would only cost points.
CHANCE_OF_PLAYING = 0.2
STANDARD_ERRORS_TO_BE_CLEAR = 3


def random_play(game: Game, manager: str, dice: Random) -> Play | None:
    playable = [each for each in moves(game, manager).hand if each.playable]
    if not playable or dice.random() >= CHANCE_OF_PLAYING:
        return None
    option = dice.choice(playable)
    return Play(
        after=game.position,
        at=game.at,
        manager=manager,
        card=option.card,
        footballer=dice.choice(option.targets) if option.targets else None,
        call=dice.choice(option.calls) if option.calls else None,
    )


def bot_card(game: Game, manager: str) -> Play | Sub | None:
    """The bot's move when it is told that it may not sub."""
    view = bot_view(game, manager)
    choice = choose(replace(view, moves=replace(view.moves, sub=replace(view.moves.sub, playable=False))))
    return choice and choice.command(game, manager)


def play_both_ways(recording: Recording, seed: str, subs: bool) -> list[tuple[float, int]]:
    """The bot's lead, and how many cards its rival played, from each seat of one match, draft and deal."""
    dice = Random(seed)
    picks = dice.sample([each.id for each in recording.match.footballers if each.starter], 4)
    match = Match(recording.match)
    games = {(bot, rival): Game(match, SEATS, seed) for bot, rival in (SEATS, SEATS[::-1])}
    for game in games.values():
        game.apply(Lock(after=0, at=0, squads={SEATS[0]: tuple(picks[:2]), SEATS[1]: tuple(picks[2:])}))
    played, next_thought = dict.fromkeys(SEATS, 0), float(FIRST_THOUGHT_SECONDS)
    for event in recording.log:
        match.append(event)
        if match.at >= next_thought:
            next_thought = match.at + SECONDS_BETWEEN_THOUGHTS
            for (bot, rival), game in games.items():
                game.advance()
                if play := random_play(game, rival, dice):
                    assert game.apply(play) is None
                    played[rival] += 1
                if move := (bot_move if subs else bot_card)(game, bot):
                    assert game.apply(move) is None
    for game in games.values():
        game.advance()
    return [
        (game.totals()[bot] - game.totals()[rival], played[rival]) for (bot, rival), game in games.items()
    ]


def measure(games: int, subs: bool = True) -> dict[str, Any]:
    pairs = [play_both_ways(simulate(number), f"bots-{number}", subs) for number in range(games // 2)]
    leads = [lead for pair in pairs for lead, _ in pair]
    # The luck of the draft and the deal cancels within a pair.
    by_pair = [fmean(lead for lead, _ in pair) for pair in pairs]
    lead, error = fmean(by_pair), stdev(by_pair) / sqrt(len(by_pair))
    return {
        "games": len(leads),
        "subs": subs,
        "won": sum(each > 0 for each in leads),
        "drawn": leads.count(0),
        "lost": sum(each < 0 for each in leads),
        "pairs_ahead": round(fmean(each > 0 for each in by_pair), 3),
        "mean_lead": round(lead, 1),
        "standard_error": round(error, 1),
        "cards_a_game_by_the_random_manager": round(fmean(cards for pair in pairs for _, cards in pair), 1),
        "clearly_better": lead > STANDARD_ERRORS_TO_BE_CLEAR * error,
    }


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(4, 100_000), default=500, show_default=True)
@click.option("--subs/--no-subs", default=True, show_default=True, help="Whether the bot may sub.")
def main(games: int, subs: bool) -> None:
    figures = measure(games, subs)
    click.echo(json.dumps(figures, indent=2))
    raise SystemExit(0 if figures["clearly_better"] else 1)


if __name__ == "__main__":
    main()
