"""What each kind of chaos card does, and when."""

import pytest
from msgspec.structs import replace

from tests.scoring.engine.totally_football.story import KINDS, Story

WHEN = {
    "before_match": "home_advantage two_headed_coin lucky_laces leaked_team_sheet uncut_grass overslept "
    "back_to_the_whiteboard",
    "before_duel": "home_advantage back_to_the_whiteboard crossed_wires terrace_anthem tailwind "
    "drawbridge_up low_sun molehill orange_slices",
    "after_reveal": "red_card home_advantage by_a_bootlace drowned_out encore off_the_shin",
    "added_time": "home_advantage terrace_anthem tailwind low_sun molehill into_the_mixer slow_ball_boy",
    "after_dice": "red_card home_advantage by_a_bootlace wasnt_ready jelly_legs",
}
REACH = {
    "before_match": lambda story: story,
    "before_duel": lambda story: story.line_up("pass"),
    "after_reveal": lambda story: story.line_up("pass").reveal(),
    "added_time": lambda story: story.duels_until(10).line_up("shot"),
    "after_dice": lambda story: story.duels_until(10).line_up("shot").roll(),
}


def holding(manager, kind, **given):
    return Story(**{manager: [kind]}, **given)


def played(story, manager, kind):
    return story.chaos(manager, kind).everybody_passes()


@pytest.mark.parametrize("moment", WHEN)
def test_each_kind_is_played_at_its_own_moments_alone(moment):
    story, timely = REACH[moment](Story()), set()
    [card, *_] = story.match.seats["ann"].hand
    for kind in KINDS:
        story.match.change_seat("ann", hand=(replace(card, kind=kind),))
        if getattr(story.attempt("ann", "chaos", card=card.id), "code", None) != "wrong_moment":
            timely.add(kind)
    assert timely == set(WHEN[moment].split())


def test_the_other_kinds_are_the_reactions():
    assert set(KINDS) - set(" ".join(WHEN.values()).split()) == {
        "varcical",
        "wrong_dugout",
        "sense_of_injustice",
    }


@pytest.mark.parametrize(("manager", "card", "sums"), [("ann", -3, (0, 3, "ann")), ("bob", 3, (6, 3, "bob"))])
def test_red_card_wins_the_duel_whatever_the_totals(manager, card, sums):
    story = played(holding(manager, "red_card").line_up("pass").reveal(("pass", card)), manager, "red_card")
    assert (story.sums, story.match.last_duel.decided_by, story.ball[0]) == (sums, "red_card", manager)
    assert story.duel("pass").match.last_duel.decided_by == "tie"


def test_of_two_red_cards_the_later_stands():
    story = Story(ann=["red_card"], bob=["red_card"]).line_up("pass").reveal(("pass", 3))
    assert story.chaos("ann", "red_card").chaos("bob", "red_card").sums == (6, 3, "bob")


def test_the_latest_home_advantage_wins_ties_in_attack_and_in_defence():
    story = played(Story(ann=["home_advantage"], bob=["home_advantage"]), "ann", "home_advantage")
    assert (story.duel("pass").sums, story.match.last_duel.decided_by) == ((3, 3, "ann"), "home_advantage")
    assert story.duel("pass", bob=("intercept", 1)).sums == (3, 4, "bob")
    assert story.duel("pass").sums == (3, 3, "ann")
    assert played(story.line_up("pass").reveal(), "bob", "home_advantage").sums == (3, 3, "bob")
    assert story.duel("pass").sums == (3, 3, "bob")


def test_two_headed_coin_takes_the_first_attack():
    story = Story(ann=["two_headed_coin"], bob=["two_headed_coin"])
    assert story.chaos_refusal("ann", "two_headed_coin") == "no_effect"
    assert played(story, "bob", "two_headed_coin").kick_off().ball == ("bob", "build_up", None)


