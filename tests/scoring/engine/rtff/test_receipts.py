"""A total's receipt says where every quarter point came from."""

from collections import Counter

from msgspec.structs import astuple

from rtff_scoring.engine.rtff import ruleset_for
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.engine.rtff.receipts import receipts
from tests.scoring.engine.rtff.nasty import any_house_rules, nasty_record
from tests.scoring.engine.rtff.story import Story


def told(story):
    """Each manager's rows by footballer, with cards by name; and each card's earnings."""
    whole = receipts(story.news, "AB", ruleset_for(1, story.house_rules))
    names = {each.play.seq: each.play.card for each in whole.cards}

    def cards(rows):
        return [(names[each.play], each.points) for each in rows]

    rows = {
        receipt.manager: {
            **{
                each.footballer: [*map(astuple, each.actions), *cards(each.cards)]
                for each in receipt.footballers
            },
            **dict(cards(receipt.lost_gambles)),
            **{(each.off, each.on): each.points for each in receipt.subs},
        }
        for receipt in whole.managers
    }
    return rows, [(each.play.card, each.points) for each in whole.cards]


def test_a_footballer_counts_only_while_he_was_held():
    story = Story().does("h5", "goal").does("h9", "pass", "pass").subs("A", "h9", "h5")
    rows, _ = told(story.does("h9", "goal").does("h5", "tackle"))
    assert rows == {"A": {"h9": [("pass", 2, 2)], "h5": [("tackle", 1, 3)], ("h9", "h5"): -6}, "B": {}}


def test_each_card_has_what_it_added():
    story = Story().plays("A", "double_down", "h9").plays("A", "multiplier").does("h9", "tackle")
    story.plays("B", "player_swap", "h1").does("h1", "save").plays("B", "penalty_curse", "h9")
    rows, earnings = told(story)
    assert rows["A"] == {
        "h9": [("tackle", 1, 3), ("double_down", 3), ("multiplier", 6), ("penalty_curse", -5)],
        "h1": [("save", 1, 3), ("player_swap", -1.5), ("multiplier", 1.5)],
    }
    assert rows["B"] == {"h1": [("player_swap", 1.5)]}
    assert earnings == [
        ("double_down", {"A": 3}),
        ("multiplier", {"A": 7.5}),
        ("player_swap", {"A": -1.5, "B": 1.5}),
        ("penalty_curse", {"A": -5}),
    ]


def test_a_quarter_point_is_not_lost():
    story = Story(worth={"goal": 1, "offside": 0}).does("h9", *["offside"] * 3).plays("B", "jinx", "h9")
    rows, _ = told(story.does("h9", "goal"))
    assert rows["A"] == {"h9": [("goal", 1, 1.5), ("offside", 3, 0), ("jinx", -0.75)]}


def test_a_lost_gamble_is_not_put_down_to_whoever_scored():
    rows, earnings = told(Story().plays("A", "gamble", "h9", call="goal").does("a9", "goal"))
    assert rows == {"A": {"gamble": -5}, "B": {"a9": [("goal", 1, 40)]}}
    assert earnings == [("gamble", {"A": -5})]


def test_a_retraction_leaves_no_row_and_a_chalk_off_one_of_its_own():
    story = Story().plays("A", "double_down", "h9").does("h9", "assist", "goal", "goal_chalked_off")
    rows, earnings = told(story.retract("assist"))
    assert rows["A"] == {"h9": [("goal", 1, 40), ("goal_chalked_off", 1, -40)]}
    assert earnings == [("double_down", {})]


def test_the_parts_of_any_game_add_up_to_the_quarter_point():
    seen = Counter()
    for number in range(200):
        news = []
        record = nasty_record(
            number, any_house_rules(number) if number % 2 else None, corrections=number % 3 == 0
        )
        game = audit(read_record(record), news).game
        whole = receipts(news, game.managers, game.ruleset)
        assert {each.manager: each.total for each in whole.managers} == game.totals(), number
        for receipt in whole.managers:
            parts = [*receipt.footballers, *receipt.lost_gambles, *receipt.subs]
            assert sum(each.points for each in parts) == receipt.total, number
            by_cards = sum(each.points for each in receipt.lost_gambles)
            for paid in receipt.footballers:
                assert sum(each.points for each in (*paid.actions, *paid.cards)) == paid.points, number
                assert all(each.count > 0 for each in paid.actions), number
                by_cards += sum(each.points for each in paid.cards)
            assert by_cards == sum(each.points.get(receipt.manager, 0) for each in whole.cards), number
            seen.update(type(each).__name__ for each in parts)
            seen["fractions"] += receipt.total % 1 != 0
    assert len(+seen) == 4
