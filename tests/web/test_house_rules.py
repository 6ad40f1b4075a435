"""House rules, from the host's form to the podium."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.web.devices import SMALL_PHONE
from tests.web.games import PushedMatch, Table, play_boost

SQUADS = {
    "Ann": ["Ødegaard", "Hakimi", "Ito", "Holt", "Brandt"],
    "Bo": ["Ulloa", "Tanaka", "Vidal", "Lund", "Novak"],
}
DIFFERENCES = [
    "Squads5 each, not 2",
    "A subFree",
    "PointsGoal +60 (was +40) · Foul −4 (was −3)",
    "No pointsPass",
    "Cards outICE BLOCK",
    "Effects outShift",
]


@pytest.fixture
def phone(device):
    return lambda: device(SMALL_PHONE)


def differences(device):
    return device.page.locator("main .differences div")


def totals(device):
    return device.page.locator(".standings .total")


def test_a_room_plays_by_its_own_rules_from_setting_them_to_the_rematch(api, operator, phone, tv):
    cup = f"Cup {uuid.uuid4().hex[:6]}"
    match = PushedMatch(operator, kickoff="2001-01-01T15:00:00Z", competition=cup)
    ann = phone().open("/")
    ann.tap(cup)
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Big moments")
    ann.check("house-host")
    ann.tap("Change each rule")
    ann.check("house-host-each-rule")
    ann.tap("Open the room")
    ann.sees("House rules: Big moments")
    ann.check("house-room-preset")
    code = ann.page.url.rsplit("/", 1)[1]
    screen = tv().open(f"/tv/{code}")
    screen.sees("Cards outTURBO PASS", ".differences")
    screen.check("house-tv-room")

    ann.tap("House rules")
    ann.tap("Small group")
    screen.sees("1 of 4", ".people")
    ann.sheet.get_by_label("Cost of a sub", exact=True).fill("0")
    ann.check("house-squad")
    ann.tap("Points", exact=True)
    ann.sheet.get_by_label("Goal", exact=True).fill("600")
    ann.tap("Lower Pass", exact=True)
    ann.tap("Lower Foul", exact=True)
    ann.tap("Cards", exact=True)
    ann.sheet.get_by_role("switch", name="ICE BLOCK").first.click()
    ann.check("house-cards")
    ann.tap("Effects", exact=True)
    ann.sheet.get_by_role("switch", name="Shift").first.click()
    ann.check("house-effects")
    ann.tap("Save the rules")
    ann.was_told("Goal must be a whole number from −100 to 100")
    ann.sheet.get_by_label("Goal", exact=True).fill("60")
    ann.check("house-points")
    ann.tap("Save the rules")
    expect(differences(ann)).to_have_text(DIFFERENCES)

    bo = phone().open(f"/j/{code}")
    expect(differences(bo)).to_have_text(DIFFERENCES)
    bo.check("house-join")
    bo.page.get_by_label("Your name").fill("Bo")
    bo.tap("Join the game")
    bo.sees("Waiting for Ann to start")
    expect(differences(bo)).to_have_text(DIFFERENCES)
    expect(bo.button("House rules")).to_have_count(0)
    bo.check("house-room")
    reads_the_rooms_rules(bo, "for free")

    ann.tap("Start the draft")
    wanted = {name: list(squad) for name, squad in SQUADS.items()}
    for number in range(1, 11):
        ann.sees(f"Pick {number} of 10", ".turn")
        name, picker = ("Ann", ann) if ann.page.locator(".turn.mine").count() else ("Bo", bo)
        surname = wanted[name].pop(0)
        picker.tap(f"Jo {surname}")
        if number == 8:
            picker.check("house-draft")
        picker.tap(f"Draft {surname}")
    expect(ann.page.locator(".squad .tile")).to_have_count(5)

    match.kick_off()
    match.does("h6", "pass", "tackle", "tackle")
    match.does("a10", "goal", "foul")
    expect(totals(ann)).to_have_text(["56", "6"])
    expect(ann.page.get_by_text("to Shift")).to_have_count(0)
    expect(ann.button("Pass: Ødegaard")).to_have_count(0)
    play_boost(ann, "Hakimi")
    ann.check("house-live")
    expect(screen.page.locator(".tile")).to_have_count(10)
    screen.check("house-tv-live")
    bo.tap("Goal: Ulloa")
    bo.sees("Goal+60", ".receipt")
    bo.tap("Close")
    spectator = api.as_(api.post(f"/v1/lobbies/{code}/spectators")["token"])
    reads_the_rooms_rules(bo, spectator.get(f"/v1/games/{code}/rules")["subs"]["text"])

    ann.tap("Sub", exact=True)
    ann.tap("Brandt")
    ann.tap("Rossi")
    ann.sees("A sub is free.", "dialog")
    ann.check("house-sub")
    ann.tap("Sub for free")
    ann.sees("Rossi", ".squad")

    match.send("full_time")
    bo.sees("You win!", ".headline")
    expect(totals(bo)).to_have_text(["61", "6"])  # With his keeper's clean sheet.
    bo.check("house-full-time")
    screen.sees("Bo wins", ".headline")
    screen.check("house-tv-full-time")
    bo.tap("Rematch")
    bo.tap("Same people, new game")
    expect(differences(bo)).to_have_text(DIFFERENCES)


def reads_the_rooms_rules(reader, about_subs):
    reader.tap("Menu")
    reader.tap("How to play")
    reader.sees("Up to 4 managers take turns to pick 5 starters each", "dialog")
    reader.sees(about_subs, "dialog")
    reader.check("house-how-to-play")
    reader.tap("Points", exact=True)
    expect(reader.sheet.get_by_role("row", name="Goal +65 with its shot on target +60")).to_be_visible()
    reader.tap("Cards", exact=True)
    expect(reader.sheet.locator(".card", has_text="DOUBLE DOWN")).to_have_count(1)
    expect(reader.sheet.locator(".card", has_text="ICE BLOCK")).to_have_count(0)
    reader.tap("Close")


def test_squads_of_one_play_without_cards(api, operator, phone, tv):
    match = PushedMatch(operator)
    cards = [card["id"] for card in api.get("/v1/rules")["cards"]]
    table = Table(
        api, match.id, "Ann", "Bo", house_rules={"squad_size": 1, "cards_out": cards, "sub_cost": 9}
    )
    ann, screen = table.seat(phone()), tv().open(f"/tv/{table.code}")
    expect(differences(ann)).to_have_text(["Squads1 each, not 2", "A subCosts 9, not 6", "Cards outAll"])
    table.start().draft(["h9"], ["a9"])
    match.kick_off()
    match.does("h9", "tackle")
    ann.sees("No cards in this game", ".hand")
    expect(ann.page.locator(".squad .tile")).to_have_count(1)
    expect(totals(screen)).to_have_text(["3", "0"])
    expect(ann.page.get_by_text("Cards are dealt")).to_have_count(0)
    ann.check("house-one-live")
    screen.check("house-one-tv")
    ann.tap("Sub", exact=True)
    ann.sees("Sub for −9", "dialog")
