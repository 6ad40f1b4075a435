"""The operator's console, and matches that go wrong."""

import uuid

import pytest

from rtff_feed_ingest import monitoring
from tests.feed_ingest.feeds import act, action, await_game, await_totals, event, log_of, push, totals, watch
from tests.support.people import problem, refusal
from tests.support.waiting import eventually
from tests.web.games import PushedMatch, Table

BOOSTS = ("double_down", "hot_streak", "sharp_shooter", "turbo_pass", "tackle_boost")


def acts_on(match):
    return list(match.operator.items("/v1/operator/feed/acts", match=match.id, limit=2))[::-1]


def silent_for(db, match, seconds):
    db.execute(
        "UPDATE matches SET last_event_at = extract(epoch FROM now()) - %s WHERE id = %s", (seconds, match.id)
    )


def test_it_counts_games_and_people_but_not_bots(api, operator, match):
    Table(api, match.id, "Ann", "Bo", bots=1).start()
    Table(api, match.id, "Cy").start()
    [listed] = [each for each in operator.items("/v1/operator/matches", limit=5) if each["id"] == match.id]
    assert (listed["games"], listed["people"], listed["health"]) == (2, 3, "waiting")


def test_matches_are_found_by_name_or_id_a_page_at_a_time(operator):
    town = f"Zürich {uuid.uuid4().hex}"
    ids = {PushedMatch(operator, home_name=town).id for _ in range(3)}
    other = PushedMatch(operator).id

    def found(q):
        return {each["id"] for each in operator.items("/v1/operator/matches", q=q, limit=2)}

    assert found(f"odegaard {town.upper().replace('Ü', 'U')}") == ids
    assert found(other) == {other}


def test_half_time_is_not_a_dead_feed(operator, db, live):
    def feed_age():
        return operator.get("/v1/operator/feed/status")["figures"]["feed_age_seconds"]

    assert watch(live)["health"] == "flowing"
    silent_for(db, live, 1500)
    assert watch(live)["health"] == "stale"
    assert feed_age() >= 1500
    live.send("period_ended", period=1)
    silent_for(db, live, 1500)
    assert (watch(live)["health"], watch(live)["last_event_age"] >= 1500) == ("interval", True)
    silent_for(db, live, 100_000)
    assert watch(live)["health"] == "stale"
    assert feed_age() < 100_000


def test_a_correction_is_previewed_reaches_every_game_once_and_is_logged(api, operator, live):
    tables = [Table(api, live.id, "Ann", "Bo").start().draft(["h9", "a2"], ["h10", "a3"]) for _ in range(2)]
    [goal] = live.does("h9", "goal")
    await_totals(tables[0], 40, 0)
    events = [event("retraction", live.at, retracts=goal), action("h10", "goal", live.at)]
    preview = operator.post(f"/v1/operator/scoring/matches/{live.id}/preview", {"events": events})
    assert (preview["changed"], preview["leader_changes"]) == (2, 2)

    act(live, "events", events=events, note="Wrong scorer")
    act(live, "events", events=events, note="Sent twice")
    for table in tables:
        await_totals(table, 0, 40)
    [logged] = acts_on(live)
    assert logged["summary"] == "Entered retraction of goal for Jo Hakimi, goal for Jo Ito"
    assert (logged["note"], logged["events"], logged["address"]) == ("Wrong scorer", events, "127.0.0.1")
    goals = operator.get(f"/v1/operator/matches/{live.id}/events", action="goal")["items"]
    assert [(each["by_operator"], each["retracted"]) for each in goals] == [(True, False), (False, True)]


def test_what_the_rules_would_silently_ignore_is_refused(live):
    goal, chalked_off, tackle = live.does("h9", "goal", "goal_chalked_off", "tackle")
    for events, cause in [
        ([{"type": "retraction", "retracts": "none"}], "not an action that stands"),
        ([{"type": "retraction", "retracts": goal}], "not an action that stands"),
        ([{"type": "retraction", "retracts": tackle}] * 2, "not an action that stands"),
        ([{"type": "retraction", "retracts": chalked_off}], "entering the goal again"),
        ([{"type": "substitution", "off": "h9", "on": "h10"}], "has not played"),
        ([{"type": "substitution", "off": "h9", "on": "a12"}], "team-mate"),
    ]:
        assert cause in problem(lambda events=events: act(live, "events", events=events)).detail
    assert (watch(live)["events"], acts_on(live)) == (4, [])


def test_a_held_match_is_run_by_hand_to_its_end(api, live):
    table = Table(api, live.id, "Ann").start().draft(["h9", "h1"])
    assert act(live, "hold", note="The provider is down")["health"] == "held"
    assert refusal(push, live, action("h9", "goal")) == (409, "match_held")
    assert refusal(act, live, "finish") == (409, "wrong_state")
    by_hand = [
        {"type": "action", "at": 600, "footballer": "h9", "action": "goal"},
        {"type": "period_ended", "at": 2800, "period": 1},
        {"type": "period_started", "period": 2},
    ]
    assert act(live, "events", events=by_hand)["clock"] == 2700
    act(live, "finish")
    await_game(table, lambda game: game["status"] == "finished")
    assert totals(table) == [40 + 3 + 5]
    assert [each["act"] for each in acts_on(live)] == ["hold", "enter", "finish"]
    assert refusal(act, live, "abandon") == (409, "match_over")


