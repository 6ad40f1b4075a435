"""Seeded Totally Football matches between bots: do all end, keep every card, and meet the targets?

python -m benchmarks.balance [--matches 10000] [--no-traits] [--decks FOLDER] [--rules-version 1]
"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rtff_scoring.engine.totally_football import bot, referee, table, windows
from rtff_scoring.engine.totally_football.cards import Decks, Footballer
from rtff_scoring.engine.totally_football.decks import DeckError
from rtff_scoring.engine.totally_football.match import Manager, MatchState, Setup
from rtff_scoring.engine.totally_football.moves import Entry, Refusal
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.rulesets import NEWEST, RULESETS
from rtff_scoring.engine.totally_football.view import view
from rtff_scoring.games.totally_football.deck_files import load_decks

GOALS_A_MATCH = (2.0, 3.5)
FIRST_ATTACKER_WINS = (0.45, 0.55)
MOST_GOALS_FROM_BUILD_UP = 0.2
MOST_MOVES = 400


def drafted_squads(deal: table.Deal, rules: Ruleset) -> dict[str, tuple[Footballer, ...]]:
    """Each pick takes the best-rated star, but a manager takes a second star keeper only as a last resort."""
    squads = dict(deal.starters)
    for board in deal.boards:
        left = sorted(board.stars, key=lambda star: -rules.rating.of(star))
        for manager in board.order:
            has_keeper = any(card.star and card.is_keeper for card in squads[manager])
            pick = next((star for star in left if not (has_keeper and star.is_keeper)), left[0])
            left.remove(pick)
            squads[manager] += (pick,)
    return squads


def seeded_setup(
    seed: str, decks: Decks, managers: int = 2, traits: bool = True, rules: Ruleset = NEWEST
) -> Setup:
    """The first match of a new room. A draw goes to a shoot-out."""
    first, second, *others = (Manager(f"m{n}", f"Bot {n}", bot=True) for n in range(1, managers + 1))
    ids = [manager.id for manager in (first, second, *others)]
    squads = drafted_squads(table.deal(f"{seed}/room", decks, ids, rules), rules)
    return Setup(
        seed,
        (first, second),
        {side: squads[side] for side in ids[:2]},
        decks.actions,
        table.new_pile(f"{seed}/room", decks, ids, rules).hands,
        tuple(others),
        shoot_out=True,
        traits=traits,
        rules_version=rules.version,
    )


def bot_moves(match: MatchState) -> Iterator[tuple[Entry, MatchState]]:
    """Each move to the end of the match, with the state that it led to."""
    for _ in range(MOST_MOVES):
        manager = next(iter(windows.waiting(match)), None)
        if manager is None:
            return
        entry = Entry(manager, bot.choose(view(match, manager)), "bot")
        after = referee.play(match, entry)
        if isinstance(after, Refusal):
            raise AssertionError(f"{entry} was refused: {after.code}")
        match = after
        yield entry, match


def every_card_is_there(match: MatchState, chaos_played: list[str]) -> bool:
    """Whether each card that the match began with is now in exactly one place."""
    setup = match.setup
    actions = [*match.deck, *match.used_cards]
    for side in match.sides:
        actions += [*side.hand, side.card] if side.card else side.hand
        keepers = [card for card in side.squad if card.is_keeper]
        squad = sorted(card.id for card in (*keepers, *side.available, *side.discards))
        if squad != sorted(card.id for card in setup.squads[side.manager.id]):
            return False
    held = [card.id for seat in match.seats.values() for card in seat.hand]
    dealt = [card.id for hand in setup.chaos_hands.values() for card in hand]
    return sorted(held + chaos_played) == sorted(dealt) and (
        sorted(card.id for card in actions) == sorted(card.id for card in setup.action_deck)
    )


def _count_match(start: MatchState, count: Counter[str]) -> None:
    match = start
    chaos_played: list[str] = []
    conserved, first = True, None
    for entry, match in bot_moves(start):
        count["moves"] += 1
        chaos_played += [entry.move.card] if entry.move.type == "chaos" and entry.move.card else []
        conserved = conserved and every_card_is_there(match, chaos_played)
        for news in match.news:
            if news.type == "kick_off":
                first = match.attacking
            elif news.type == "attack":
                count[str(news.action)] += 1
                count["build_up_shots"] += news.action == "shot" and news.zone == "build_up"
            elif news.type == "goal" and news.duel:
                count["build_up_goals"] += news.duel.zone == "build_up"
            elif news.type == "chaos_played":
                count[f"played {news.kind}"] += 1
    count.update(f"held {card.kind}" for side in start.sides for card in start.seats[side.manager.id].hand)
    goals = [side.goals for side in match.sides]
    count.update(ended=int(match.stage == "finished"), conserved=int(conserved), goals=sum(goals))
    count.update(chaos=len(chaos_played), decided=int(goals[0] != goals[1]))
    count["first_won"] += goals[0] != goals[1] and match.winner == first


def measure(
    matches: int, decks: Decks, traits: bool = True, rules: Ruleset = NEWEST, seeds: str = "balance"
) -> dict[str, Any]:
    count: Counter[str] = Counter()
    for number in range(matches):
        # Rooms of two, three and four in turn, since each drafts from a board of its own size.
        setup = seeded_setup(f"{seeds}-{number}", decks, 2 + number % 3, traits, rules)
        _count_match(referee.start(setup, rules), count)
    goals, first_wins = count["goals"] / matches, count["first_won"] / max(1, count["decided"])
    from_build_up = count["build_up_goals"] / max(1, count["goals"])
    return {
        "rules_version": rules.version,
        "matches": matches,
        "traits": traits,
        "ended": count["ended"],
        "conserved_every_card": count["conserved"],
        "goals_a_match": round(goals, 3),
        "first_attacker_wins": round(first_wins, 4),
        "goals_from_build_up": round(from_build_up, 4),
        "drawn": round(1 - count["decided"] / matches, 4),
        "a_match": {
            key: round(count[key] / matches, 2)
            for key in ("moves", "chaos", "pass", "long_pass", "dribble", "shot", "build_up_shots")
        },
        "added_time_cards_played_when_held": {
            key: round(count[f"played {key}"] / count[f"held {key}"], 3)
            for key, kind in rules.chaos.kinds.items()
            if kind.is_for_added_time and count[f"held {key}"]
        },
        "targets_met": count["ended"] == count["conserved"] == matches
        and GOALS_A_MATCH[0] <= goals <= GOALS_A_MATCH[1]
        and FIRST_ATTACKER_WINS[0] <= first_wins <= FIRST_ATTACKER_WINS[1]
        and from_build_up <= MOST_GOALS_FROM_BUILD_UP,
    }


@click.command(help=__doc__)
@click.option("--matches", type=click.IntRange(1, 1_000_000), default=10_000, show_default=True)
@click.option("--traits/--no-traits", default=True, show_default=True)
@click.option("--decks", type=click.Path(path_type=Path), envvar="RTFF_DECKS", help="A folder of deck files.")
@click.option("--rules-version", type=click.Choice(list(RULESETS)), default=NEWEST.version, show_default=True)
@click.option("--seeds", default="balance", show_default=True, help="Tune with another word than you report.")
def main(matches: int, traits: bool, decks: Path | None, rules_version: int, seeds: str) -> None:
    rules = RULESETS[rules_version]
    try:
        figures = measure(matches, load_decks(decks, rules), traits, rules, seeds)
    except DeckError as error:
        raise click.ClickException(str(error)) from None
    click.echo(json.dumps(figures, indent=2))
    raise SystemExit(0 if figures["targets_met"] else 1)


if __name__ == "__main__":
    main()