@pytest.mark.parametrize(
    ("manager", "kind", "action", "other", "sums"),
    [
        ("ann", "lucky_laces", "dribble", "pass", (4, 3)),
        ("bob", "leaked_team_sheet", "pass", "dribble", (3, 4)),
        ("bob", "uncut_grass", "pass", "dribble", (2, 3)),
    ],
)
def test_a_card_for_the_whole_match_changes_one_stat_of_one_side(manager, kind, action, other, sums):
    def after(duels):
        return played(holding(manager, kind), manager, kind).duels_until(duels)

    assert [after(duels).duel(action).sums[:2] for duels in (0, 8)] == [sums] * 2
    assert after(0).duel(other).sums[:2] == after(1).duel(action).sums[:2] == (3, 3)


def test_overslept_discards_their_best_and_orange_slices_takes_back_ones_own():
    story = Story(ann=["overslept", "orange_slices"], bob=["orange_slices"], b7={"shoot": 6}, b0={"save": 6})
    assert played(story, "ann", "overslept").discards("bob") == ["b7"]
    assert story.line_up("dribble").chaos_refusal("ann", "orange_slices") == "no_effect"
    story.reveal(("dribble", 3)).everybody_passes().line_up("pass")
    assert story.discards("bob") == ["b7", "b1"]
    assert played(story, "bob", "orange_slices").discards("bob") == ["b1"]


def test_back_to_the_whiteboard_swaps_the_three_smallest_cards():
    story = holding("ann", "back_to_the_whiteboard")
    values = [3, 1, -3, 2, -1, 2, 1, -2, 3, 2]
    side, top = story.side("ann"), story.match.deck[:3]
    side.hand = tuple(replace(card, value=value) for card, value in zip(side.hand, values, strict=True))
    hand = played(story, "ann", "back_to_the_whiteboard").side("ann").hand
    assert ([card.value for card in hand[:7]], hand[7:]) == ([3, -3, 2, 2, -2, 3, 2], top)


def test_crossed_wires_swaps_two_of_theirs_but_not_one_already_laid():
    story = holding("ann", "crossed_wires").line_up("pass").lay("bob")
    ours, theirs = story.side("ann"), story.side("bob")
    played(story, "ann", "crossed_wires")
    now = story.side("bob")
    assert (story.side("ann").hand, now.card, len(now.hand)) == (ours.hand, theirs.card, 9)
    assert len(set(now.hand) - set(theirs.hand)) == 2


@pytest.mark.parametrize(
    ("manager", "kind", "action", "sums"),
    [
        ("ann", "terrace_anthem", "pass", (5, 3)),
        ("bob", "terrace_anthem", "shot", (1, 5)),
        ("ann", "tailwind", "long_pass", (5, 3)),
        ("ann", "tailwind", "shot", (4, 3)),
        ("ann", "tailwind", "pass", None),
        ("bob", "tailwind", "long_pass", None),
        ("bob", "drawbridge_up", "pass", (3, 6)),
        ("bob", "drawbridge_up", "dribble", (3, 6)),
        ("bob", "drawbridge_up", "shot", None),
        ("ann", "drawbridge_up", "pass", None),
        ("ann", "low_sun", "shot", (1, 1)),
        ("ann", "low_sun", "pass", None),
        ("bob", "low_sun", "shot", None),
    ],
)
def test_a_boost_lasts_one_duel_and_is_refused_where_it_could_do_nothing(manager, kind, action, sums):
    story = holding(manager, kind).line_up(action)
    if sums is None:
        assert story.chaos_refusal(manager, kind) == "no_effect"
    else:
        assert played(story, manager, kind).reveal().everybody_passes().sums[:2] == sums
        assert story.duel("shot" if story.ball[1] == "final_third" else "pass").sums[:2] == (3, 3)


@pytest.mark.parametrize(("roll", "total"), [(1, 2), (6, 7)])
def test_molehill_adds_a_die_less_two(dice, roll, total):
    dice.append(roll)
    assert played(holding("bob", "molehill").line_up("pass"), "bob", "molehill").sums[:2] == (3, total)


