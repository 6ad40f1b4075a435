"""A followed match never vouches for a moment whose actions it has yet to send."""

import pytest

from rtff_scoring.games.rtff.placement import LogEnd, Placer
from tests.feed_ingest.following.captures import ApiFootball

# The provider with the coarser clock.
pytestmark = pytest.mark.parametrize("kind", [ApiFootball])


def place_of_command(ground, made_at):
    """Where scoring puts a command that waits: its position in the log and its match time."""
    end = LogEnd(0, 0, 0)
    for batch in ground.batches:
        if batch.complete_until >= made_at:
            return Placer(end, batch.events, batch.occurred, 1).place(made_at)
        if batch.events:
            end = LogEnd(end.position + len(batch.events), batch.events[-1].at, batch.occurred[-1])
    return None


def position(ground, event):
    return ground.log.index(event) + 1


@pytest.mark.parametrize("reported_after", [0, 1, 2, 3])
def test_a_command_after_a_goal_follows_it_however_late_within_the_delay_it_is_reported(
    ground, quiet, reported_after
):
    ground.play(21, 24)
    scored_at = ground.now + 25
    for poll in range(8):
        if poll == reported_after:
            quiet.add("goal", 25, 110)
        ground.show("1H", 25 + poll // 2)

    goal = position(ground, ground.sent(110, "goal")[0])
    assert place_of_command(ground, scored_at + 3)[0] >= goal
    assert place_of_command(ground, scored_at - 90 - 30)[0] < goal


@pytest.mark.parametrize("fault", ["errors", "stuck", "no events", "no statistics", "no scorer"])
def test_commands_wait_while_the_provider_may_be_hiding_a_goal(ground, quiet, fault):
    stuck, made_at = quiet.at("1H", 20), ground.now + 13
    goal = quiet.add("goal", 21, 110)
    ground.mock.faults = [(500, {}, b"")] * 3 * (fault == "errors")
    for minute in (21, 22, 23):
        reply = quiet.at("1H", minute)
        if fault == "no scorer":
            reply["events"].remove(goal)
        blocks = {"no events": ["events"], "no statistics": ["counters"]}.get(fault, [])
        ground.show_reply(stuck if fault == "stuck" else quiet.blank(reply, *blocks), after=60)
    assert place_of_command(ground, made_at) is None

    ground.play(24, 26)
    assert place_of_command(ground, made_at)[0] >= position(ground, ground.sent(110, "goal")[0])


def test_commands_do_not_wait_for_ever_for_statistics_that_have_gone(ground, quiet):
    made_at = ground.now
    for minute in range(21, 28):
        ground.show("1H", minute, after=60, without=["counters"])
    assert place_of_command(ground, made_at)


def test_commands_are_placed_at_half_time_but_not_after_the_final_whistle(ground, quiet):
    ground.show("HT", 45)
    in_the_interval = ground.now + 10
    ground.wait(120)
    assert place_of_command(ground, in_the_interval) == (len(ground.log), ground.log[-1].at)

    ground.play(90, 90)
    ground.show("FT", 90)
    too_late = ground.now
    ground.finish()
    assert place_of_command(ground, too_late) is None
