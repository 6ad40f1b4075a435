"""A pub night, from the admin's form to the board."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.clubs import found_club
from tests.support.people import Match, guest, team
from tests.support.rounds import soon
from tests.web.devices import SMALL_PHONE

CROWD = 22


def test_a_stranger_scans_the_tv_and_plays_at_a_table_of_the_round(api, operator, device, tv):
    town = f"Town {uuid.uuid4().hex[:4]}"
    match = Match(operator, home=team("h", town), kickoff=soon(hours=3))
    code, (ann,) = found_club(api, 1)
    admin = (
        device(SMALL_PHONE).sign_in({"id": ann.id, "name": ann.name, "token": ann.token}).open(f"/c/{code}")
    )
    admin.tap("New round")
    admin.sheet.get_by_label("Find a match").fill(town)
    admin.tap(f"{town} v Alder")
    admin.check("round-form")
    admin.tap("Add the round")
    admin.sees("Nobody is in yet")
    page = admin.page.url.removeprefix(admin.url)
    path = f"/v1/clubs/{code}/rounds/{page.rpartition('/')[2]}"
    for number in range(CROWD):
        fan = guest(api, f"Regular number {number}")
        fan.post(f"/v1/clubs/{code}/members")
        fan.post(f"{path}/entries")

    wall = tv().open(f"{page}/tv")
    expect(wall.page.get_by_role("img", name="QR code")).to_have_js_property("complete", True)
    zoe = device(SMALL_PHONE).open(page)
    zoe.page.get_by_label("Your name").fill("Zoë <b>")
    zoe.tap("I’m in")
    wall.sees("Zoë <b>", ".entrants")
    wall.check("round-tv-open")
    zoe.sheet.get_by_role("button", name="Close").click()
    zoe.check("round-open")
    zoe.tap("Wish list")
    zoe.tap("Alder 9 ")
    zoe.tap("Alder 11")
    zoe.tap("Move Alder 11 up")
    zoe.check("round-wishes")
    zoe.tap("Save")
    zoe.was_told("Saved")

    admin.tap("Menu")
    admin.tap("Start now")
    admin.tap("Start", exact=True)
    expect(zoe.page).to_have_url(re.compile(r"/j/\w+$"))
    match.kick_off()
    match.push(*({"type": "action", "footballer": who, "action": "goal"} for who in ("a11", "a11", "h2")))
    expect(wall.page.locator(".round-board li").first).to_contain_text("Zoë <b>")
    expect(wall.page.locator(".round-board li")).to_have_count(CROWD + 1)
    expect(wall.page.locator(".round-board .rank").first).to_have_text("1")
    expect(wall.page.locator(".round-board .rank").last).to_have_text(re.compile(r"^=\d+$"))
    wall.check("round-tv-board")

    match.push({"type": "full_time", "at": 60})
    zoe.page.get_by_role("link", name="The board").click()
    zoe.sees("Final result")
    zoe.sees("Zoë <b>", ".round-board .mine")
    zoe.check("round-board")

    ann.put(f"/v1/clubs/{code}/spectators", {"access": "closed"})
    admin.open(f"{page}/tv").sees("Zoë <b>", ".round-board")
    zoe.page.get_by_role("link", name="The Anchor").click()
    zoe.sees("1st", ".result")
