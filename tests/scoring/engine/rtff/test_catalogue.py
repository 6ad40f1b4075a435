"""The rules as clients are told them follow the ruleset."""

import msgspec
import pytest

from rtff_scoring.engine.rtff import rules_catalogue, ruleset_for
from tests.scoring.engine.rtff.naive import TABLE
from tests.scoring.engine.rtff.story import CARDS

BOOSTS = [card.id for card in CARDS.values() if card.family == "boost"]


def catalogue(**house_rules):
    return msgspec.json.decode(msgspec.json.encode(rules_catalogue(ruleset_for(1, house_rules))))


def by_id(items):
    return {each["id"]: each for each in items}


def test_the_plain_rules():
    rules = catalogue()
    assert [rules[key] for key in ("rules_version", "house_rules", "squad_size", "sub_cost")] == [1, {}, 2, 6]
    assert {each["id"]: each["worth"] for each in rules["actions"]} == TABLE
    assert [each["id"] for each in rules["actions"] if not each["settable"]] == ["own_goal"]
    assert by_id(rules["presets"])["classic"]["house_rules"] == {}


def test_it_says_what_a_goal_pays_with_its_shot():
    def goal(**house_rules):
        return next(each for each in catalogue(**house_rules)["incidents"] if each["action"] == "goal")

    assert goal() == {"action": "goal", "comes_with": ["shot_on_target"], "worth": 45}
    assert goal(worth={"goal": 60, "shot_on_target": 2})["worth"] == 62


def test_an_effect_has_the_factor_that_it_applies():
    factors = {each["id"]: each["factor"] for each in catalogue()["effects"]}
    assert factors == {
        "wasteful": 0,
        "knife_edge": 2,
        "offside_trap": 1.5,
        "shift": 4,
        "anonymous": 3,
        "redemption": 2,
    }


def test_it_follows_every_house_rule():
    house_rules = {
        "worth": {"foul": 2, "clean_sheet_full": 0},
        "cards_out": ["jinx", "gamble"],
        "effects_out": ["shift"],
        "sub_cost": 11,
        "squad_size": 3,
    }
    rules = catalogue(**house_rules)
    actions, cards = by_id(rules["actions"]), by_id(rules["cards"])
    assert rules["house_rules"] == house_rules
    assert {action: each["worth"] for action, each in actions.items()} == TABLE | house_rules["worth"]
    assert actions["foul"]["group"] == "touch"
    assert set(cards) == set(CARDS) - {"jinx", "gamble"}
    assert by_id(cards["chaos_card"]["draws"])["jinx"]["name"] == "JINX"
    assert set(by_id(catalogue()["effects"])) - set(by_id(rules["effects"])) == {"shift"}
    assert (rules["sub_cost"], rules["subs"]["cost"]) == (11, -11)
    assert "pay 11 to swap" in rules["subs"]["text"]
    assert (rules["squad_size"], rules["limits"]["squad_size"], rules["limits"]["max_managers"]) == (3, 3, 7)


@pytest.mark.parametrize(
    ("cards_out", "text"),
    [
        ([], "You get a boost and two other cards after"),
        (BOOSTS, "You get two cards after"),
        (list(CARDS)[6:], "You get a boost and one other card after"),
        (list(CARDS), "No cards are dealt."),
    ],
)
def test_it_tells_the_deal_as_it_is(cards_out, text):
    assert catalogue(cards_out=cards_out)["deals"]["text"].startswith(text)
