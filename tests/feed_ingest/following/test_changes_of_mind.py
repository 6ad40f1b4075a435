"""A provider that corrects itself, or says what nobody understands."""

import pytest

from rtff_shared.match_log import PeriodEnded, Retraction, Substitution


def score(capture, minute, scorer=110, assist=107):
    capture.count(scorer, goal=1, shot_on_target=1)
    capture.count(assist, assist=1, key_pass=1)
    return capture.add("goal", minute, scorer, assist)


def disallow(capture, goal):
    capture.remove(goal)
    capture.count(110, goal=0, shot_on_target=0)
    capture.count(107, assist=0, key_pass=0)


def show_in_full(ground, minute):
    """With the final counters, of which a single shot is not rounded away."""
    ground.show_reply(ground.capture.at("1H", minute, share=1))


def retractions(ground):
    return [each for each in ground.log if isinstance(each, Retraction)]


def changes(ground):
    return [(each.off, each.on, each.line_up_change) for each in ground.log if isinstance(each, Substitution)]


def test_counters_that_fall_take_back_the_latest_actions(ground, quiet):
    quiet.count(102, tackle=4)
    quiet.count(113, offside=1)
    show_in_full(ground, 30)
    tackles = ground.sent(102, "tackle")
    quiet.count(102, tackle=2)
    quiet.count(113, offside=0)
    show_in_full(ground, 31)

    withdrawn = [*tackles[2:], *ground.sent(113, "offside")]
    assert {each.retracts for each in retractions(ground)} == {each.id for each in withdrawn}
    ground.finish()


def test_a_goal_that_vanishes_is_retracted_with_its_assist_and_may_return_under_another_id(ground, quiet):
    goal = score(quiet, 21)
    ground.play(22, 22)
    quiet.remove(goal)
    ground.play(23, 23)
    assert (ground.score, ground.standing(107, "assist")) == ((0, 0), 0)
    score(quiet, 21)
    ground.play(24, 24)
    assert (ground.score, ground.standing(107, "assist")) == ((1, 0), 1)
    assert ground.sent(110, "goal_chalked_off") == []
    ground.finish()


def test_a_goal_that_stays_on_the_scoreboard_while_it_is_edited_is_sent_once(ground, quiet):
    goal = score(quiet, 21)
    ground.play(22, 22)
    reply = quiet.at("1H", 23)
    reply["events"].remove(goal)
    ground.show_reply(reply)
    quiet.remove(goal)
    score(quiet, 22)
    ground.play(24, 24)
    ground.finish()

    assert (len(ground.sent(110, "goal")), retractions(ground)) == (1, [])


def test_the_only_event_of_a_match_can_vanish(ground, kind):
    capture = ground.open(kind.invented(eventful=False))
    goal = score(capture, 5)
    ground.play(6, 6)
    disallow(capture, goal)
    ground.play(7, 7)
    assert (ground.score, ground.standing(107, "assist")) == ((0, 0), 0)


@pytest.mark.parametrize(("kind_of_goal", "scorer"), [("goal", 111), ("own_goal", 204)])
def test_a_goal_changes_its_scorer(ground, quiet, kind_of_goal, scorer):
    goal = score(quiet, 21)
    ground.play(22, 22)
    disallow(quiet, goal)
    quiet.add(kind_of_goal, 21, scorer)
    quiet.count(scorer, goal=int(kind_of_goal == "goal"))
    ground.play(23, 23)

    assert (ground.standing(110, "goal"), ground.standing(scorer, kind_of_goal), ground.score) == (
        0,
        1,
        (1, 0),
    )
    ground.finish()


@pytest.mark.parametrize("order", ["together", "review first", "goal goes first", "goal stays listed"])
def test_var_chalks_off_a_goal_once_and_its_shot_and_assist_go_too(ground, quiet, order):
    goal = score(quiet, 21)
    show_in_full(ground, 21)
    assert [ground.standing(*each) for each in [(110, "shot_on_target"), (107, "assist")]] == [1, 1]
    if order != "goal goes first":
        quiet.add("cancelled", 22, 110)
    if order != "review first":
        disallow(quiet, goal)
    reply = quiet.at("1H", 22, share=1)
    if order == "goal stays listed":
        reply["events"].append(goal)
    ground.show_reply(reply)
    if order == "review first":
        disallow(quiet, goal)
    elif order == "goal goes first":
        quiet.add("cancelled", 22, 110)
    show_in_full(ground, 23)

    assert ground.score == (0, 0)
    assert [ground.standing(*each) for each in [(110, "shot_on_target"), (107, "assist")]] == [0, 0]
    ground.finish()
    assert len(ground.sent(110, "goal_chalked_off")) == 1
    assert len(ground.sent(110, "goal")) == (2 if order == "goal goes first" else 1)


@pytest.mark.parametrize("minute", [22, 40])
def test_var_without_an_earlier_goal_sends_one_first_and_leaves_his_real_goal(ground, quiet, minute):
    score(quiet, 21)
    ground.play(21, 21)
    real = ground.sent(110, "goal")[0]
    quiet.add("cancelled", minute, 110)
    ground.play(minute, minute + 4)
    ground.finish()

    sent = ground.sent(110, "goal", "goal_chalked_off")
    assert [each.action for each in sent] == ["goal", "goal", "goal_chalked_off"]
    assert [each.id for each in ground.match.progress.incidents if each.action == "goal"] == [real.id]


def test_var_takes_the_earlier_of_his_two_goals(ground, quiet):
    first = score(quiet, 21)
    ground.play(21, 21)
    quiet.add("goal", 23, 110, 107)
    ground.play(23, 23)
    quiet.remove(first)
    quiet.add("cancelled", 22, 110)
    ground.play(24, 24)
    ground.finish()

    standing = [each.id for each in ground.match.progress.incidents if each.action == "goal"]
    assert standing == [ground.sent(110, "goal")[1].id]


