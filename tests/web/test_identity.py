"""Losing a phone, getting back in, and leaving for good."""

import json

from playwright.sync_api import expect

from tests.support.people import refusal
from tests.web.devices import SMALL_PHONE
from tests.web.games import PushedMatch, Table


def saved_by(device, button):
    with device.page.expect_download() as download:
        device.tap(button)
    return download.value.path().read_text()


def test_a_lost_phone_is_replaced_and_signed_out_and_its_owner_leaves_for_good(api, operator, device):
    table = Table(api, PushedMatch(operator).id, "Ann", "Bo")
    lost = device(SMALL_PHONE).sign_in(table.sessions[1]).open("/seat")
    lost.tap("Recovery code")
    lost.tap("Make my code")
    saved = saved_by(lost, "Save as a file")
    lost.sees(saved.split()[0], ".secret")
    lost.check("recovery-code")
    lost.tap("I have kept it")
    lost.open(f"/j/{table.code}").sees("Waiting for Ann")

    new = device(SMALL_PHONE).open("/seat")
    typed = new.page.get_by_role("textbox", name="Recovery code")
    typed.fill("2346 789c")
    new.tap("Restore")
    new.was_told("this has 8")
    typed.fill(saved)
    new.tap("Restore")
    new.sees("Waiting for Ann")

    new.open("/seat")
    expect(new.button("Sign out")).to_have_count(3)
    new.check("seat-devices")
    new.tap("Sign out all others")
    new.tap("Sign out", exact=True)
    expect(new.button("Sign out")).to_have_count(1)
    lost.sees("wants you in")

    assert json.loads(saved_by(new, "Export"))["lobby"]["rooms"]["seats"][0]["code"] == table.code
    new.tap("Delete me")
    new.tap("Delete me for good")
    new.sees("Every touch counts")
    assert new.page.evaluate("localStorage['rtff.session']") is None
    assert refusal(api.post, "/v1/guests/recoveries", {"code": saved.split()[0]}) == (404, "unknown_code")
