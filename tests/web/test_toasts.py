"""Toasts hide neither the score nor what a player is about to tap."""

import pytest

from tests.web.football import FootballRoom
from tests.web.games import PushedMatch, Table

SHOUT = "What a ball that was, and what a finish! " * 2
# Null until the toast is drawn, so that it is measured in the frame in which it is found.
COVERED = """([text, selectors]) => {
    const holder = document.querySelector(".toasts");
    if (!holder.textContent.includes(text)) return null;
    const toasts = holder.getBoundingClientRect();
    const meets = (box) => box.top < toasts.bottom && box.bottom > toasts.top
        && box.left < toasts.right && box.right > toasts.left;
    return {
        on_screen: toasts.top >= 0 && toasts.bottom <= innerHeight,
        covered: selectors.filter((each) => meets(document.querySelector(each).getBoundingClientRect())),
    };
}"""


def assert_a_shout_leaves_clear(table, device, *selectors):
    for selector in selectors:
        device.page.locator(selector).wait_for()
    rival = table.clients[table.sessions[1]["id"]]
    rival.post(f"/v1/lobbies/{table.code}/messages", {"text": SHOUT})
    found = device.page.wait_for_function(COVERED, arg=[SHOUT.strip(), selectors]).json_value()
    assert found == {"on_screen": True, "covered": []}


@pytest.fixture
def table(api, operator):
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann", "Bo").start().draft(["h9", "h6"], ["a9", "a10"])
    match.kick_off()
    return table


def test_in_a_live_game(table, phone):
    ann = table.seat(phone())
    assert_a_shout_leaves_clear(table, ann, ".bar", ".scoreboard", ".squad", ".hand")
    ann.check("toast-live")


def test_while_a_card_is_being_played(table, phone):
    ann = table.seat(phone())
    ann.page.locator(".hand .boost").first.click()
    assert_a_shout_leaves_clear(table, ann, ".scoreboard", "dialog .round", "dialog .pair", ".confirm")
    ann.check("toast-sheet")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390)])
def test_in_totally_football(api, phone, width, height):
    room = FootballRoom(api, "Ann", "Bo").start().draft_stars()
    room.play_until(lambda view: view["stage"] == "cards")
    ann = room.seat(phone(viewport={"width": width, "height": height}))
    assert_a_shout_leaves_clear(room, ann, ".bar", ".tally", ".dock")
    ann.check(f"toast-football-{width}")
