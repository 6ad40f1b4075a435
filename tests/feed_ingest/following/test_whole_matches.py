"""Finished captures played out over time."""

import pytest

from rtff_shared.match_log import Action, PeriodEnded, Recording, Retraction, Substitution
from tests.feed_ingest.following import captures
from tests.feed_ingest.providers import invented
from tests.feed_ingest.providers.checks import actions_off_the_pitch, assert_sound, big_moments, substitutions

HALVES = ["period_started 1", "period_ended 1", "period_started 2", "period_ended 2"]
EXTRA_TIME = ["period_started 3", "period_ended 3", "period_started 4", "period_ended 4"]


def recording(ground):
    return Recording(match=ground.match.sheet, log=tuple(ground.log))


def test_a_match_is_followed_from_kick_off_to_its_end(ground, kind):
    ground.open(kind.invented())
    ground.play(1, 45, step=4)
    ground.show("1H", 45, 2, after=120)
    ground.show("HT", 45, 2)
    assert (ground.score, ground.get(f"matches/{ground.id}")["in_play"]) == ((2, 0), False)
    ground.play(46, 90, step=4)
    ground.finish()

    followed = recording(ground)
    assert_sound(followed)
    assert ground.score == (2, 1)
    assert sorted(big_moments(followed)) == sorted(invented.BIG_MOMENTS)
    assert [(each.off, each.on) for each in substitutions(followed)] == invented.SUBSTITUTIONS
    assert 600 <= ground.sent(110, "goal")[0].at < 660
    assert not any(isinstance(each, Retraction) for each in followed.log)
    assert ground.parked == []
    asked = len(ground.mock.requests)
    ground.wait(600)
    assert [
        each for each in ground.mock.requests[asked:] if "date" not in each and "between" not in each
    ] == []


@pytest.mark.parametrize(("name", "kind"), captures.REAL.items())
def test_a_real_capture_ends_equal_to_its_counters(ground, matches, name):
    capture = ground.open(captures.real(matches, name))
    ground.play(5, 45, step=10)
    ground.show("HT", 45)
    ground.play(50, 90, step=10)
    if capture.length > 90:
        ground.show("BT", 90)
        ground.play(95, 120, step=10)
    ground.finish("PEN" if capture.length > 90 else "FT")

    assert_sound(recording(ground))
    assert ground.whistles() == [*HALVES, *(EXTRA_TIME if capture.length > 90 else ()), "full_time"]
    final = ground.subscription.provider.snapshot(capture.raw)
    assert ground.score == final.score
    assert len(substitutions(recording(ground))) == sum(
        each.kind == "substitution" for each in final.incidents
    )
    assert ground.parked == []


@pytest.mark.parametrize("seen", [[], [("1H", 30)], [("1H", 30), ("2H", 50)], [("HT", 45)]])
def test_a_skipped_status_loses_no_whistle(ground, kind, seen):
    ground.open(kind.invented())
    for status, minute in seen:
        ground.show(status, minute)
    ground.finish()

    assert ground.whistles() == [*HALVES, "full_time"]
    assert_sound(recording(ground))
    assert sorted(big_moments(recording(ground))) == sorted(invented.BIG_MOMENTS)


def test_a_match_met_late_has_each_action_in_its_half_and_on_the_pitch(ground, kind):
    ground.open(kind.invented())
    ground.finish()

    log = ground.log
    half_time = next(index for index, each in enumerate(log) if isinstance(each, PeriodEnded))
    assert log.index(ground.sent(204, "own_goal")[0]) < half_time < log.index(ground.sent(210, "goal")[0])
    assert actions_off_the_pitch(recording(ground)) == []
    passes = [each.at for each in ground.sent(102, "pass")]
    assert sum(at < 2700 for at in passes) == pytest.approx(len(passes) / 2, abs=1)
    goal = log.index(ground.sent(210, "goal")[0])
    assert log.index(ground.sent(210, "shot_on_target")[0]) > goal


def test_extra_time_counts_though_full_time_was_shown_first_and_the_shoot_out_does_not(ground, quiet):
    ground.show("FT", 90)
    quiet.add("goal", 112, 110)
    quiet.add("shoot_out", 120, 111)
    quiet.count(110, goal=1, shot_on_target=1)
    quiet.go_to_extra_time()
    for status, minute in [("BT", 90), ("ET", 100), ("BT", 105), ("ET", 107), ("ET", 115), ("P", 120)]:
        ground.show(status, minute, after=60)
    ground.finish("PEN")

    assert ground.whistles() == [*HALVES, *EXTRA_TIME, "full_time"]
    assert ground.score == (1, 0)


def test_an_older_reply_takes_nothing_back(ground, quiet):
    ground.show("HT", 45)
    log = ground.log
    for stale in [("1H", 30), ("NS", 0)]:
        ground.show(*stale)
    assert ground.log == log
    ground.finish()
    assert ground.whistles() == [*HALVES, "full_time"]


def test_a_whistle_that_was_a_mistake_does_not_stop_the_match(ground, quiet):
    ground.show("HT", 45)
    ground.show("1H", 45, 4)
    assert ground.match.progress.in_play
    ground.finish()


def test_a_keeper_replaced_at_half_time_keeps_his_clean_sheet(ground, quiet):
    quiet.add("sub", 46, 114, 101)
    ground.show_reply(quiet.at("HT", 45) | {"events": quiet.raw["events"]})
    assert [type(each) for each in ground.log[-2:]] == [PeriodEnded, Substitution]


def test_a_league_without_statistics_scores_what_its_events_imply(ground, kind):
    ground.open(kind.invented())
    for status, minute in [("1H", 20), ("2H", 75), ("FT", 90)]:
        ground.show(status, minute, without=["counters"])
    ground.wait(600)

    assert ground.match.status == "finished"
    his = [each.action for each in ground.log if isinstance(each, Action) and each.footballer == "110"]
    assert his == ["goal", "shot_on_target", "penalty_missed"]
