"""The rule book and the rulings, from kick-off to the tenth duel."""

from collections import Counter

import pytest

from rtff_scoring.engine.totally_football import squads
from tests.scoring.engine.totally_football.story import BLANKS, Story


def in_zone(zone, **given):
    """Ann has the ball there, after passes by a9 and a10."""
    story = Story(**given).kick_off()
    for passer in ("a9", "a10")[: ["build_up", "progression", "final_third"].index(zone)]:
        story.win("pass", passer, f"b{passer[1:]}")
    return story


def test_the_rule_books_pass_is_lost_four_to_five():
    story = Story(a1={"pass": 5}, b1={"intercept": 5}).duel("pass", ann=("pass", 1), bob=("pass", -2))
    assert story.sums == (4, 5, "bob")
    assert [part.value for part in story.match.last_duel.attack.parts] == [5, 1, -2]


def test_the_rule_books_red_card_is_undone_by_varcical():
    story = Story(ann=["red_card"], b1={"intercept": 5}).line_up("pass").reveal()
    story.chaos("ann", "red_card").chaos("bob", "varcical")
    assert story.sums == (3, 5, "bob")
    assert [news.text for news in story.told("chaos_cancelled")] == ["Red Card is cancelled."]
    assert story.ball == ("bob", "progression", "b1")


@pytest.mark.parametrize(
    ("zone", "action", "penalty", "reached"),
    [
        ("build_up", "pass", 0, "progression"),
        ("build_up", "dribble", 0, "progression"),
        ("build_up", "long_pass", -1, "final_third"),
        ("build_up", "shot", -2, None),
        ("progression", "pass", 0, "final_third"),
        ("progression", "dribble", 0, "final_third"),
        ("progression", "shot", -1, None),
        ("final_third", "shot", 0, None),
    ],
)
def test_each_route_has_its_penalty_and_its_end(zone, action, penalty, reached):
    story = in_zone(zone).win(action, "a1")
    assert story.sums == (3 + 6 + penalty, 3, "ann")
    assert story.ball[:2] == (("ann", reached) if reached else ("bob", "build_up"))
    assert story.goals == (int(not reached), 0)


@pytest.mark.parametrize(
    ("zone", "action"),
    [("progression", "long_pass"), *(("final_third", each) for each in ("pass", "long_pass", "dribble"))],
)
def test_there_is_no_other_route(zone, action):
    assert in_zone(zone).refusal("ann", "attack", footballer="a1", action=action) == "bad_action"


@pytest.mark.parametrize(
    ("action", "sums"), [("pass", (2, 1)), ("long_pass", (1, 1)), ("dribble", (4, 5)), ("shot", (4, 2))]
)
def test_the_action_chooses_both_stats(action, sums):
    a1, b1 = {"pass": 2, "dribble": 4, "shoot": 6}, {"intercept": 1, "tackle": 5}
    assert Story(a1=a1, b1=b1, b0={"save": 2}).duel(action).sums[:2] == sums


@pytest.mark.parametrize("player", ["ann", "bob"])
@pytest.mark.parametrize(
    ("card", "sums"),
    [
        (("dribble", 2), (5, 3)),
        (("dribble", -3), (0, 3)),
        (("tackle", 2), (3, 5)),
        (("tackle", -1), (3, 2)),
        *(((stat, 3), (3, 3)) for stat in ("pass", "intercept", "shoot", "save")),
    ],
)
def test_an_action_card_changes_the_stat_that_it_names_whoever_plays_it(player, card, sums):
    story = Story().duel("dribble", **{player: card})
    assert story.sums[:2] == sums
    assert [len(side.hand) for side in story.match.sides] == [9, 9]


def test_an_action_card_must_be_played_and_stays_face_down_until_both_are_in():
    story = Story().line_up("pass").lay("ann", ("pass", 3))
    assert story.refusal("bob", "pass") == "not_your_move"
    assert story.refusal("ann", "card", card=story.side("ann").hand[0].id) == "not_your_move"
    assert (story.sums, story.seen("bob").board.duel.attack.card) == ((3, 3, None), None)
    assert story.lay("bob").sums == (6, 3, "ann")


def test_a_tie_goes_to_the_defence():
    story = Story().duel("dribble")
    assert (story.sums, story.match.last_duel.decided_by) == ((3, 3, "bob"), "tie")


def test_a_passer_and_a_beaten_defender_are_discarded():
    story = Story().win("pass", "a2", "b3")
    assert (story.discards("ann"), story.discards("bob")) == (["a2"], ["b3"])
    assert story.ball == ("ann", "progression", None)
    assert story.refusal("ann", "attack", footballer="a2", action="shot") == "bad_footballer"
    story.move("ann", "attack", footballer="a7", action="pass")
    assert story.refusal("bob", "defend", footballer="b3") == "bad_footballer"


def test_a_dribbler_carries_the_ball_and_must_act_next():
    story = Story().win("dribble", "a2", "b3")
    assert (story.ball, story.discards("ann"), story.discards("bob")) == (
        ("ann", "progression", "a2"),
        [],
        ["b3"],
    )
    assert story.refusal("ann", "attack", footballer="a1", action="shot") == "bad_footballer"


@pytest.mark.parametrize(
    ("zone", "action", "theirs"),
    [
        ("build_up", "pass", "progression"),
        ("build_up", "long_pass", "progression"),
        ("progression", "dribble", "build_up"),
    ],
)
def test_a_defender_who_wins_carries_the_ball_from_where_it_was(zone, action, theirs):
    story = in_zone(zone).duel(action, "a2", "b3")
    assert (story.ball, story.discards("ann")[-1]) == (("bob", theirs, "b3"), "a2")
    assert story.refusal("bob", "attack", footballer="b1", action="shot") == "bad_footballer"


