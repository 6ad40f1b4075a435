"""Substitutions that are taken back, times that slip, and matches that are reopened."""

from rtff_shared.match_log import FullTime, SubstitutionUndone


def standing(ground):
    return ground.match.progress.substitutions


def undos(ground):
    return sum(isinstance(each, SubstitutionUndone) for each in ground.log)


def test_a_changed_substitution_is_undone_and_made_again_at_once(ground, quiet):
    wrong = quiet.add("sub", 21, 109, 112)
    ground.play(21, 21)
    quiet.remove(wrong)
    quiet.add("sub", 21, 110, 112)
    ground.play(22, 22)
    assert (standing(ground), undos(ground), ground.parked) == ([("110", "112")], 1, [])
    ground.finish()


def test_a_dropped_one_is_undone_unless_it_is_back_in_the_next_reply(ground, quiet):
    made = quiet.add("sub", 21, 109, 112)
    ground.play(21, 21)
    quiet.remove(made)
    ground.play(22, 22)
    made = quiet.add("sub", 21, 109, 112)
    ground.play(23, 24)
    assert undos(ground) == 0
    quiet.remove(made)
    ground.play(25, 26)
    assert (standing(ground), undos(ground)) == ([], 1)
    assert "109" in ground.match.progress.on_pitch


def test_a_list_that_is_missing_undoes_nothing(ground, quiet):
    quiet.add("yellow", 21, 104)
    quiet.add("sub", 21, 109, 112)
    ground.play(21, 21)
    for minute in (22, 23, 24):
        ground.show_reply(quiet.at("1H", minute) | {"events": []}, after=60)
    assert standing(ground) == [("109", "112")]


def test_one_that_the_rules_would_not_undo_is_parked(ground, quiet):
    first = quiet.add("sub", 21, 109, 112)
    quiet.add("sub", 22, 112, 113)
    ground.play(22, 22)
    quiet.remove(first)
    ground.play(23, 24)
    assert undos(ground) == 0
    assert [payload for payload, _ in ground.parked] == ['"Footballer 112 on for 109"']


def test_the_operators_substitution_and_undo_both_stand(ground, quiet):
    quiet.add("sub", 21, 109, 112)
    ground.play(21, 21)
    [made] = ground.get(f"matches/{ground.id}")["can_undo"]
    by_hand = [
        {"type": "substitution_undone", "undoes": made},
        {"type": "substitution", "off": "210", "on": "213"},
    ]
    ground.act("events", events=by_hand)
    ground.play(22, 24)
    assert (standing(ground), ground.parked) == ([("210", "213")], [])


def test_a_clock_that_slips_is_parked_and_play_goes_on(ground, quiet):
    ground.play(55, 55)
    before = ground.match.progress.at
    ground.show("2H", 560)
    assert before <= ground.match.progress.at <= before + 60
    assert ground.parked == [('"The match\'s clock"', "It is more than an hour of play past the clock.")]
    quiet.add("goal", 57, 110)
    ground.play(57, 58)
    assert (ground.score, ground.parked) == ((1, 0), [])


def test_an_event_whose_minute_slips_is_parked(ground, quiet):
    reply = quiet.at("1H", 21)
    reply["events"].append(quiet.add("yellow", 210, 104))
    ground.show_reply(reply, after=60)
    assert ground.standing(104, "yellow_card") == 0
    assert [reason for _, reason in ground.parked] == ["It is more than an hour of play past the clock."]


def test_a_reopened_match_takes_the_providers_correction_once_it_is_resumed(ground, quiet):
    goal = quiet.add("goal", 21, 110)
    ground.blow()
    ground.act("reopen")
    ground.wait(600)
    assert ground.match.status == "live"
    quiet.remove(goal)
    quiet.add("goal", 21, 111)
    ground.act("resume")
    ground.blow()
    assert (ground.standing(110, "goal"), ground.standing(111, "goal")) == (0, 1)
    assert sum(isinstance(each, FullTime) for each in ground.log) == 2
