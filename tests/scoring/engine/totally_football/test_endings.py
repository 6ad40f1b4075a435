"""Added time, full time and penalties."""

import hashlib
from collections import Counter

import pytest

from rtff_scoring.engine.totally_football.result import Result, result
from tests.scoring.engine.totally_football.story import Story

GOAL, SAVE = [6, 1], [1, 6]


def last_shot(story, shooter=None):
    return story.line_up("shot", shooter).roll().everybody_passes()


def at_penalties(dice, **given):
    dice += SAVE
    return last_shot(Story(shoot_out=True, **given).duels_until(10))


def in_order(story):
    """Ann's takers go from a10 down, and Bob's from b1 up."""
    story.move("ann", "order", order=tuple(f"a{number}" for number in range(10, 0, -1)))
    return story.move("bob", "order", order=tuple(f"b{number}" for number in range(1, 11)))


def kick(story):
    [kicker] = story.waiting
    return story.move(kicker, "roll")


def test_added_time_follows_the_tenth_card_and_is_one_shot():
    story = Story().duels_until(9)
    assert story.seen().board.period == "play"
    story.duels_until(10)
    assert (story.seen().board.period, [side.hand for side in story.match.sides]) == ("added_time", [(), ()])
    assert story.refusal("ann", "attack", footballer="a10", action="pass") == "bad_action"


@pytest.mark.parametrize(
    ("rolls", "sums", "ending"),
    [
        ([6, 3], (7, 6, "ann"), Result({"ann": 1, "bob": 0}, None, "ann")),
        ([5, 3], (6, 6, "bob"), Result({"ann": 0, "bob": 0}, None, None)),
    ],
)
def test_the_last_shot_adds_a_die_to_shoot_and_to_save(dice, rolls, sums, ending):
    dice += rolls
    story = last_shot(Story().duels_until(10))
    assert (story.sums, result(story.match)) == (sums, ending)
    assert story.refusal("ann", "roll") == "match_over"


def test_the_carrier_takes_the_last_shot_from_where_the_ball_is(dice):
    story = Story().duels_until(9).duel("pass", defender="a10")
    assert story.refusal("ann", "attack", footballer="a9", action="shot") == "bad_footballer"
    dice += [4, 4]
    assert last_shot(story, "a10").sums == (3 - 1 + 4, 3 + 4, "bob")


def test_a_side_that_concedes_in_the_tenth_duel_chooses_who_shoots_from_its_build_up(dice):
    story = Story(a9={"shoot": 6, "trait": "marksman"}, shoot_out=True).duels_until(9).win("shot")
    assert (story.goals, story.ball) == ((0, 1), ("ann", "build_up", None))
    dice += [1, 4]
    assert last_shot(story, "a9").sums == (7, 7, "bob")
    assert result(story.match) == Result({"ann": 0, "bob": 1}, None, "bob")


def test_dice_follow_from_the_seed_by_the_published_formula():
    story = last_shot(Story(seed="published", home="bob").duels_until(10))
    duel = story.match.last_duel
    digests = [hashlib.sha256(f"published/dice/{draw}/0".encode()).digest() for draw in (1, 2)]
    assert [each.parts[-1].value for each in (duel.attack, duel.defence)] == [
        int.from_bytes(digest) % 6 + 1 for digest in digests
    ]


def test_a_die_has_six_fair_sides():
    match = Story().match
    rolls = Counter(match.roll() for _ in range(3000))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6]
    assert all(430 < times < 570 for times in rolls.values())


def test_squads_are_whole_for_a_shoot_out_and_each_names_all_its_outfielders(dice):
    story = at_penalties(dice)
    assert (story.waiting, story.discards("ann")) == ({"ann": "move", "bob": "move"}, [])
    takers = tuple(f"a{number}" for number in range(1, 11))
    for order in (takers[:5], (*takers[:9], "a1"), (*takers, "a0"), None):
        assert story.refusal("ann", "order", order=order) == "bad_order"


@pytest.mark.parametrize(
    ("kicks", "score", "winner"),
    [
        pytest.param("Gx Gx Gx", (3, 0), "ann", id="over after three each"),
        pytest.param("xG xG GG x", (1, 3), "bob", id="over on the first side's miss"),
        pytest.param("GG GG GG Gx G", (5, 3), "ann", id="the last kick is not needed"),
        pytest.param("GG GG GG GG xG", (4, 5), "bob", id="the last kick decides"),
        pytest.param("GG GG GG GG GG xx GG Gx", (7, 6), "ann", id="sudden death"),
        pytest.param("xx " * 11 + "xG", (0, 1), "bob", id="the order begins again"),
    ],
)
def test_a_shoot_out_ends_as_soon_as_it_is_decided(dice, kicks, score, winner):
    story = in_order(at_penalties(dice))
    for outcome in kicks.replace(" ", ""):
        dice += GOAL if outcome == "G" else SAVE
        kick(story)
    assert result(story.match) == Result({"ann": 0, "bob": 0}, {"ann": score[0], "bob": score[1]}, winner)
    takers = [news.duel.attack.footballer for news in story.told("penalty")]
    declared = [taker for turn in range(12) for taker in (f"a{10 - turn % 10}", f"b{1 + turn % 10}")]
    assert takers == declared[: len(takers)]


def test_a_penalty_has_no_distance_no_window_and_a_tie_is_a_save(dice):
    story = in_order(at_penalties(dice, ann=["red_card"], a10={"shoot": 5}, b0={"trait": "acrobat"}))
    assert story.chaos_refusal("ann", "red_card") == "no_window"
    dice += [2, 4]
    assert kick(story).sums == (7, 7, "bob")


def test_home_advantage_wins_a_tied_penalty(dice):
    story = Story(ann=["home_advantage"], shoot_out=True).chaos("ann", "home_advantage").everybody_passes()
    dice += [*SAVE, 3, 3, 3, 3]
    in_order(last_shot(story.duels_until(10)))
    assert [kick(story).sums for _ in range(2)] == [(6, 6, "ann")] * 2


def test_the_home_side_kicks_first_and_without_one_a_coin_of_its_own_decides(dice):
    assert in_order(at_penalties(dice, home="bob")).waiting == {"bob": "move"}
    stories = [in_order(at_penalties(dice, home=None, seed=str(seed))) for seed in range(16)]
    assert len({(story.told("kick_off")[0].manager, *story.waiting) for story in stories}) == 4


def test_a_shoot_out_that_nobody_can_win_still_ends():
    hopeless = {f"{side}{n}": {"shoot": 1} if n else {"save": 6} for side in "ab" for n in range(11)}
    story = in_order(last_shot(Story(shoot_out=True, **hopeless).duels_until(10)))
    for _ in range(100):
        kick(story)
    assert result(story.match).winner in ("ann", "bob")
    assert story.news[-1].text.endswith("wins on the toss of a coin, after 50 penalties each.")
