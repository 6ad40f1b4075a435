"""A new version of the rules changes nothing that was played under an older one."""

import json
from dataclasses import MISSING, FrozenInstanceError, fields, replace
from hashlib import sha256

import msgspec
import pytest

from rtff_scoring.engine.rtff import RULESETS, UnknownVersion, rules_catalogue, ruleset_for
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.engine.rtff.cards import Card
from tests.scoring.engine.rtff.live import LiveGame
from tests.scoring.engine.rtff.story import Story

WALL = Card(
    id="wall",
    name="WALL",
    family="boost",
    text="Your footballer's blocks are 5×.",
    target="own",
    seconds=600,
    actions=("block",),
    times=5,
)


# Played games do not meet every figure at its limit, so the figures themselves are pinned too.
FINGERPRINTS = {1: "fb8263a464248ef1"}
WORDING = ("name", "text", "cause", "group")


def figures(struct):
    """Without its wording, or the defaults that a later version's new fields would bring."""
    return {
        each.name: getattr(struct, each.name)
        for each in msgspec.structs.fields(struct)
        if each.name not in WORDING and getattr(struct, each.name) != each.default
    }


def fingerprint(ruleset):
    stated = {each.name: getattr(ruleset, each.name) for each in fields(ruleset) if each.default is MISSING}
    return sha256(json.dumps(stated, default=figures, sort_keys=True).encode()).hexdigest()[:16]


def release_version_2(monkeypatch, **changes):
    first = ruleset_for(1)
    monkeypatch.setitem(RULESETS, 2, replace(first, version=2, deck=(*first.deck, WALL), **changes))


def records(version):
    return [LiveGame(number, version=version).record for number in range(12)]


def summaries(records):
    return [audit(read_record(each)).summary() for each in records]


def test_no_released_version_has_been_edited():
    assert {version: fingerprint(each) for version, each in RULESETS.items()} == FINGERPRINTS


def test_one_more_card_leaves_old_games_and_records_as_they_were(monkeypatch):
    old = records(1)
    audited, catalogue = summaries(old), rules_catalogue(ruleset_for(1))
    release_version_2(monkeypatch)
    new = records(2)

    assert records(1) == old
    assert summaries(old) == audited
    assert rules_catalogue(ruleset_for(1)) == catalogue
    assert all(each["deals_ok"] for each in audited + summaries(new))
    assert any(entry.get("card") == "wall" for record in new for entry in record["log"])
    assert not all(each["deals_ok"] for each in summaries(each | {"rules_version": 2} for each in old))


def test_the_engine_takes_every_figure_from_the_ruleset(monkeypatch):
    release_version_2(monkeypatch, max_multiplier=5, sabotage_wait=60, sub_cost=1, hour_into_second_half=10)
    story = Story().plays("A", "wall", "h9").does("h9", "block").subs("B", "a4", "a5")
    story.plays("A", "penalty_curse", "a9").at(59).plays("A", "penalty_curse", "a9")
    story.at(60).plays("A", "penalty_curse", "a9").half_time().at(2710).does("a9", "pass")
    result = audit(read_record(story.record | {"rules_version": 2}))
    assert result.game.totals() == {"A": 15 + 3, "B": -1 - 10 + 3}
    assert [each.reason for each in result.refused.values()] == ["He was sabotaged less than one minute ago."]
    assert story.outcome == (3 + 3, -6 - 5 + 1, "card_not_held", "sabotage_wait", "sabotage_wait")


def test_an_unknown_version_is_named():
    with pytest.raises(UnknownVersion, match="rules_version 99"):
        ruleset_for(99)


def test_a_ruleset_is_frozen():
    with pytest.raises(FrozenInstanceError):
        ruleset_for().sub_cost = 0
