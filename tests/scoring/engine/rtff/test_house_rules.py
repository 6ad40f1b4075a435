"""House rules: what is accepted, and the corners of the rules that they reach."""

from collections import Counter

import msgspec
import pytest

from rtff_scoring.engine.rtff import (
    PRESETS,
    BadHouseRules,
    HouseRules,
    match_view,
    moves,
    recap,
    ruleset_for,
)
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.engine.rtff.deals import dealt_cards
from tests.scoring.engine.rtff.live import LiveGame
from tests.scoring.engine.rtff.story import CARDS, Story

BOOSTS = [card.id for card in CARDS.values() if card.family == "boost"]
OTHERS = [card for card in CARDS if card not in BOOSTS]


def deals(managers=2, **house_rules):
    ruleset = ruleset_for(1, house_rules)
    return [dealt_cards(f"seed-{number}", 1, "A", managers, ruleset) for number in range(200)]


def test_equal_house_rules_give_an_equal_ruleset():
    as_json = ruleset_for(1, {"worth": {"goal": 60, "pass": 0}, "cards_out": ["jinx", "jinx"]})
    as_struct = ruleset_for(1, HouseRules(worth={"pass": 0, "goal": 60}, cards_out=("jinx",)))
    assert len({as_json, as_struct}) == 1
    assert len({as_json, ruleset_for(1, {"worth": {"goal": 60}}), ruleset_for()}) == 3


@pytest.mark.parametrize(
    "house_rules",
    [{}, {"worth": {"goal": 40}, "sub_cost": 6, "squad_size": 2}, {"cards_out": [], "worth": None}],
)
def test_house_rules_that_change_nothing_give_the_plain_ruleset(house_rules):
    assert ruleset_for(1, house_rules) == ruleset_for()
    assert audit(read_record(Story().record | {"house_rules": house_rules})).game.ruleset == ruleset_for()


@pytest.mark.parametrize(
    ("house_rules", "field", "named"),
    [
        ([], "house_rules", "[]"),
        ({"jokers": 1}, "house_rules.jokers", "'jokers'"),
        ({"worth": ["goal"]}, "house_rules.worth", "['goal']"),
        ({"worth": {"nutmeg": 1}}, "house_rules.worth.nutmeg", "'nutmeg'"),
        ({"worth": {"own_goal": -5}}, "house_rules.worth.own_goal", "'own_goal'"),
        ({"worth": {"goal": 101}}, "house_rules.worth.goal", "-100 to 100, got 101"),
        ({"worth": {"goal": -101}}, "house_rules.worth.goal", "-101"),
        ({"worth": {"goal": 1.5}}, "house_rules.worth.goal", "1.5"),
        ({"worth": {"goal": True}}, "house_rules.worth.goal", "True"),
        ({"cards_out": "jinx"}, "house_rules.cards_out", "Expected a list"),
        ({"cards_out": ["jinx", "joker"]}, "house_rules.cards_out", "'joker'"),
        ({"cards_out": [["jinx"]]}, "house_rules.cards_out", "['jinx']"),
        ({"effects_out": ["jinx"]}, "house_rules.effects_out", "'jinx'"),
        ({"sub_cost": -6}, "house_rules.sub_cost", "0 to 50, got -6"),
        ({"sub_cost": 51}, "house_rules.sub_cost", "51"),
        ({"squad_size": 0}, "house_rules.squad_size", "1 to 5, got 0"),
        ({"squad_size": "3"}, "house_rules.squad_size", "'3'"),
        (HouseRules(squad_size=6), "house_rules.squad_size", "6"),
    ],
)
def test_a_bad_house_rule_is_named(house_rules, field, named):
    with pytest.raises(BadHouseRules) as refused:
        ruleset_for(1, house_rules)
    assert refused.value.field == field
    assert named in refused.value.reason


def test_an_unknown_key_is_repeated_short_and_printable():
    with pytest.raises(BadHouseRules) as refused:
        ruleset_for(1, {"\x1b\x00\ud800" + "x" * 10_000: 1})
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 200


def test_squads_share_out_the_starters():
    assert [ruleset_for(1, {"squad_size": size}).seats for size in range(1, 6)] == [11, 11, 7, 5, 4]


def test_a_gain_is_whatever_the_house_makes_positive():
    story = Story(worth={"pass": 0, "goal": -10, "foul": 8}).plays("B", "jinx", "h9")
    assert story.does("h9", "pass", "goal", "foul", "foul").outcome == (-10 + 4 + 8, 0)
    story = Story(worth={"pass": 0, "foul": 8, "clean_sheet_half": 0}).half_time().at(3600)
    assert story.does("h9", "pass", "foul", "foul").outcome == (24 + 8, 0)


def test_an_action_worth_nothing_still_counts_towards_cards_and_effects():
    story = Story(worth={"goal": 0}).plays("A", "hot_streak", "h9").plays("B", "gamble", "a9", call="goal")
    assert story.does("h9", "goal", "goal").outcome == (5, -5)
    assert Story(worth={"tackle": 0}).does("h9", *["tackle"] * 5, "block").outcome == (12, 0)


