"""Three friends on three phones, from a link to the podium and a rematch."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.web.games import HTML, PushedMatch, play_boost

SQUADS = {"Ann": ["Hakimi", "Ødegaard"], "Bo": ["Ulloa", "Tanaka"], HTML: ["Ito", "Quist"]}


def join(phone, link, name):
    phone.open(link).sees("Ann wants you in")
    phone.page.get_by_label("Your name").fill(name)
    phone.tap("Join the game")
    phone.sees("Waiting for Ann to start")
    return phone


def draft(phones):
    wanted = {name: list(squad) for name, squad in SQUADS.items()}
    turn = phones["Ann"].page.locator(".turn")
    for number in range(1, 7):
        expect(turn).to_contain_text(f"Pick {number} of 6")
        name = {"Your pick": "Ann", "Bo": "Bo"}.get(turn.locator("h2").text_content(), HTML)
        surname = wanted[name].pop(0)
        phones[name].tap(f"Jo {surname}")
        phones[name].tap(f"Draft {surname}")


def total(phone, name):
    return phone.page.locator(".standings li", has_text=name).locator(".total")


def test_three_phones_play_from_a_link_to_the_podium(api, operator, phone):
    cup = f"Cup {uuid.uuid4().hex[:6]}"
    match = PushedMatch(operator, kickoff="2001-01-01T15:00:00Z", competition=cup)
    ann = phone(permissions=["clipboard-read", "clipboard-write"]).open("/")
    ann.tap(cup)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.check("host")
    ann.tap("Open the room")
    ann.tap("Share the link")
    ann.was_told("Copied")
    link = ann.page.evaluate("navigator.clipboard.readText()").split()[-1]
    bo, eve = join(phone(), link, "Bo"), join(phone(), link, HTML)
    phones = {"Ann": ann, "Bo": bo, HTML: eve}
    ann.sees(HTML, ".people")
    ann.check("room")

    eve.tap("Chat")
    eve.page.get_by_label("Message", exact=True).fill(f"<script>alert(1)</script> {HTML}")
    eve.tap("Send")
    bo.tap("Chat, 1 unread")
    bo.sees(f"<script>alert(1)</script> {HTML}", ".chat")
    bo.tap("🔥")
    eve.sees("🔥", ".chat")
    eve.check("chat")

    bo.tap("Close")
    ann.tap("Start the draft")
    draft(phones)
    ann.sees("Warming up")
    assert all(each.buzzes >= 2 for each in phones.values())
    expect(ann.page.locator(".standings .place")).to_have_text(["", "", ""])
    ann.check("warming-up")

    match.kick_off()
    match.does("h6", *["pass"] * 4, *["tackle"] * 4)
    ann.sees("4 passes: Ødegaard", ".feed")
    ann.sees("4 of 5 to Shift", ".squad")
    ann.tap("4 of 5 to Shift")
    [shift] = [each for each in api.get("/v1/rules")["effects"] if each["name"] == "Shift"]
    ann.sees(f"4 of 5 to ShiftWhen: {shift['cause']}Then: {shift['text']}", "dialog")
    ann.check("effect")
    ann.tap("Close")

    ann.page.locator(".hand .boost").first.click()
    expect(ann.sheet.locator(".target b")).to_have_text(["Ødegaard", "Hakimi"])
    reason = ann.sheet.get_by_text("Ulloa: He is not one of your footballers.", exact=True)
    expect(reason).to_be_hidden()
    ann.check("card")
    ann.sheet.get_by_text("Why not the others?").click()
    expect(reason).to_be_visible()
    ann.check("card-reasons")
    ann.tap("Close")
    card = play_boost(ann, "Ødegaard")
    ann.sees(card, ".squad")
    bo.sees(f"Ann played {card} on Ødegaard", ".feed")
    ann.page.locator(".squad .tile", has_text=card).click()
    ann.sees("You played this card", "dialog")
    ann.sees("No points changed", "dialog")
    ann.tap("Close")

    ann.tap("Sub", exact=True)
    ann.tap("Ødegaard")
    ann.tap("Vidal")
    ann.sees(f"A sub costs 6. {card} on Ødegaard will be lost.", "dialog")
    ann.check("sub")
    ann.tap("Sub for −6")
    expect(total(bo, "Ann")).to_have_text("10")

    bo.context.set_offline(True)
    bo.sees("Reconnecting")
    bo.check("stale")
    match.does("a10", "goal")
    expect(total(ann, "Bo")).to_have_text("40")
    expect(total(bo, "Bo")).to_have_text("0")
    bo.context.set_offline(False)
    expect(total(bo, "Bo")).to_have_text("40")
    expect(bo.page.get_by_text("Reconnecting")).to_have_count(0)
    expect(bo.button("Goal: Ulloa")).to_have_count(1)
    bo.check("live")
    bo.tap("Goal: Ulloa")
    bo.sees("For you+40", ".receipt")
    bo.check("receipt")

    match.does("h10", "assist")
    match.send("full_time")
    bo.sees("You win!", ".headline")
    for each in phones.values():
        expect(each.page.locator(".podium li > b")).to_have_text(["Bo", HTML, "Ann"])
        expect(each.page.locator("img[src=x], main script")).to_have_count(0)
    ann.sees("Goal: Ulloa", ".story")
    ann.sees(f"You played {card} on Ødegaard", ".plays")
    expect(ann.page.locator(".plays .changes")).to_have_text(["No points changed", "You −6"])
    ann.check("full-time")
    ann.tap("Share")
    eventually(lambda: "🏆 Bo 40" in ann.page.evaluate("navigator.clipboard.readText()"))

    bo.tap("Rematch")
    bo.tap("Same people, new game")
    ann.page.get_by_role("link", name="Go to the rematch").click()
    ann.sees("Waiting for Bo to start")
    expect(ann.page.locator(".people li")).to_have_count(3)
    ann.open("/").sees(re.compile("Rejoin.*3rd"))
    ann.check("home-with-games")


def test_a_replay_with_a_bot_kicks_off_when_the_draft_locks(phone):
    ann = phone().open("/")
    ann.tap("Play a replay now")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("30×")
    ann.check("replay")
    ann.tap("Open the room")
    ann.tap("Add a bot")
    ann.sees("2 of 11")
    ann.tap("Start the draft")
    for left in (2, 1):
        ann.sees("Your pick", ".turn")
        expect(ann.page.locator(".order li", has_text=re.compile("You.*Pick"))).to_have_count(left)
        ann.page.locator(".spot:enabled").last.click()
        ann.tap(re.compile("^Draft "))
    ann.sees("Kick-off", ".feed")
    expect(ann.page.locator(".hand .card")).to_have_count(3)