@pytest.mark.parametrize(("play", "goals"), [(Story.win, (1, 0)), (Story.duel, (0, 0))])
def test_after_any_shot_the_shooter_goes_the_keeper_stays_and_they_start_in_build_up(play, goals):
    story = play(in_zone("final_third"), "shot", "a1")
    assert (story.goals, story.ball) == (goals, ("bob", "build_up", None))
    assert (story.discards("ann")[-1], story.discards("bob")) == ("a1", ["b9", "b10"])
    assert story.duel("shot").duel("shot").match.last_duel.defence.footballer == "b0"


def test_of_two_keepers_one_is_chosen_and_the_other_sits_out():
    story = Story(b10={"save": 6})
    assert story.refusal("bob", "keeper", footballer="b1") == "bad_footballer"
    assert story.refusal("bob", "keeper", footballer="a0") == "bad_footballer"
    story.move("bob", "keeper", footballer="b10").move("ann", "keeper", footballer="a0")
    assert story.duel("shot").sums == (1, 6, "bob")
    for keeper in ("b0", "b10"):
        assert story.refusal("bob", "attack", footballer=keeper, action="pass") == "bad_footballer"


@pytest.mark.parametrize("manager", ["ann", "bob"])
def test_a_side_with_nobody_left_takes_back_one_discard_at_random(manager):
    returned = set()
    for seed in range(40):
        story = Story(seed=str(seed)).kick_off()
        side = story.side(manager)
        for footballer in side.available[1:]:
            squads.discard(side, footballer)
        story.win("pass").line_up("pass")
        [news] = story.told("footballer_returned")
        assert [each.id for each in story.side(manager).available] == [news.footballer]
        returned.add(news.footballer)
    assert len(returned) > 7


def test_an_empty_action_deck_is_reshuffled_from_its_discards():
    story = Story(ann=["back_to_the_whiteboard"], action_deck=BLANKS[:20]).duels_until(4).line_up("pass")
    assert (len(story.match.deck), len(story.match.used_cards)) == (0, 8)
    match = story.chaos("ann", "back_to_the_whiteboard").everybody_passes().match
    cards = [*match.deck, *match.used_cards, *match.sides[0].hand, *match.sides[1].hand]
    assert (len(match.sides[0].hand), len(match.deck), Counter(cards)) == (6, 6, Counter(BLANKS[:20]))


def test_the_home_side_attacks_first_and_without_one_a_seeded_coin_decides():
    assert {Story(seed=str(seed), home="bob").ball for seed in range(20)} == {("bob", "build_up", None)}
    firsts = Counter(Story(seed=str(seed), home=None).ball[0] for seed in range(200))
    assert 80 < firsts["ann"] < 120


@pytest.mark.parametrize(
    ("holder", "trait", "zone", "action", "sums"),
    [
        ("a1", "playmaker", "build_up", "long_pass", (3, 3)),
        ("a1", "playmaker", "build_up", "pass", (3, 3)),
        ("a1", "playmaker", "build_up", "shot", (1, 3)),
        ("b1", "playmaker", "build_up", "long_pass", (2, 3)),
        ("a1", "marksman", "build_up", "shot", (3, 3)),
        ("a1", "marksman", "progression", "shot", (3, 3)),
        ("a1", "marksman", "final_third", "shot", (3, 3)),
        ("a1", "marksman", "build_up", "long_pass", (2, 3)),
        ("b1", "interceptor", "build_up", "long_pass", (2, 4)),
        ("b1", "interceptor", "build_up", "pass", (3, 3)),
        ("a1", "interceptor", "build_up", "long_pass", (2, 3)),
        ("b0", "acrobat", "build_up", "shot", (1, 4)),
        ("b0", "acrobat", "progression", "shot", (2, 4)),
        ("b0", "acrobat", "final_third", "shot", (3, 3)),
    ],
)
def test_a_trait_counts_in_its_own_duel_alone_and_only_if_the_room_wants(holder, trait, zone, action, sums):
    given = {holder: {"trait": trait}}
    assert in_zone(zone, **given).duel(action).sums[:2] == sums
    assert in_zone(zone, traits=False, **given).duel(action).sums == in_zone(zone).duel(action).sums


@pytest.mark.parametrize(
    ("play", "traits", "zone"),
    [(Story.duel, True, "progression"), (Story.win, True, "build_up"), (Story.duel, False, "build_up")],
)
def test_a_distributors_save_starts_his_side_in_progression(play, traits, zone):
    assert play(Story(b0={"trait": "distributor"}, traits=traits), "shot").ball == ("bob", zone, None)


def test_a_move_out_of_turn_late_or_by_a_stranger_is_refused():
    story = Story().kick_off()
    attack = {"footballer": "a1", "action": "pass"}
    assert story.refusal("bob", "attack", footballer="b1", action="pass") == "not_your_move"
    assert story.refusal("ann", "defend", footballer="a1") == "not_your_move"
    assert story.refusal("ann", "attack", turn=story.match.turn - 1, **attack) == "stale_move"
    assert story.refusal("eve", "attack", **attack) == "not_in_match"
    assert story.refusal("ann", "spent_elsewhere", card="ann-0") == "not_your_move"
    story.line_up("pass")
    assert story.refusal("ann", "card", card=story.side("bob").hand[0].id) == "card_not_held"
