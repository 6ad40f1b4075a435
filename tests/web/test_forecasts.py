"""Expected points and the chance of winning, on a phone and a TV."""

import uuid

from playwright.sync_api import expect

from tests.web.games import PushedMatch, Table


def test_forecasts_from_the_draft_to_the_recap(api, operator, phone, tv):
    match = PushedMatch(operator)
    passes = [
        {"id": f"p{n}", "type": "action", "footballer": "h6", "action": "pass", "at": 1} for n in range(77)
    ]
    earlier = {
        "match": match.sheet | {"id": uuid.uuid4().hex},
        "log": [*passes, {"id": "end", "type": "full_time", "at": 2}],
    }
    operator.post("/v1/operator/scoring/form", earlier)
    table = Table(api, match.id, "Ann", "Bo", "Cy", pick_seconds=120).start()
    ann = table.seat(phone())
    ann.tap("Jo Ødegaard")
    ann.sees("pts expected · Last starts: ", ".dock")
    ann.sees("77", ".dock")
    ann.check("forecast-draft")

    table.draft(["h6", "h10"], ["a9", "a10"], ["a7", "h3"])
    screen = tv().open(f"/tv/{table.code}")
    match.kick_off()
    match.send("action", after=1500, footballer="a9", action="goal")
    for _ in range(4):
        match.does("h6", "goal")
    for device, name in ((ann, "forecast-table"), (screen, "forecast-tv")):
        expect(device.page.locator(".standings .chance")).to_have_text([">99% to win", *["<1% to win"] * 2])
        device.check(name)
    ann.tap("Sub", exact=True)
    expect(ann.sheet.locator(".target").first).to_contain_text("expected")
    ann.check("forecast-sub")

    match.send("full_time", after=3000)
    for device, name in ((ann, "forecast-recap"), (screen, "forecast-tv-recap")):
        expect(device.page.locator(".chances polyline")).to_have_count(3)
        expect(device.page.locator(".chance")).to_have_count(0)
        device.page.locator(".chances").scroll_into_view_if_needed()
        device.check(name)
