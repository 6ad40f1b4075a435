"""What the installed code makes of a game's inputs: a release when its files are written, then today's."""

import json

import msgspec
from click.testing import CliRunner

from rtff_cli.main import main
from rtff_scoring.engine import rtff
from rtff_scoring.engine.totally_football import referee, table
from rtff_scoring.engine.totally_football.decks import Decks
from rtff_scoring.engine.totally_football.match import Setup
from rtff_scoring.engine.totally_football.moves import Entry
from rtff_shared.match_log import Recording


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def audit(record):
    done = CliRunner().invoke(
        main, ["audit", "-", "--json"], input=json.dumps(record), catch_exceptions=False
    )
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def rtff_game(recording, managers, seed, commands):
    """By offered names alone."""
    recording, commands = msgspec.convert(recording, Recording), msgspec.convert(commands, list[rtff.Command])
    match = rtff.Match(recording.match, recording.log)
    game, news, turns = rtff.Game(match, managers, seed), [], []
    for command in commands:
        refusal = game.apply(command, news)
        hands = {each: [card.card for card in rtff.moves(game, each).hand] for each in managers}
        turns.append({"refused": refusal and refusal.code, "hands": hands})
    game.advance(news=news)
    return as_json(
        {
            "after_each_command": turns,
            "ledger": [each for each in news if isinstance(each, rtff.Line)],
            "notices": [each for each in news if isinstance(each, rtff.Notice)],
            "standings": game.standings(),
            "standings_without_news": rtff.fold(match, managers, seed, commands).standings(),
            "record": rtff.write_record(match, {each: each.upper() for each in managers}, seed, commands),
        }
    )


# Totally Football's engine offers no names, so the next two follow it when it changes.


def totally_football_news(setup, log):
    """Every duel's sums and all else that happened, but not the words that tell of it."""
    match, news = referee.start(msgspec.convert(setup, Setup)), []
    for entry in msgspec.convert(log, list[Entry]):
        match = referee.play(match, entry)
        news += as_json(match.news)
    return [{name: value for name, value in each.items() if name != "text"} for each in news]


def totally_football_table(seed, decks, managers, *rules):
    """The deal, and the chaos hands after each of enough matches to use the deck up.

    Release 0.1.0 takes no `rules`.
    """
    decks = msgspec.convert(decks, Decks)
    pile = table.new_pile(seed, decks, managers, *rules)
    hands = [pile.hands]
    for _ in range(8):
        for manager in managers[:2]:
            for card in pile.hands[manager][:3]:
                pile = table.spend(pile, manager, card.id)
        pile = table.top_up(pile, managers, *rules)
        hands.append(pile.hands)
    return as_json({"deal": table.deal(seed, decks, managers, *rules), "chaos_hands": hands})