@pytest.mark.parametrize(
    ("manager", "kind", "sums"),
    [
        ("ann", "by_a_bootlace", (3, 3, "bob")),
        ("ann", "drowned_out", (5, 3, "ann")),
        ("ann", "encore", (4, 3, "ann")),
        ("ann", "off_the_shin", (8, 3, "ann")),
        ("bob", "by_a_bootlace", (2, 4, "bob")),
        ("bob", "drowned_out", (0, 3, "bob")),
        ("bob", "encore", (-1, 3, "bob")),
        ("bob", "off_the_shin", (-2, 3, "bob")),
    ],
)
def test_cards_after_the_reveal_change_the_sum(manager, kind, sums):
    story = holding(manager, kind).line_up("pass").reveal(ann=("pass", 2), bob=("pass", -3))
    assert played(story, manager, kind).sums == sums


@pytest.mark.parametrize("kind", ["drowned_out", "encore", "off_the_shin"])
def test_an_action_card_that_did_nothing_cannot_be_changed(kind):
    story = holding("ann", kind).line_up("pass").reveal(ann=("shoot", 2), bob=("tackle", 1))
    assert story.chaos_refusal("ann", kind) == "no_effect"


def test_two_changes_to_one_action_card_multiply():
    story = Story(ann=["encore"], bob=["off_the_shin"]).line_up("pass").reveal(ann=("pass", 2))
    assert story.chaos("ann", "encore").chaos("bob", "off_the_shin").sums[:2] == (3 - 4, 3)


def test_wrong_dugout_turns_a_card_on_its_player():
    story = Story(ann=["terrace_anthem"], bob=["wrong_dugout"]).line_up("pass")
    assert story.chaos("ann", "terrace_anthem").chaos("bob", "wrong_dugout").sums[:2] == (3, 5)


def test_a_stolen_card_that_cannot_help_the_thief_does_nothing_and_says_so():
    story = Story(ann=["low_sun"], bob=["wrong_dugout"]).line_up("shot")
    assert story.chaos("ann", "low_sun").chaos("bob", "wrong_dugout").sums[:2] == (1, 3)
    assert story.news[-1].text == "Low Sun can do nothing for Bob."


def test_a_cancellation_cannot_be_stolen():
    story = Story(ann=["lucky_laces", "wrong_dugout"]).chaos("ann", "lucky_laces").chaos("bob", "varcical")
    assert story.chaos_refusal("ann", "wrong_dugout") == "no_effect"


def test_sense_of_injustice_answers_a_card_on_a_duel():
    story = Story(ann=["by_a_bootlace", "overslept"], bob=["sense_of_injustice"]).chaos("ann", "overslept")
    assert story.chaos_refusal("bob", "sense_of_injustice") == "no_effect"
    story.everybody_passes().line_up("pass").reveal().chaos("ann", "by_a_bootlace")
    assert story.chaos("bob", "sense_of_injustice").sums == (4, 5, "bob")


@pytest.mark.parametrize(
    ("manager", "other", "kind", "shoot"),
    [("ann", "bob", "into_the_mixer", 3), ("bob", "ann", "slow_ball_boy", 1)],
)
def test_the_last_shot_is_moved_from_progression(manager, other, kind, shoot):
    story = Story(ann=[kind], bob=[kind]).duels_until(9).duel("pass").line_up("shot")
    assert (story.sums[0], story.chaos_refusal(other, kind)) == (2, "no_effect")
    assert played(story, manager, kind).sums[0] == shoot


@pytest.mark.parametrize(("kind", "roll", "sums"), [("wasnt_ready", 6, (7, 6)), ("jelly_legs", 1, (5, 4))])
def test_a_die_is_rolled_again_and_the_window_reopens_on_it(dice, kind, roll, sums):
    dice += [4, 3, roll]
    story = Story(ann=[kind], bob=["red_card"]).duels_until(10).line_up("shot").roll()
    story.chaos("ann", kind).move("ann", "pass").move("bob", "pass")
    assert (story.sums, story.waiting) == ((*sums, "ann"), {"ann": "window", "bob": "window"})
    assert story.chaos("bob", "red_card").goals == (0, 0)