@pytest.mark.parametrize("cards", [["red"], ["yellow", "second_yellow"]])
def test_a_rescinded_red_puts_him_back_on_the_pitch(ground, quiet, cards):
    for minute, card in enumerate(cards, 21):
        quiet.add(card, minute, 105)
    ground.play(25, 25)
    assert ground.match.progress.sent_off == ("105",)
    for event in [each for each in quiet.raw["events"] if quiet.minute(each) == (minute, 0)]:
        quiet.rescind(event)
    ground.play(26, 26)

    assert "105" in ground.match.progress.on_pitch
    assert (ground.standing(105, "red_card"), ground.standing(105, "yellow_card")) == (0, len(cards) - 1)
    ground.finish()


def test_a_first_yellow_given_to_another_undoes_the_red_of_the_second(ground, quiet):
    first = quiet.add("yellow", 21, 105)
    quiet.add("yellow", 30, 105)
    ground.play(30, 30)
    assert ground.match.progress.sent_off == ("105",)
    quiet.rescind(first)
    ground.play(31, 32)
    assert (ground.match.progress.sent_off, ground.standing(105, "yellow_card")) == ((), 1)


def test_substitutions_may_be_either_way_round_and_may_turn_round(ground, quiet):
    turning = quiet.add("sub", 21, 109, 112)
    quiet.add("sub", 21, 213, 210)
    ground.play(22, 22)
    quiet.remove(turning)
    quiet.add("sub", 21, 112, 109)
    quiet.add("sub", 70, 112, 113)
    ground.finish()

    assert sorted(changes(ground)) == [("109", "112", False), ("112", "113", False), ("210", "213", False)]
    assert ground.parked == []


@pytest.mark.parametrize("into", [112, 199])
@pytest.mark.parametrize("status", [("NS",), ("1H", 2)])
def test_a_changed_xi_is_a_substitution_and_whoever_drops_out_can_still_come_on(ground, kind, into, status):
    capture = ground.open(kind.invented(eventful=False))
    ground.show(*status)
    capture.swap_starter(109, into)
    capture.add("sub", 70, into, 109)
    ground.show(*status)
    ground.finish()

    assert changes(ground) == [("109", str(into), True), (str(into), "109", False)]


def test_what_is_unknown_is_parked_once_and_blocks_nothing(ground, quiet):
    quiet.add("novelty", 21, 104)
    stranger = quiet.add("yellow", 22, 199)
    quiet.add("sub", 23, 198, 109)
    quiet.add("sub", 23, 102, 103)
    score(quiet, 24)
    ground.play(24, 25)

    assert sorted(reason for _, reason in ground.parked) == [
        "A footballer in this substitution is not on the team sheet.",
        "The footballer is not on the team sheet.",
        "The kind of event is unknown.",
        "This substitution does not fit who is on the pitch.",
    ]
    assert (ground.score, ground.match.complete_until) == ((1, 0), pytest.approx(ground.now - 90, abs=1))
    assert ground.get("feed/status")["figures"]["parked_events"] == 4
    quiet.remove(stranger)
    quiet.add("yellow", 22, 104)
    ground.play(26, 26)
    assert (len(ground.parked), ground.standing(104, "yellow_card")) == (3, 1)
    ground.finish()


def test_an_unknown_status_is_parked_and_play_goes_on(ground, quiet):
    score(quiet, 21)
    ground.show("NEW", 22)
    assert (ground.score, ground.parked[0][1]) == ((1, 0), "The match's status is unknown.")
    ground.finish()
    assert ground.parked == []


def test_a_goal_by_a_stranger_spoils_the_clean_sheet_until_he_is_named(ground, quiet):
    goal = quiet.add("goal", 21, 199)
    ground.play(22, 22)
    assert (ground.score, ground.standing("unknown-home", "goal"), len(ground.parked)) == ((1, 0), 1, 1)
    quiet.remove(goal)
    score(quiet, 21)
    ground.finish()
    assert (ground.score, ground.parked) == ((1, 0), [])


@pytest.mark.parametrize("is_named", [True, False])
def test_half_time_waits_for_a_goal_that_only_the_scoreboard_has(ground, quiet, is_named):
    goal = score(quiet, 45)
    reply = quiet.at("HT", 45)
    reply["events"].remove(goal)
    ground.show_reply(reply)
    assert ground.whistles() == ["period_started 1"]
    ground.show_reply(quiet.at("HT", 45) if is_named else reply, after=30 if is_named else 300)

    log = ground.log
    assert isinstance(log[-1], PeriodEnded)
    assert ground.sent(110 if is_named else "unknown-home", "goal")[0] in log[:-1]
    ground.finish()


@pytest.mark.parametrize("blocks", [["counters"], ["events"], ["lineups"], ["counters", "events", "lineups"]])
def test_an_empty_block_takes_nothing_back(ground, kind, blocks):
    ground.open(kind.invented())
    ground.play(75, 75)
    ground.show("2H", 76, without=blocks)
    ground.show("2H", 77, without=blocks)
    assert (ground.score, ground.match.progress.sent_off) == ((2, 1), ("203",))
    ground.finish()
    assert retractions(ground) == []


@pytest.mark.parametrize("players", [[102], range(201, 215)])
def test_a_footballer_or_a_team_missing_from_the_statistics_loses_nothing(ground, quiet, players):
    ground.show_reply(quiet.without_counters_of(players).at("1H", 40))
    ground.finish()
    assert retractions(ground) == []
