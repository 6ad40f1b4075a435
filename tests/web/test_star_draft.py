"""Totally Football's star draft for three or more, which has two boards."""

import re

from playwright.sync_api import expect

from tests.web.football import FootballRoom


def draft_of(room):
    return room.host.get(room.draft_path)


def pick_the_best(room, times):
    for _ in range(times):
        view = draft_of(room)
        pick = {"pick": view["pick"], "footballer": view["available"][0]["id"]}
        room.clients[view["on_clock"]].post(f"{room.draft_path}/picks", pick)


def draft_by_tapping(phone, number):
    phone.sees(f"Your pickPick {number} of 12", ".turn")
    phone.page.locator(".pick:enabled").first.click()
    phone.tap(re.compile("^Draft "))


def assert_shows_board(device, view, number):
    device.sees(f"Board {number} of 2 · Two stars each from this board")
    cards = device.page.locator(".stars .footballer-card > b")
    stars = [star for star in view["footballers"] if star["board"] == number]
    expect(cards).to_have_text([star["name"].split()[-1] for star in stars])


def test_three_managers_draft_from_one_board_and_then_another(api, phone, tv):
    room = FootballRoom(api, "Ann", "Bo", "Cy").start()
    view = draft_of(room)
    first, last = (room.manager(phone(), view["order"][place]) for place in (0, 2))
    screen = tv().open(f"/tv/{room.code}")
    assert_shows_board(first.device, view, 1)
    draft_by_tapping(first.device, 1)
    last.device.sees("Pick 2 of 12")
    pick_the_best(room, 2)
    draft_by_tapping(first.device, 4)

    # Two stars are left, and the first manager can have neither.
    first.device.sees("You have your stars from this board. Board 2 opens when it is empty.", ".dock")
    expect(first.device.page.locator(".pick:enabled")).to_have_count(0)
    expect(last.device.page.locator(".pick:enabled")).to_have_count(2)
    first.device.check("stars-waiting")
    pick_the_best(room, 1)
    draft_by_tapping(last.device, 6)

    for device in (first.device, last.device, screen):
        device.was_told("Board 2: new stars, and the order is reversed")
        assert_shows_board(device, draft_of(room), 2)
    expect(first.device.page.locator(".pick:enabled")).to_have_count(6)
    view = draft_of(room)
    surnames = {star["id"]: star["name"].split()[-1] for star in view["footballers"]}
    taken = [surnames[pick["footballer"]] for pick in view["picks"]]
    to_come = ["Picking…", *(f"Pick {number}" for number in range(8, 13))]
    expect(screen.page.locator(".order b")).to_have_text(taken + to_come)
    last.device.check("stars-second-board")
    screen.check("stars-tv-second-board")
    draft_by_tapping(last.device, 7)
    screen.sees("Pick 8 of 12", ".turn")
    pick_the_best(room, 5)
    screen.sees("0–0", ".tally")


def test_the_largest_board_fits_a_tv(api, tv):
    room = FootballRoom(api, "Ann", bots=15).start()
    screen = tv().open(f"/tv/{room.code}")
    expect(screen.page.locator(".pick")).to_have_count(32)
    expect(screen.page.locator(".pick").last).to_be_in_viewport(ratio=1)
    screen.check("stars-tv-sixteen")