def test_time_warp_takes_the_houses_highest_worth_even_if_it_is_nothing():
    story = Story(worth={"goal": 2}).does("h9", "goal", "shot_on_target").plays("A", "time_warp", "h9")
    assert story.outcome == (2 + 5 + 5, 0)
    story = Story(worth={"pass": 0}).does("h9", "goal").at(1).does("h9", "pass").plays("A", "time_warp", "h9")
    assert story.outcome == (40, 0)


def test_clean_sheets_take_the_houses_worths():
    story = Story(worth={"clean_sheet_half": -7, "clean_sheet_full": 100}).half_time().event("full_time")
    assert [line.points for line in story.lines] == [-7, 100]


def test_effects_keep_their_own_prices():
    story = Story(worth={"shot_on_target": -2, "offside": 1})
    assert story.does("h9", *["shot_on_target"] * 4).does("a9", *["offside"] * 4).outcome == (-6, 3 - 10)


def test_an_effect_that_is_out_is_never_armed_priced_or_shown():
    story = Story(effects_out=["offside_trap", "redemption"]).does("h9", *["offside"] * 4)
    story.does("h9", "goal", "goal_chalked_off", "goal")
    assert story.outcome == (-4 + 40, 0)
    assert not any(each.effects for each in match_view(story.game.match).footballers)


@pytest.mark.parametrize(("cost", "written"), [(0, b"0.0"), (50, b"-50.0")])
def test_a_sub_costs_what_the_house_says(cost, written):
    story = Story(sub_cost=cost).subs("A", "h9", "h5")
    assert [msgspec.json.encode(line.points) for line in story.lines] == [written]
    assert moves(story.game, "A").sub.cost == -cost


def test_the_recap_charges_a_sub_at_the_houses_price():
    cheap, dear = (recap(*LiveGame(3, house_rules={"sub_cost": cost}).inputs).plays for cost in (0, 50))
    differences = {
        a.points[a.manager] - b.points[a.manager] for a, b in zip(cheap, dear, strict=True) if a.card is None
    }
    assert differences == {50}


def test_cards_that_are_out_are_never_dealt():
    dealt = Counter(card for hand in deals(cards_out=["jinx", "hot_streak"]) for card in hand)
    assert set(dealt) == set(CARDS) - {"jinx", "hot_streak"}
    assert dealt.total() == 600


@pytest.mark.parametrize(
    ("cards_out", "boosts", "others"),
    [(BOOSTS, 0, 2), (OTHERS, 1, 0), (OTHERS[1:], 1, 1), (list(CARDS), 0, 0)],
)
def test_a_deal_that_runs_short_is_smaller(cards_out, boosts, others):
    for hand in deals(cards_out=cards_out):
        assert [card in BOOSTS for card in hand] == [True] * boosts + [False] * others


@pytest.mark.parametrize(
    ("managers", "squad_size", "dealt"), [(11, 2, False), (11, 1, True), (7, 3, True), (4, 5, True)]
)
def test_extra_pick_is_dealt_while_a_starter_is_left_over(managers, squad_size, dealt):
    assert any("extra_pick" in hand for hand in deals(managers, squad_size=squad_size)) == dealt


def test_a_card_that_is_out_still_works_if_a_record_deals_it_or_chaos_draws_it():
    story = Story(cards_out=["double_down", "ice_block"]).plays("A", "double_down", "h9")
    story.plays("A", "chaos_card", "a9", effect="ice_block")
    assert story.does("h9", "goal").does("a9", "goal").outcome == (80, 0)


def test_the_record_holds_the_house_rules_that_its_deals_follow():
    house_rules = {"cards_out": ["mirror", *BOOSTS], "squad_size": 5}
    live = LiveGame(1, house_rules=house_rules)
    record = live.record
    assert record["house_rules"] == house_rules
    assert audit(read_record(record)).deals_ok is True
    del record["house_rules"]
    assert audit(read_record(record)).deals_ok is False


def test_the_presets():
    classic, big_moments, small_group = (ruleset_for(1, each.house_rules) for each in PRESETS)
    assert [each.id for each in PRESETS] == ["classic", "big_moments", "small_group"]
    assert classic == ruleset_for()
    assert (small_group.squad_size, small_group.seats) == (5, 4)
    scoring = {action for action, worth in big_moments.worth.items() if worth}
    assert scoring == {
        *("goal", "goal_chalked_off", "assist", "yellow_card", "red_card", "save"),
        *("shot_on_target", "shot_off_target", "penalty_saved", "penalty_missed", "penalty_conceded"),
    }
    assert all(scoring.issuperset(card.actions) for card in big_moments.dealt_deck)
    assert [each.id for each in big_moments.effects] == ["wasteful", "redemption"]
