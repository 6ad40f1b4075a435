"""A club's life, on phones."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.support.people import finish_draft, guest
from tests.support.rounds import add_round, once
from tests.support.waiting import eventually
from tests.web.devices import SMALL_PHONE
from tests.web.games import HTML, PushedMatch, Table


def client_of(api, phone):
    """The guest that the phone is, for what is quicker done through the API."""
    session = phone.page.evaluate("JSON.parse(localStorage['rtff.session'])")
    client = api.as_(session["token"])
    client.id, client.name = session["id"], session["name"]
    return client


def play(path, match, admin, goals):
    """Starts the round, in which each person's best pick scores so many goals. Gives their totals by name."""
    admin.post(f"{path}/start")
    [code] = (table["code"] for table in once("playing", admin, path)["tables"])
    eventually(lambda: admin.request("GET", f"/v1/drafts/{code}").status == 200)
    squads = finish_draft(list(goals), f"/v1/drafts/{code}")
    match.kick_off()
    for person, count in goals.items():
        match.does(squads[person.id][0], *["goal"] * count)
    match.send("full_time")
    once("finished", admin, path)
    totals = {row["manager"]: row["total"] for row in admin.get(f"/v1/games/{code}")["standings"]}
    return {person.name: totals[person.id] for person in goals}


def test_three_rounds_outlive_the_founder_take_in_a_latecomer_and_a_lost_phone(device, api, operator):
    founder, phone, late = (device(SMALL_PHONE) for _ in range(3))
    founder.open("/").tap("Start a club")
    founder.page.get_by_label("The club’s name").fill("The Anchor")
    founder.page.get_by_label("Your name").fill("Ann")
    founder.tap("Start the club")
    founder.tap("Not now")
    founder.sees("1 member. Bring more")
    code = founder.page.url.rpartition("/")[2]
    club = f"/v1/clubs/{code}"

    phone.open("/").page.get_by_label("code").fill(f" {code.lower()}.")
    phone.tap("Join", exact=True)
    phone.sees("Come and join The Anchor")
    phone.page.get_by_label("Your name").fill("ANN")
    phone.tap("Join the club")
    phone.sees("How about ANN 2?")
    phone.page.get_by_label("Your name").fill("Bo")
    phone.tap("Join the club")
    phone.tap("Make my code")
    recovery_code = phone.page.locator(".secret").text_content()
    phone.tap("I have kept it")
    ann, bo, cy = client_of(api, founder), client_of(api, phone), guest(api, "=Cy")
    cy.post(f"{club}/members")

    match = PushedMatch(operator)
    path = add_round(ann, code, match_id=match.id)
    for each in (founder, phone):
        each.tap("I’m in")
        each.sees("You’re in")
    cy.post(f"{path}/entries")
    phone.open("about:blank")
    rounds = [play(path, match, ann, {ann: 3, bo: 0, cy: 0})]

    # The club's page has taken her to her table.
    founder.sees("You win!")
    founder.open(f"/c/{code}")
    founder.tap("Menu")
    founder.tap("Leave the club")
    founder.tap("Leave", exact=True)
    founder.page.wait_for_url("/")
    founder.context.close()

    # Bo has been there longest, and so plans the next round.
    match = PushedMatch(operator, home_name="Second Town")
    phone.open(f"/c/{code}").tap("New round")
    phone.page.get_by_label("Find a match").fill("Second Town")
    phone.tap("Second Town")
    phone.tap("Add the round")
    phone.tap("I’m in")
    phone.sees("You’re in")
    path = f"{club}/rounds/{phone.page.url.rpartition('/')[2]}"
    late.open(f"/c/{code}").page.get_by_label("Your name").fill("Di")
    late.tap("Join the club")
    late.tap("Not now")
    late.tap("I’m in")
    late.sees("You’re in")
    di = client_of(api, late)
    cy.post(f"{path}/entries")
    phone.context.close()
    late.open("about:blank")
    rounds.append(play(path, match, bo, {bo: 4, cy: 0, di: 2}))

    match = PushedMatch(operator, home_name="Third Town")
    path = add_round(bo, code, match_id=match.id)
    phone = device(SMALL_PHONE).open(f"/c/{code}")
    phone.page.get_by_role("link", name="I have a recovery code").click()
    phone.page.get_by_label("Recovery code").fill(recovery_code)
    phone.tap("Restore")
    phone.sees(re.compile("Next for youThird Town.*Are you in.*Your clubsThe Anchor"))
    phone.page.get_by_role("link", name="Are you in?").click()
    phone.tap("I’m in")
    phone.sees("You’re in")
    bo = client_of(api, phone)
    bo.delete("/v1/guests/me/devices")
    for person in (cy, di):
        person.post(f"{path}/entries")
    rounds.append(play(path, match, bo, {bo: 6, cy: 0, di: 2}))

    totals = {name: sum(each.get(name, 0) for each in rounds) for name in ("Ann", "Bo", "=Cy", "Di")}
    order = sorted(totals, key=totals.get, reverse=True)
    for each in (phone, late):
        each.open(f"/c/{code}").tap("Season", exact=True)
        expect(each.page.locator(".season tbody b")).to_have_text(order)
        each.sees(re.compile("Most wins in a rowBo"))
    expect(late.page.locator(".season .you .form")).to_have_accessible_name("Form: away, 2nd, 2nd")
    phone.check("club-table")
    with phone.page.expect_download() as download:
        phone.tap("Download as CSV")
    mark, *text = download.value.path().read_text("utf-8")
    assert mark == "\N{BYTE ORDER MARK}"
    rows = csv.DictReader(io.StringIO("".join(text)))
    assert {row["name"]: (int(row["played"]), float(row["total"])) for row in rows} == {
        "Ann": (1, totals["Ann"]),
        "Bo": (3, totals["Bo"]),
        "'=Cy": (3, totals["=Cy"]),
        "Di": (2, totals["Di"]),
    }
    late.tap("Bo")
    late.sees("You200", ".rivalries")
    late.tap("Close")

    late.tap("Honours")
    phone.tap("End the season")
    phone.tap("Crown the champion", exact=True)
    for each in (phone, late):
        each.sees(re.compile("Season 1Bo.*3 rounds"), ".plaque")


