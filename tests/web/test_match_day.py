"""Delayed feeds, late TV pictures, and matches that go wrong, as a player meets them."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.feed_ingest.feeds import act, action, await_game, await_totals, push
from tests.support.waiting import eventually
from tests.web.games import PushedMatch, Table, play_boost


@pytest.fixture
def match(operator):
    return PushedMatch(operator)


@pytest.fixture
def table(api, match):
    return Table(api, match.id, "Ann", "Bo").start().draft(["h9", "h6"], ["a9", "a10"])


def sub(phone, off, on):
    for name in ("Sub", off, on, "Sub for −6"):
        phone.tap(name, exact=name == "Sub")


def test_a_sub_whose_reply_is_lost_is_sent_again_and_charged_once(match, table, phone):
    def lose_the_reply(route):
        statuses.append(route.fetch().status)
        route.abort()

    statuses = []
    match.kick_off()
    ann = table.seat(phone())
    ann.page.route("**/subs", lose_the_reply, times=1)
    with ann.page.expect_response("**/subs") as retry:
        sub(ann, "Ødegaard", "Vidal")
    assert retry.value.ok
    assert statuses == [retry.value.status]
    expect(ann.sheet).to_have_count(0)
    await_totals(table, -6, 0)


def test_on_a_delayed_feed_a_card_is_pending_then_returned_and_a_sub_goes_through(match, table, phone):
    match.kick_off()
    act(match, "delay", seconds=600)
    await_game(table, lambda game: game["feed"]["delay_seconds"] == 600 and game["status"] == "live")
    ann = table.seat(phone())
    card = play_boost(ann, "Hakimi")
    sub(ann, "Ødegaard", "Vidal")
    ann.sees(f"{card} on Hakimi is pending", ".notices")
    ann.sees("Your sub for Vidal is pending", ".notices")
    ann.check("pending")

    now = datetime.now(UTC)
    sent_off = action("h9", "red_card", 60, occurred=(now - timedelta(minutes=5)).isoformat())
    push(match, sent_off, complete_until=now.isoformat())
    ann.sees(f"{card} on Hakimi was returned. He is not on the pitch.", ".notices")
    ann.sees("Vidal", ".squad")
    ann.sees(card, ".hand")
    ann.check("returned")
    ann.tap("Dismiss")
    expect(ann.page.locator(".notices")).to_be_empty()


def test_a_long_club_name_is_not_split_in_the_middle_of_a_word(api, operator, phone):
    table = Table(api, PushedMatch(operator, home_name="Mönchengladbach").id, "Ann")
    ann = table.seat(phone())
    lines = "(name) => Math.round(name.offsetHeight / parseFloat(getComputedStyle(name).lineHeight))"
    assert ann.page.locator(".teams span", has_text="Mönchen").evaluate(lines) == 1
    ann.check("long-name-room")
    table.start().draft(["h9", "h6"])
    assert ann.page.locator(".scoreboard span", has_text="Mönchen").evaluate(lines) == 1
    ann.check("long-name-game")


def test_a_screen_that_is_held_back_spoils_nothing(match, table, phone):
    match.kick_off()
    ann, bo = table.seat(phone()), table.seat(phone(), 1)
    ann.sees("Kick-off", ".feed")
    ann.tap("Menu")
    ann.tap("Match my TV")
    ann.page.get_by_label("Seconds behind").fill("120")
    ann.check("hold")
    ann.tap("Close")
    ann.sees("Held back 120 seconds")
    card = play_boost(ann, "Ødegaard")
    ann.sees(f"{card} on Ødegaard is in. It shows here when your TV gets there.", ".notices")

    match.does("h9", "goal")
    await_totals(table, 40, 0)
    table.clients[table.sessions[1]["id"]].post(f"/v1/lobbies/{table.code}/messages", {"text": "GOAL"})
    match.send("full_time")
    bo.sees("Ann wins")
    ann.sees("0–0", ".score")
    ann.tap("Chat", exact=True)
    ann.sees("Ann has opened the room", ".chat")
    for spoiler in ("GOAL", "Goal", "wins"):
        expect(ann.page.locator("body")).not_to_contain_text(spoiler)

    ann.tap("Close")
    ann.tap("Held back")
    ann.page.get_by_label("Seconds behind").fill("0")
    ann.sees("You win!")


def hold_back(phone, seconds):
    phone.tap("Menu")
    phone.tap("Match my TV")
    phone.page.get_by_label("Seconds behind").fill(str(seconds))
    phone.tap("Close")


def test_a_reload_while_held_back_covers_the_game_until_it_is_asked_for(match, table, phone):
    ann = table.seat(phone())
    ann.sees("Warming up")
    hold_back(ann, 120)
    ann.page.reload()
    ann.sees("Warming up")

    match.kick_off()
    match.does("h9", "goal")
    await_totals(table, 40, 0)
    ann.page.reload()
    ann.sees("Catching up with your TV")
    expect(ann.page.locator(".score, .standings, .feed, .toast.goal")).to_have_count(0)
    ann.check("catching-up")
    ann.tap("Show it now")
    ann.sees("1–0", ".score")
    ann.sees("Held back 120 seconds")


def test_the_cover_hides_a_fresh_result_and_lifts_when_the_time_has_passed(match, table, phone):
    ann = phone()
    ann.page.clock.install()
    table.seat(ann).sees("Warming up")
    hold_back(ann, 120)
    match.kick_off()
    match.does("h9", "goal")
    match.send("full_time")
    eventually(lambda: table.host.get(f"/v1/lobbies/{table.code}")["status"] == "finished")
    ann.page.reload()
    ann.sees("Catching up with your TV")
    ann.page.clock.fast_forward(120_000)
    ann.sees("You win!", ".headline")


def test_players_are_told_of_a_postponement_a_suspension_and_an_abandonment(match, table, phone):
    ann = table.seat(phone())
    act(match, "postpone")
    ann.sees("The match is postponed", ".notices")
    ann.check("postponed")
    act(match, "resume")
    match.kick_off()
    match.does("h9", "goal")
    ann.sees("1–0", ".score")
    play_boost(ann, "Hakimi")

    match.send("suspended", reason="Floodlights")
    ann.sees("Card clocks are stopped until play resumes. Reason: Floodlights", ".notices")
    ann.sees("Match suspended: Floodlights", ".feed")
    clock = ann.page.locator(".squad .chip time")
    stopped_at = clock.text_content()
    ann.check("suspended")
    ann.page.wait_for_timeout(1200)
    assert clock.text_content() == stopped_at
    match.send("resumed", after=0)
    expect(clock).not_to_have_text(stopped_at)

    act(match, "hold")
    ann.sees("feed is held", ".notices")
    act(match, "abandon", reason="Fog")
    ann.sees("No resultThe match was abandoned (Fog)", ".winners")
    expect(ann.page.locator(".podium")).to_have_count(0)
    expect(ann.button("Rematch")).to_be_enabled()
    ann.check("abandoned")


def test_a_tv_has_room_for_a_managers_name_beside_the_squad(api, match, tv):
    table = Table(api, match.id, "Maximilian", "Bo").start().draft(["h9", "h6"], ["a9", "a10"])
    match.kick_off()
    screen = tv().open(f"/tv/{table.code}")
    screen.sees("Hakimi", ".standings li:has-text('Maximilian') .squad")
    name = screen.page.locator(".standings .who b", has_text="Maximilian")
    assert name.evaluate("(el) => el.scrollWidth - el.clientWidth") == 0
    screen.check("tv-live")
