"""Statistics that come late let no command claim what was already on television."""

import pytest

from tests.feed_ingest.following.captures import ApiFootball, Sportmonks
from tests.feed_ingest.following.ground import KICKOFF
from tests.feed_ingest.following.test_fair_play import place_of_command, position

TACKLER = 102


@pytest.mark.parametrize(
    ("kind", "counted_until", "tackled_in"),
    [
        pytest.param(ApiFootball, lambda minute: minute - 5, 1, id="five minutes behind, at kick-off"),
        pytest.param(Sportmonks, lambda minute: minute - 5, 12, id="five minutes behind"),
        pytest.param(ApiFootball, lambda minute: (minute - 1) // 5 * 5, 11, id="renewed every five minutes"),
        pytest.param(ApiFootball, lambda minute: max(minute - 5, min(minute - 1, 8)), 9, id="falling behind"),
    ],
)
def test_a_command_follows_a_tackle_that_is_counted_late(ground, kind, counted_until, tackled_in):
    capture = ground.open(kind.invented(eventful=False))
    capture.add("yellow", 1, 208)
    for poll in range(44):
        minute = poll // 2 + 1
        counted = max(counted_until(minute), 0)
        capture.count(TACKLER, tackle=round(90 / counted + 0.6) if counted >= tackled_in else 0)
        ground.show_reply(
            capture.at("1H", minute, share=counted / 90), after=KICKOFF + poll * 30 - ground.now
        )

    seen_at = KICKOFF + tackled_in * 60 - 55
    assert place_of_command(ground, seen_at)[0] >= position(ground, ground.sent(TACKLER, "tackle")[0])
    assert 240 <= ground.match.delay_seconds <= 390


def test_prompt_statistics_add_nothing_to_the_delay(ground, kind):
    ground.open(kind.invented())
    for poll in range(20):
        ground.show_reply(ground.capture.at("1H", poll // 2 + 1, share=(poll // 2 + 3) / 90))
    assert ground.match.delay_seconds == 90


def test_a_league_without_statistics_waits_for_them_for_a_while_only(ground, kind):
    ground.open(kind.invented())
    delays = []
    for minute in (2, 8, 17):
        ground.show("1H", minute, after=KICKOFF + minute * 60 - ground.now, without=["counters"])
        delays.append(ground.match.delay_seconds)
    assert delays[1:] == [390, 90]


def test_a_match_met_in_play_is_taken_to_have_late_statistics(ground, kind, monkeypatch):
    monkeypatch.delenv(*(each for each in ground.mock.settings(DELAY_SECONDS=0) if "DELAY" in each))
    ground.open(kind.invented())
    ground.play(20, 20)
    assert ground.match.delay_seconds == ground.subscription.delay_seconds + 300


def test_a_short_paid_quota_is_told_and_lengthens_the_delay(ground, quiet):
    ground.mock.quota = 21
    ground.play(21, 21)
    view = ground.view()
    assert view["coverage"]["poll_seconds"] in (150, 180, 510, 540)
    assert view["delay_seconds"] == 90 + view["coverage"]["poll_seconds"] - 30
