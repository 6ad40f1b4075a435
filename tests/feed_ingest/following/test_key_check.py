"""`rtff feed check`."""

import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from rtff_cli.commands.feed import command
from tests.feed_ingest.following.captures import ApiFootball
from tests.feed_ingest.following.mocks import KEY, FreeApiFootballMock


def check(env):
    return CliRunner().invoke(command, ["check"], env=env)


def schedule(mock, kind):
    for number, league in ((1, 39), (2, 40)):
        capture = kind.invented(number)
        capture.schedule(int(time.time()), league)
        mock.fixtures[number] = capture.at("NS")


@pytest.mark.parametrize(("leagues", "shown"), [("39", 1), ("", 2)])
def test_a_good_key_shows_its_plan_its_quota_and_todays_matches(mock, kind, leagues, shown):
    schedule(mock, kind)
    done = check(mock.settings(LEAGUES=leagues))
    assert done.exit_code == 0
    assert f"the key works.\nPlan: {'Mega' if kind is ApiFootball else 'Growth'}\nQuota: 9999" in done.output
    assert "Harbour v Moor (league 39, Invented League): scheduled" in done.output
    assert done.output.count("Harbour v Moor") == shown


def test_a_free_key_is_refused_nothing_and_is_told_its_limits():
    with closing(FreeApiFootballMock()) as mock:
        schedule(mock, ApiFootball)
        output = check(mock.settings()).output
    assert "Plan: Free" in output
    assert "of 100 requests left" in output
    assert "only the matches that a room chooses" in output
    assert mock.refused == []


def test_a_bad_key_fails_with_the_providers_words_and_is_not_shown(mock):
    done = check(mock.settings(KEY=f"not-{KEY}"))
    assert done.exit_code == 1
    assert "The key [key] is not valid." in done.output


def test_without_a_key_it_names_the_settings():
    done = check({})
    assert (done.exit_code, "Set RTFF_API_FOOTBALL_KEY or RTFF_SPORTMONKS_KEY." in done.output) == (1, True)