def test_a_room_becomes_a_club_whose_admin_keeps_order(device, api, operator):
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann", HTML).start().draft(["h9", "h10"], ["a9", "a10"])
    match.kick_off()
    match.send("full_time")
    ann, rude = table.seat(device(SMALL_PHONE)), table.seat(device(SMALL_PHONE), 1)
    for each, label in ((ann, "Make this a club"), (rude, "Go to the club")):
        each.tap(label)
        each.tap("Not now")
        each.sees("2 members")
    code = ann.page.url.rpartition("/")[2]

    rude.tap("Chat")
    rude.page.get_by_label("Message", exact=True).fill(HTML)
    rude.tap("Send")
    ann.tap("Chat, 1 unread")
    ann.page.locator(".said button").click()
    ann.tap("Mute for all")
    ann.tap("In the club’s chat")
    rude.sees("An admin has muted you")
    ann.check("club-member")
    ann.tap("Ban")
    ann.tap("Ban", exact=True)
    rude.sees("An admin has banned you")
    ann.tap("Renew", exact=True)
    ann.page.wait_for_url(lambda url: code not in url)
    renewed = ann.page.url.rpartition("/")[2]
    expect(ann.page.locator(".code")).to_have_text(renewed)

    stranger = device(SMALL_PHONE).open(f"/c/{code}")
    stranger.sees("This invitation is out of date")
    stranger.open(f"/watch/{renewed}").tap("Chat")
    stranger.sees("The chat is for members")
    expect(stranger.page.locator(".said")).to_have_count(0)
    ann.open(f"/c/{code}").tap("Menu")
    ann.tap("Club settings")
    ann.tap("Stay out")
    stranger.sees("This club is closed to spectators")
    ann.tap("Close")
    ann.tap("Menu")
    ann.tap("House rules")
    ann.sheet.get_by_role("group", name="Presets").get_by_role("button").last.click()
    eventually(lambda: table.host.get(f"/v1/clubs/{code}")["house_rules"])
