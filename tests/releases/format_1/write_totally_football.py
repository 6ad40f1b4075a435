"""Writes totally-football.json.xz. From the repository's top, with the Python of a checkout of release 0.1.0:

CHECKOUT/.venv/bin/python -m tests.releases.format_1.write_totally_football
"""

from random import Random

from rtff_scoring.engine.totally_football.chaos_cards import KINDS
from rtff_scoring.totally_football.deck_files import load_decks

from rtff_scoring.engine.totally_football import bot, referee, table, windows
from rtff_scoring.engine.totally_football.match import Manager, Setup
from rtff_scoring.engine.totally_football.moves import Entry
from rtff_scoring.engine.totally_football.record import write_record
from rtff_scoring.engine.totally_football.view import view
from tests.releases import kept, outcomes

MATCHES = 40
TABLES = (2, 3, 4, 5, 16)
DECKS = load_decks()


def setup_of(number):
    dice, seed = Random(number), f"golden-{number}"
    managers = [Manager(f"m{seat}", f"Manager {seat}") for seat in range(1, 3 + number % 3)]
    ids = [each.id for each in managers]
    deal = table.deal(seed, DECKS, ids)
    squads = dict(deal.starters)
    for board in deal.boards:
        for manager, star in zip(board.order, board.stars, strict=True):
            squads[manager] += (star,)
    every_kind_once = type(DECKS)(DECKS.squad, DECKS.keepers, DECKS.stars, DECKS.actions, tuple(KINDS))
    return Setup(
        seed,
        tuple(managers[:2]),
        {side: squads[side] for side in ids[:2]},
        DECKS.actions,
        table.new_pile(seed, every_kind_once, ids).hands,
        tuple(managers[2:]),
        home=dice.choice([None, "m1", "m2"]),
        shoot_out=number % 5 > 0,
        traits=number % 8 > 0,
    )


def any_entry(dice, match):
    if dice.random() < 0.02:
        manager = next(iter(windows.waiting(match)))
        return Entry(manager, bot.default(view(match, manager)), "clock")
    # Chaos cards are mostly held back, so that some are left for added time.
    weights = {
        "chaos": 20 if match.in_added_time or match.pending else 0.15,
        "opt_in": 0.05,
        "auto_pass": 0.002,
    }
    entries = [Entry(each, option.move) for each in match.seats for option in view(match, each).hand.legal]
    return dice.choices(entries, [weights.get(entry.move.type, 1) for entry in entries])[0]


def played(number):
    dice, setup = Random(f"moves {number}"), setup_of(number)
    match, log = referee.start(setup), []
    while match.stage != "finished":
        log.append(any_entry(dice, match))
        match = referee.play(match, log[-1])
    record, setup = outcomes.as_json(write_record(match, log)), outcomes.as_json(setup)
    news = outcomes.totally_football_news(setup, record["log"])
    # With one move left out, an audit has refusals to report.
    records = (record, record | {"log": record["log"][:40] + record["log"][41:]})
    return {
        "setup": setup,
        "news": news,
        "audits": [{"record": each, "audit": outcomes.audit(each)} for each in records],
    }


def main():
    decks, tables = outcomes.as_json(DECKS), []
    for count in TABLES:
        inputs = {"seed": f"table-{count}", "managers": [f"m{seat}" for seat in range(count)]}
        tables.append({"inputs": inputs, "outcome": outcomes.totally_football_table(decks=decks, **inputs)})
    content = {
        "chaos_kinds": list(KINDS),
        "decks": decks,
        "tables": tables,
        "matches": [played(n) for n in range(MATCHES)],
    }
    kept.write(kept.FORMAT_1 / "totally-football.json.xz", content)


if __name__ == "__main__":
    main()
