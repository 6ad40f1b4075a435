"""A ruleset is a value: a later one changes nothing that an earlier one decided."""

import dataclasses
import json
from hashlib import sha256

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.balance import bot_moves, seeded_setup
from rtff_scoring.engine.totally_football import effects, referee
from rtff_scoring.engine.totally_football.audit import audit_record
from rtff_scoring.engine.totally_football.catalogue import catalogue
from rtff_scoring.engine.totally_football.ruleset import ChaosKind
from rtff_scoring.engine.totally_football.rulesets import NEWEST, RULESETS, UnknownRuleset, ruleset
from rtff_scoring.games.totally_football.duel import Duel, Opening
from tests.scoring.engine.totally_football.random_play import random_match
from tests.scoring.engine.totally_football.story import Story
from tests.scoring.engine.totally_football.test_audit import record_of, run_audit

# Of 30 matches between bots: each deal, move and sum. Version 1's was taken from release 0.1.0.
FINGERPRINTS = {1: "ab55ef956b7b8ead", 2: "424830894e761f31"}


def fingerprint(rules):
    digest = sha256()
    for number in range(30):
        setup = seeded_setup(f"kept-{number}", rules.decks, 2 + number % 15, number % 2 == 0, rules)
        digest.update(msgspec.json.encode([setup.squads, setup.action_deck, setup.chaos_hands]))
        for entry, match in bot_moves(referee.start(setup)):
            digest.update(msgspec.json.encode([entry, [news.duel for news in match.news]]))
    return digest.hexdigest()[:16]


def add_a_ruleset_with_a_streaker(monkeypatch):
    streaker = ChaosKind("Streaker", "+5 in this duel.", ("before_duel",), effects.Boost("own", 5))
    rules = dataclasses.replace(
        NEWEST,
        version=NEWEST.version + 1,
        chaos=dataclasses.replace(
            NEWEST.chaos, kinds={**NEWEST.chaos.kinds, "streaker": streaker}, per_match=1
        ),
        decks=replace(NEWEST.decks, chaos=(*NEWEST.decks.chaos, "streaker")),
    )
    monkeypatch.setitem(RULESETS, rules.version, rules)
    return rules


def test_a_ruleset_with_one_more_card_plays_it_and_leaves_the_released_ones_as_they_are(monkeypatch):
    live = [random_match(seed)[40] for seed in range(10)]
    stored = [msgspec.json.encode(duel.opening) for duel in live]
    audits = [audit_record(record_of(seed)) for seed in range(10)]

    later = add_a_ruleset_with_a_streaker(monkeypatch)
    story = Story(ann=["streaker"], rules_version=later.version).line_up("pass")
    assert story.chaos("ann", "streaker").everybody_passes().sums[:2] == (8, 3)
    assert set(catalogue(later)["chaos_cards"]) - set(catalogue()["chaos_cards"]) == {"streaker"}

    for duel, opening in zip(live, stored, strict=True):
        again = Duel.open(msgspec.json.decode(opening, type=Opening))
        for step in duel.steps:
            again = again.after_legal(step)
        assert again == duel
    assert [audit_record(record_of(seed)) for seed in range(10)] == audits
    assert {version: fingerprint(RULESETS[version]) for version in FINGERPRINTS} == FINGERPRINTS


def test_what_was_stored_without_a_version_is_version_1():
    opening, record = json.loads(msgspec.json.encode(random_match(0)[0].opening)), record_of(0)
    del opening["setup"]["rules_version"], record["rules_version"]
    assert Duel.open(msgspec.convert(opening, Opening)).match.rules is ruleset(1)
    assert audit_record(record)["rules_version"] == 1


@pytest.mark.parametrize("version", [0, 99])
def test_an_unknown_version_is_refused_by_name(version):
    cause = f"rules_version {version} of Totally Football is unknown"
    with pytest.raises(UnknownRuleset, match=cause):
        Story(rules_version=version)
    done = run_audit(record_of(1) | {"rules_version": version, "log": [{"move": "of a later kind"}]})
    assert (done.exit_code, done.stdout) == (1, "")
    assert cause in done.stderr


def test_a_ruleset_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        NEWEST.chaos.hand = 5
    with pytest.raises(TypeError):
        NEWEST.chaos.kinds["streaker"] = None
