"""Chaos cards' windows, limits, reactions and onlookers."""

from rtff_scoring.engine.totally_football import referee
from rtff_scoring.engine.totally_football.moves import Entry
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from tests.scoring.engine.totally_football.story import Story

BOTH = {"ann": "window", "bob": "window"}


def with_cat(**given):
    return Story(**given).move("cat", "opt_in", on=True)


def test_a_window_opens_though_nobody_could_use_it_and_closes_when_all_have_passed():
    story = Story().line_up("pass").reveal()
    assert story.waiting == BOTH
    assert story.move("ann", "pass").waiting == {"bob": "window"}
    assert story.move("bob", "pass").match.duels_played == 1


def test_no_card_is_played_outside_a_window_or_after_passing():
    story = Story(ann=["home_advantage"]).kick_off()
    assert story.chaos_refusal("ann", "home_advantage") == "no_window"
    assert story.line_up("pass").lay("ann").chaos_refusal("ann", "home_advantage") == "no_window"
    assert story.lay("bob").move("ann", "pass").chaos_refusal("ann", "home_advantage") == "no_window"


def test_one_who_had_passed_may_still_react():
    story = Story(bob=["red_card"]).line_up("pass").reveal(("pass", 1)).move("ann", "pass")
    assert story.chaos("bob", "red_card").chaos("ann", "varcical").sums == (4, 3, "ann")


def test_nothing_else_moves_while_a_card_can_be_answered():
    story = Story(ann=["terrace_anthem"]).line_up("pass").chaos("ann", "terrace_anthem")
    assert (story.waiting, story.sums[:2]) == (BOTH, (3, 3))
    assert story.refusal("bob", "card", card=story.side("bob").hand[0].id) == "not_your_move"
    assert story.chaos_refusal("ann", "varcical") == "wrong_moment"
    assert story.everybody_passes().waiting == {"ann": "move", "bob": "move"}


def test_a_manager_plays_three_a_match_and_a_cancelled_one_counts():
    story = Story(ann=["lucky_laces", "overslept", "uncut_grass", "red_card"])
    story.chaos("ann", "lucky_laces").chaos("bob", "varcical").everybody_passes()
    story.chaos("ann", "overslept").chaos("ann", "uncut_grass").everybody_passes().line_up("pass").reveal()
    assert (story.chaos_refusal("ann", "red_card"), story.waiting) == ("match_limit", {"bob": "window"})


def test_two_fit_on_a_duel_across_its_windows_reactions_and_onlookers_included():
    story = with_cat(ann=["terrace_anthem", "red_card"]).line_up("pass").chaos("ann", "terrace_anthem")
    story.chaos("cat", "varcical", helps="bob")
    assert story.chaos_refusal("ann", "varcical") == "duel_limit"
    assert story.reveal().sums == (3, 3, "bob")
    assert story.match.duels_played == 1
    story.line_up("pass").reveal().everybody_passes().line_up("pass").reveal().move("cat", "pass")
    assert story.chaos("ann", "red_card").everybody_passes().match.last_duel.decided_by == "red_card"


def test_before_the_match_a_cancellation_can_itself_be_cancelled():
    story = Story(ann=["home_advantage"]).chaos("ann", "home_advantage")
    story.chaos("bob", "varcical").chaos("ann", "varcical").everybody_passes()
    assert story.seen().board.wins_ties == "ann"


def test_a_card_is_judged_by_what_the_card_before_it_will_have_done():
    story = Story(ann=["into_the_mixer"], bob=["slow_ball_boy"]).duels_until(10).line_up("shot")
    story.move("bob", "roll").chaos("ann", "into_the_mixer").chaos("bob", "slow_ball_boy")
    assert story.ball[1] == "build_up"
    story = Story(ann=["encore"], bob=["drowned_out"]).line_up("pass").reveal(("pass", 2))
    assert story.chaos("bob", "drowned_out").chaos_refusal("ann", "encore") == "no_effect"


def test_an_onlooker_opts_in_and_names_a_side_and_a_player_helps_only_their_own():
    story = Story(ann=["red_card"], cat=["red_card"]).line_up("pass").reveal()
    assert (story.waiting, story.chaos_refusal("cat", "red_card", "ann")) == (BOTH, "not_opted_in")
    assert story.move("cat", "opt_in", on=True).waiting == BOTH | {"cat": "window"}
    for manager, helps in (("cat", None), ("cat", "cat"), ("cat", "eve"), ("ann", "bob")):
        assert story.chaos_refusal(manager, "red_card", helps) == "bad_side"
    assert story.refusal("ann", "opt_in", on=False) == "not_an_onlooker"
    assert story.chaos("cat", "red_card", "ann").everybody_passes().sums == (3, 3, "ann")
    assert [each.chaos_plays_left for each in story.seen().board.managers] == [3, 3, 2]


def test_an_onlooker_too_plays_three_a_match():
    story = with_cat(cat=["lucky_laces", "overslept", "uncut_grass", "home_advantage"])
    for kind in ("lucky_laces", "overslept", "uncut_grass"):
        story.chaos("cat", kind, "bob")
    assert story.chaos_refusal("cat", "home_advantage", "bob") == "match_limit"


def test_the_reveal_waits_for_an_onlooker_until_they_pass_or_leave():
    for kind, details in (("pass", {}), ("opt_in", {"on": False}), ("auto_pass", {"on": True})):
        story = with_cat().line_up("pass").reveal(("pass", 2))
        assert (story.waiting, story.sums) == ({"cat": "window"}, (3, 3, None))
        assert story.move("cat", kind, **details).sums == (5, 3, "ann")


def test_managers_who_pass_every_window_play_a_duel_in_four_moves():
    story = Story().move("ann", "auto_pass", on=True).move("bob", "auto_pass", on=True).kick_off()
    before = story.match.seq
    story.line_up("pass").reveal()
    assert (story.match.duels_played, story.match.seq - before) == (1, 4)


def test_nobody_is_asked_to_react_to_their_own_card():
    story = Story(ann=["by_a_bootlace"]).line_up("pass").reveal().chaos("ann", "by_a_bootlace")
    assert [story.seen(each).hand.hint for each in ("ann", "bob")] == ["window", "reaction"]


def test_the_clock_says_what_it_chose_but_keeps_a_card_secret():
    story = Story(shoot_out=True)
    told = {}
    while story.match.stage != "finished":
        manager, stage = next(iter(story.waiting)), story.match.stage
        move = story.seen(manager).hand.legal[0].move
        story.match = referee.play(story.match, Entry(manager, move, "clock"))
        if move.type != "pass":
            told.setdefault(stage, story.match.news[0].text.removeprefix("Time is up: the clock chooses "))
    assert told == {
        "kick_off": "a0 in goal for Ann.",
        "attack": "a pass by a1 for Ann.",
        "defend": "b1 to defend for Bob.",
        "cards": "an action card for Ann.",
        "roll": "to roll the die for Ann.",
        "order": "the best takers first for Ann.",
        "penalty": "to take the penalty for Ann.",
    }


def test_changes_of_preference_are_limited():
    story = Story()
    for change in range(NEWEST.preference_changes):
        story.move("cat", "opt_in", on=change % 2 == 0)
    assert story.refusal("cat", "opt_in", on=True) == "too_many_changes"
    assert story.seen("cat").hand.legal == []