def test_a_suspension_stops_the_clock_and_tells_the_players(api, live):
    table = Table(api, live.id, "Ann").start().draft(["h9", "h1"])
    live.send("suspended", reason="Floodlights")
    game = await_game(table, lambda game: game["match"]["phase"] == "suspended")
    assert game["moments"][-1]["reason"] == "Floodlights"
    eventually(lambda: table.host.get(f"/v1/drafts/{table.code}")["match"]["suspended_for"] == "Floodlights")
    for early in (event("clock", 900), event("resumed", 900), event("full_time", live.at)):
        assert refusal(push, live, early) == (409, "match_suspended")
    live.send("resumed", after=0)
    live.does("h9", "goal")
    await_totals(table, 40)

    act(live, "suspend", reason="Fog")
    assert refusal(push, live, event("resumed", live.at)) == (409, "match_held")
    await_game(table, lambda game: game["feed"]["held"])
    assert act(live, "resume")["status"] == "live"
    await_game(table, lambda game: not game["feed"]["held"])
    assert [each["type"] for each in log_of(live.operator, live.id)][-2:] == ["suspended", "resumed"]


def test_an_abandoned_match_has_no_winner_and_no_clean_sheet(api, live):
    table = Table(api, live.id, "Ann", "Bo").start().draft(["h9", "h1"], ["a9", "a10"])
    live.does("h9", "goal")
    act(live, "abandon", reason="Waterlogged")
    game = await_game(table, lambda game: game["match"]["phase"] == "abandoned")
    assert (game["winners"], totals(table)) == ([], [40, 0])
    eventually(lambda: table.host.get(f"/v1/lobbies/{table.code}")["games"][0]["status"] == "void")


def test_a_postponed_match_tells_its_rooms_and_can_be_played_later(api, operator, match):
    table = Table(api, match.id, "Ann").start().draft(["h9", "h1"])
    act(match, "postpone")
    await_game(table, lambda game: game["feed"]["postponed"])
    operator.post("/v1/matches", match.sheet | {"kickoff": "2031-06-01T15:00:00Z"})
    assert table.host.get(f"/v1/lobbies/{table.code}")["match"]["status"] == "postponed"
    assert act(match, "resume")["status"] == "scheduled"
    await_game(table, lambda game: not game["feed"]["postponed"])

    operator.post("/v1/matches", match.sheet | {"postponed": True})
    await_game(table, lambda game: game["feed"]["postponed"])
    match.kick_off()
    await_game(table, lambda game: game["status"] == "live" and not game["feed"]["postponed"])


@pytest.mark.parametrize("name", ["suspend", "resume", "finish"])
def test_an_act_that_does_not_fit_is_refused_and_not_logged(match, name):
    assert refusal(act, match, name) == (409, "wrong_state")
    assert acts_on(match) == []


def test_a_parked_event_is_shown_until_it_is_dismissed(operator, db, match):
    for _ in range(2):
        monitoring.park(db, match.id, "event/7", "Unknown kind \0", {"type": "Drinks\0"})
    [parked] = watch(match)["parked_events"]
    assert "Drinks" in parked["payload"]
    operator.delete(f"/v1/operator/matches/{match.id}/parked/{parked['number']}")
    monitoring.park(db, match.id, "event/7", "Unknown kind", {})
    assert (watch(match)["parked"], acts_on(match)[0]["act"]) == (0, "dismiss")


def test_a_failed_call_keeps_the_last_known_quota(operator, db):
    monitoring.note_provider(db, "invented", quota_left=12, quota_limit=100)
    monitoring.note_provider(db, "invented", error="HTTP 500")
    [shown] = [each for each in operator.items("/v1/operator/feed/providers") if each["name"] == "invented"]
    assert (shown["quota_left"], shown["error"]) == (12, "HTTP 500")


def test_a_card_keeps_its_time_through_a_suspension(api, live):
    table = Table(api, live.id, "Ann").start().draft(["h9", "h10"])
    hand = await_game(table, lambda game: game["status"] == "live")["hand"]
    [boost] = [each["card"] for each in hand if each["card"] in BOOSTS]
    table.host.post(f"/v1/games/{table.code}/plays", {"card": boost, "footballer": "h9"})
    [card] = table.game()["board"]["cards"]

    act(live, "suspend", reason="Lightning")
    past_its_end = event("clock", card["until"] + 1)
    assert refusal(lambda: act(live, "events", events=[past_its_end])) == (409, "match_suspended")
    act(live, "resume")
    game = await_game(table, lambda game: game["moments"][-1]["kind"] == "resumed")
    assert (game["at"], game["board"]["cards"]) == (card["since"], [card])

    push(live, past_its_end)
    await_game(table, lambda game: game["board"]["cards"] == [])


def test_every_kind_of_act_is_logged_with_its_note(match):
    before, after = ["postpone", "resume", "delay"], ["hold", "suspend", "abandon"]
    for name in before:
        act(match, name, note=f"Why {name}", seconds=5)
    match.kick_off()
    for name in after:
        act(match, name, note=f"Why {name}")
    assert [(each["act"], each["note"]) for each in acts_on(match)] == [
        (name, f"Why {name}") for name in before + after
    ]
