"""`rtff audit` on Totally Football's records, honest and tampered with."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from rtff_cli.main import main
from rtff_scoring.engine.totally_football.audit import audit_record
from rtff_scoring.engine.totally_football.record import write_record
from tests.scoring.engine.totally_football.random_play import random_match

CHECKS = ("seed_ok", "hands_ok", "result_ok")


def record_of(seed):
    duel = random_match(seed)[-1]
    return json.loads(msgspec.json.encode(write_record(duel.match, [step.entry for step in duel.steps])))


def failures(record):
    audit = audit_record(record)
    return {check for check in CHECKS if not audit[check]} | ({"refused"} if audit["refused"] else set())


def run_audit(record, *options):
    return CliRunner().invoke(main, ["audit", "-", *options], input=json.dumps(record))


def first_move(record, kind):
    return next(entry for entry in record["log"] if entry["move"]["type"] == kind)


def an_opened_card(record):
    return next(held for hand in record["chaos_hands"].values() for held in hand if "card" in held)


def test_a_record_replays_to_its_result_and_keeps_unplayed_chaos_cards_sealed():
    for seed in range(30):
        record, match = record_of(seed), random_match(seed)[-1].match
        audit = audit_record(record)
        assert failures(record) == set()
        assert {name: audit[name] for name in record["result"]} == record["result"]
        text = json.dumps(record)
        assert [card for seat in match.seats.values() for card in seat.hand if card.id in text] == []


def another_winner(record):
    record["result"]["winner"] = "m1" if record["result"]["winner"] == "m2" else "m2"


def an_extra_goal(record):
    record["result"]["goals"]["m1"] += 1


def another_seed(record):
    record["seed"] += "!"


def a_lost_last_move(record):
    record["log"].pop()


def the_opponents_action_card(record):
    mine = first_move(record, "card")
    theirs = next(e for e in record["log"] if e["move"]["type"] == "card" and e["manager"] != mine["manager"])
    mine["move"]["card"] = theirs["move"]["card"]


def a_better_chaos_card(record):
    card = an_opened_card(record)["card"]
    card["kind"] = "home_advantage" if card["kind"] != "home_advantage" else "red_card"


def another_seal(record):
    next(held for hand in record["chaos_hands"].values() for held in hand if "card" not in held)["seal"] = "0"


def a_better_squad(record):
    for footballer in record["squads"]["m2"]:
        footballer["stats"] = dict.fromkeys(footballer["stats"], 6)


@pytest.mark.parametrize(
    ("tamper", "caught_by"),
    [
        (another_winner, "result_ok"),
        (an_extra_goal, "result_ok"),
        (a_lost_last_move, "result_ok"),
        (another_seed, "seed_ok"),
        (the_opponents_action_card, "refused"),
        (a_better_chaos_card, "hands_ok"),
        (another_seal, "hands_ok"),
        (a_better_squad, "result_ok"),
    ],
)
def test_tampering_is_caught(tamper, caught_by):
    record = record_of(1)
    tamper(record)
    assert caught_by in failures(record)


def test_the_command_tells_a_person_what_it_found():
    record = record_of(1)
    record["sides"][0]["name"] = "[bold]Ann"
    goals = record["result"]["goals"]
    lines = run_audit(record).stdout.splitlines()
    assert lines[1].startswith(f"[bold]Ann {goals['m1']}-{goals['m2']} Bot 2 (")
    assert "The result follows from the moves." in lines
    assert "NOT" not in "".join(lines)

    the_opponents_action_card(record)
    told = run_audit(record).stdout
    assert f"first entry {record['log'].index(first_move(record, 'card'))}: card_not_held." in told
    assert "The result DOES NOT follow from the moves." in told
    assert json.loads(run_audit(record, "--json").stdout) == audit_record(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "$.format"),
        ({"log": [{"manager": "m1", "move": {"type": "dive"}}]}, "dive"),
        ({"home": "m9"}, "home must be one of the sides"),
        ({"squads": {"m1": [], "m2": []}}, "must be 11 different cards"),
        ({"action_deck": []}, "action_deck must be 20 to 300 cards"),
        ({"chaos_hands": {}}, "a chaos hand"),
    ],
)
def test_a_record_that_cannot_be_replayed_is_refused_with_its_cause(change, cause):
    done = run_audit(record_of(1) | change)
    assert (done.exit_code, done.stdout) == (1, "")
    assert cause in done.stderr
