"""The draft room."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.web.games import PushedMatch, Table


@pytest.fixture
def table(api, operator):
    return Table(api, PushedMatch(operator).id, "Ann", "Bo", pick_seconds=120).start()


def draft_of(table):
    return table.host.get(f"/v1/drafts/{table.code}")


def first_to_pick(table):
    return list(table.clients).index(draft_of(table)["on_clock"])


@pytest.mark.parametrize("hours", [-5, 5])
def test_the_countdown_is_right_on_a_phone_whose_clock_is_wrong(table, phone, hours):
    wrong = phone()
    wrong.context.add_init_script(f"const {{ now }} = Date; Date.now = () => now() + {hours} * 3600_000")
    table.seat(wrong)
    assert abs(wrong.page.evaluate("Date.now()") / 1000 - datetime.now(UTC).timestamp()) > 4 * 3600
    deadline = datetime.fromisoformat(draft_of(table)["deadline"])

    def shows_the_time_left():
        shown = timedelta(seconds=int(wrong.page.get_by_role("timer").text_content()))
        return abs(deadline - datetime.now(UTC) - shown) < timedelta(seconds=5)

    eventually(shows_the_time_left)


def test_ode_finds_odegaard_and_the_keyboard_drafts_him(table, phone):
    picker = table.seat(phone(), first_to_pick(table))
    picker.sees("Your pick", ".turn")
    assert picker.page.title() == "Your pick!"
    picker.check("draft")
    picker.page.get_by_label("Find a footballer").fill("xyz")
    picker.sees("No starter has that name.")
    picker.page.get_by_label("Find a footballer").fill("ode")
    expect(picker.page.locator(".list .item b")).to_have_text(["Jo Ødegaard"])
    for key in ("Tab", "Tab", "Tab", "Enter"):
        picker.page.keyboard.press(key)
    expect(picker.button("Draft Ødegaard")).to_be_enabled()
    picker.check("draft-search")
    picker.sees("Jo Ødegaard · MF · Harbour Town · rated 6.6", ".dock")
    assert draft_of(table)["picks"] == []
    picker.sees("If time runs out, you get Ødegaard", ".dock")
    eventually(
        lambda: table.clients[draft_of(table)["on_clock"]].get(f"/v1/drafts/{table.code}")["selected"] == "h6"
    )
    for key in ("Tab", "Tab", "Tab", "Enter"):
        picker.page.keyboard.press(key)
    picker.was_told("picked Jo Ødegaard")
    assert [pick["footballer"] for pick in draft_of(table)["picks"]] == ["h6"]


def test_somebody_who_opens_the_draft_late_sees_the_picks_so_far(table, phone):
    first = table.clients[draft_of(table)["on_clock"]]
    first.post(f"/v1/drafts/{table.code}/picks", {"pick": 1, "footballer": "h6"})
    late = table.seat(phone())
    expect(late.page.locator(".order b")).to_have_text(["Ødegaard", "Picking…", "Pick 3", "Pick 4"])


def test_a_queue_outlasts_a_pause_and_a_reload_and_autopick_takes_it(table, phone):
    host = table.seat(phone())
    expect(host.button("Autopick", pressed=False)).to_be_in_viewport()
    for surname in ("Ito", "Vidal"):
        host.tap(f"Jo {surname}")
        host.button("Queue", exact=True).dblclick(delay=50)
    host.tap("2. Vidal")
    host.tap("Move to the top of the queue")
    eventually(lambda: draft_of(table)["queue"] == ["a11", "h10"])
    assert not draft_of(table)["autopick"]

    host.tap("Pause the draft")
    host.sees("Paused", ".turn")
    assert draft_of(table)["paused"]
    host.page.reload()
    host.sees("1. Vidal2. Ito", ".queue")
    host.check("draft-paused")
    host.tap("Autopick")
    expect(host.button("Autopick", pressed=True)).to_be_visible()
    host.tap("Resume the draft")
    bo = table.clients[table.sessions[1]["id"]]
    bo.put(f"/v1/drafts/{table.code}/queue", {"footballers": ["a1", "a2"], "autopick": True})
    expect(host.page.locator(".squad .tile")).to_contain_text(["Vidal", "Ito"])
