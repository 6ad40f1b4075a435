"""Commands that are made while scoring has not heard what feed-ingest has accepted."""

import time

import msgspec
import pytest

from rtff_shared.messages.matches import PULSE_TOPIC, Pulse
from tests.faults.faults import frozen
from tests.feed_ingest.feeds import await_game, await_totals, totals
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, goal
from tests.support.waiting import eventually
from tests.web.games import PushedMatch, Table

SUB = {"off": OUTFIELD[0], "on": OUTFIELD[9]}


@pytest.fixture
def live(scoring):
    """A game whose match was last heard of a minute ago."""
    match = scoring.match()
    match.push(KICK_OFF, complete_until=time.time() - 60)
    game = match.game()
    scoring.db.execute("INSERT INTO feed_pulse (sent_at, behind) VALUES (%s, '{}')", (time.time() - 60,))
    yield match, game
    scoring.db.execute("DELETE FROM feed_pulse")


def pulse(scoring, batches):
    sent = Pulse(time.time(), batches)

    def heard():
        scoring.broker.signal(PULSE_TOPIC, msgspec.json.encode(sent))
        return scoring.db.execute("SELECT FROM feed_pulse WHERE sent_at = %s", (sent.sent_at,)).rowcount

    eventually(heard)


def test_a_pulse_that_overtakes_a_batch_releases_nothing_of_that_match(scoring, live):
    match, game = live
    on_its_way = match.batch(goal(10, OUTFIELD[9]))
    assert game.ann.post(f"{game.path}/subs", SUB)["state"] == "pending"
    pulse(scoring, {match.id: 2})
    pulse(scoring, {match.id: 2})
    assert game.ben.post(f"{game.path}/subs", {"off": OUTFIELD[2], "on": OUTFIELD[8]})["state"] == "pending"
    assert game.totals() == {"ann": 0, "ben": 0}
    scoring.tell(on_its_way)
    pulse(scoring, {match.id: 2})
    eventually(lambda: game.totals() == {"ann": -6, "ben": -6})


def test_a_command_goes_before_what_was_accepted_after_it(live):
    match, game = live
    assert game.ann.post(f"{game.path}/subs", SUB)["state"] == "pending"
    match.push(goal(10, OUTFIELD[9]))
    assert game.totals()["ann"] == -6 + 40


def test_a_quiet_match_is_not_a_lost_one_however_far_behind_another_is(scoring, live):
    match, game = live
    pulse(scoring, {match.id: 1, "another": 7})
    # However slow this machine, the pulse is still fresh.
    scoring.db.execute("UPDATE feed_pulse SET sent_at = sent_at + 60")
    assert game.ann.post(f"{game.path}/subs", SUB)["state"] == "applied"


def test_with_the_broker_held_up_a_sub_does_not_collect_a_goal_that_is_public(make_stack):
    stack = make_stack(own_servers=True)
    match = PushedMatch(stack.operator())
    table = Table(stack.client(), match.id, "Ann").start().draft(["h9", "h10"])
    match.kick_off()
    await_game(table, lambda game: game["status"] == "live")
    with frozen(stack, "rabbitmq"):
        match.does("a9", "goal")
        assert stack.client().get(f"/v1/matches/{match.id}")["away"]["goals"] == 1
        time.sleep(2)
        reply = table.host.post(f"/v1/games/{table.code}/subs", {"off": "h9", "on": "a9"})
        assert (reply["state"], totals(table)) == ("pending", [0])
    await_totals(table, -6)
    assert table.game()["match"]["score"]["away"] == 1
