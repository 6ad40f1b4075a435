"""On a delayed feed, a command takes its place in the log at the time when it was really made."""

import time

import pytest

from rtff_shared.match_log import Action, Clock, FullTime
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, Screen, goal

DOUBLE_DOWN = {"card": "double_down", "footballer": OUTFIELD[0]}


@pytest.fixture
def live(scoring):
    match = scoring.match(delay_seconds=40)
    game = match.game(ann_holds="double_down")
    match.push(KICK_OFF, occurred=(time.time(),))
    assert game.ann.get(game.path)["status"] == "live"
    return match, game


def test_a_card_misses_the_goal_before_it_and_doubles_the_one_after(live):
    match, game = live
    before = time.time()
    assert game.ann.post(f"{game.path}/plays", DOUBLE_DOWN)["state"] == "pending"
    view = game.ann.get(game.path)
    assert [(each["card"], each["state"]) for each in view["pending"]] == [("double_down", "pending")]
    assert game.ann.request("POST", f"{game.path}/plays", DOUBLE_DOWN).status == 409
    assert game.ben.get(game.path)["pending"] == view["board"]["cards"] == []
    match.push(goal(10, OUTFIELD[0]), goal(20, OUTFIELD[0]), occurred=(before, time.time()))
    assert [[card["card"] for card in line.get("cards", ())] for line in game.ledger()] == [
        [],
        ["double_down"],
    ]


def test_a_sub_does_not_collect_a_goal_already_scored(live):
    match, game = live
    before = time.time()
    game.ann.post(f"{game.path}/subs", {"off": OUTFIELD[0], "on": OUTFIELD[9]})
    match.push(goal(10, OUTFIELD[9]), occurred=(before,), complete_until=before)
    assert game.totals()["ann"] == 0
    match.push()
    assert game.totals()["ann"] == -6


def test_a_card_that_has_become_illegal_comes_back_with_the_reason(live):
    match, game = live
    before = time.time()
    with game.ann.stream(f"{game.path}/stream") as events:
        screen = Screen(events)
        game.ann.post(f"{game.path}/plays", DOUBLE_DOWN)
        screen.follow_to(game.ann.get(game.path))
        match.push(
            Action("red", 5, OUTFIELD[0], "red_card"), Clock("tick", 9), occurred=(before, time.time())
        )
        view = game.ann.get(game.path)
        screen.follow_to(view)
    assert [(each["state"], each["refusal"]["code"]) for each in view["pending"]] == [
        ("returned", "bad_target")
    ]
    assert "double_down" in [card["card"] for card in view["hand"]]


def test_a_draft_that_locks_after_a_goal_does_not_collect_it(scoring):
    match = scoring.match(delay_seconds=40)
    before = time.time()
    match.push(KICK_OFF, occurred=(before,), complete_until=before)
    game = match.game()
    match.push(goal(10, OUTFIELD[0]), goal(20, OUTFIELD[2]), occurred=(before, time.time()))
    assert [line["manager"] for line in game.ledger()] == ["ben"]


def test_full_time_settles_all_that_is_pending(live):
    match, game = live
    before = time.time()
    game.ann.post(f"{game.path}/subs", {"off": OUTFIELD[0], "on": OUTFIELD[9]})
    match.push(FullTime("end", 9), occurred=(before,), complete_until=before)
    assert (game.ann.get(game.path)["status"], game.totals()["ann"]) == ("finished", 0)
