"""The operator's console in Chromium."""

import pytest
from playwright.sync_api import expect

from rtff_feed_ingest import monitoring
from rtff_shared.database import connect
from tests.feed_ingest.feeds import await_game, await_totals
from tests.web.devices import PHONE
from tests.web.games import HTML, PushedMatch, Table

LAPTOP = {"viewport": {"width": 1366, "height": 860}}


def sign_in(console, token):
    console.page.get_by_label("Operator’s token").fill(token)
    console.tap("Sign in")


@pytest.mark.parametrize(("name", "shape"), [("laptop", LAPTOP), ("phone", PHONE)])
def test_an_operator_corrects_a_goal_and_abandons_the_match(stack, api, operator, device, name, shape):
    match = PushedMatch(operator, kickoff="2001-01-01T15:00:00Z")
    table = Table(api, match.id, "Ann", "<b>Bo</b>").start().draft(["h9", "a2"], ["h10", "a3"])
    match.kick_off()
    match.does("h9", "goal", "shot_on_target")
    match.does("a5", "foul", "yellow_card")
    await_totals(table, 45, 0)
    with connect(stack.database_url("feed")) as db:
        monitoring.park(db, match.id, "1", f"Unknown footballer {HTML}", {"player": HTML})
        monitoring.note_provider(db, "invented", quota_left=7120, quota_limit=7500)

    console = device(shape).open("/console")
    page = console.page
    sign_in(console, "wrong")
    console.sees("not issued by this server")
    console.check(f"console-sign-in-{name}")
    sign_in(console, stack.operator_token)
    console.sees("7,120 of 7,500")
    console.check(f"console-matches-{name}")
    page.get_by_label("Find a match").fill(match.id)
    expect(page.locator(".watched")).to_have_count(1)
    page.locator(".watched").click()
    console.sees(f"Unknown footballer {HTML}")

    console.button("Retract Goal: Jo Hakimi").hover()
    match.does("a6", "pass")
    console.sees("Show 1 change")
    expect(page.locator(".line").first).to_contain_text("Yellow card")
    console.tap("Retract Goal: Jo Hakimi")
    expect(console.button("Keep Shot on target: Jo Hakimi")).to_be_visible()
    page.locator("select[name=footballer]").select_option(label="Jo Ito")
    page.get_by_label("Also: Shot on target").uncheck()
    console.tap("Add", exact=True)
    console.sees("3 to send")
    console.check(f"console-match-{name}")
    console.tap("Preview")
    console.sees("Tables that change: 1 of 1. With a new leader: 1.")
    expect(console.sheet.get_by_role("row", name="<b>Bo</b>")).to_contain_text("0 → 40")
    page.get_by_label("Note, for the log").fill(HTML)
    console.check(f"console-preview-{name}")
    console.tap("Send to every game")
    await_totals(table, 0, 40)
    console.sees("Entered retraction of goal for Jo Hakimi, retraction of shot on target for Jo Hakimi")

    console.tap("Dismiss")
    console.sees("Dismissed a parked event")
    console.tap("Abandon", exact=True)
    page.get_by_label("Reason, for the players").fill("Fog")
    console.tap("Abandon match")
    await_game(table, lambda game: game["match"]["phase"] == "abandoned")
    console.sees("Abandoned: Fog")
    console.check(f"console-over-{name}")
    assert page.locator("main img").count() == 0


def test_an_operator_runs_a_match_by_hand(stack, api, operator, device):
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann").start().draft(["h9", "h10"])
    console = device(LAPTOP).open(f"/console#{match.id}")
    sign_in(console, stack.operator_token)

    def enter(kind, then, clock=""):
        console.tap(kind, exact=True)
        console.page.get_by_label("Stadium clock").fill(clock)
        console.tap("Add", exact=True)
        console.tap("Preview")
        console.tap("Send to every game")
        console.sees(then)

    console.tap("Hold", exact=True)
    console.tap("Hold match")
    enter("Period", "Period started: 1")
    enter("Period", "Period ended: 1", clock="47:30")
    enter("Period", "Period started: 2")
    enter("Sub", "Jo Keane on for Jo Holt", clock="50")
    console.sees("Live · 50:00")
    console.tap("Finish", exact=True)
    console.tap("Finish match")
    assert await_game(table, lambda game: game["status"] == "finished")["at"] == 47 * 60 + 30 + 300


def test_an_operator_reopens_a_match_and_a_finished_screen_goes_live_again(stack, api, operator, device):
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann", "Bo").start().draft(["h9", "a2"], ["h10", "a3"])
    match.kick_off()
    await_game(table, lambda game: game["status"] == "live")
    match.does("h10", "assist")
    match.send("substitution", off="h9", on="h12")
    match.does("h12", "goal")
    match.send("substitution", off="h2", on="a12")
    match.send("full_time", after=200)
    ann = table.seat(device(PHONE))
    ann.sees("You win!")

    console = device(LAPTOP).open(f"/console#{match.id}")
    sign_in(console, stack.operator_token)
    console.sees("the two are in different teams")
    console.tap("Reopen")
    console.page.get_by_label("Reason, for the players").fill("The whistle was a slip")
    console.tap("Continue")
    console.tap("Undo Jo Keane on for Jo Hakimi")
    console.check("console-reopening")
    console.tap("Preview")
    console.sees("Tables that change: 1 of 1. With a new leader: 1.")
    console.check("console-reopening-preview")
    console.tap("Send to every game")
    console.sees("Undone")

    ann.sees("Match reopened: The whistle was a slip. The earlier result was withdrawn, and hands may have")
    ann.sees("Hakimi is back for you: Keane never came on")
    ann.sees("Goal taken back: Keane")
    expect(ann.page.locator(".hand .boost")).to_be_visible()
    ann.check("game-reopened")
    match.send("full_time")
    ann.sees("wins")

    console.tap("Reopen")
    console.page.get_by_label("Only correct it").check()
    console.tap("Continue")
    console.tap("Retract Assist: Jo Ito")
    console.tap("Preview")
    console.tap("Send to every game")
    ann.sees("share it")
    ann.check("game-corrected")
