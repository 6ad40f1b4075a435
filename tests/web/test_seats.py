"""Getting into a room, getting back to it, and watching one."""

from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.web.devices import PHONE, TV
from tests.web.games import HTML, PushedMatch, Table


def test_a_suggested_name_survives_a_redraw_that_comes_late(api, operator, phone):
    table = Table(api, PushedMatch(operator).id, "Sam")
    late = phone().open(f"/j/{table.code}")
    name = late.page.get_by_label("Your name")
    name.fill("sam")
    late.page.evaluate("() => new Promise(requestAnimationFrame)")
    late.page.evaluate("() => { window.held = []; requestAnimationFrame = (draw) => held.push(draw) }")
    name.press("Enter")
    expect(name).to_have_value("sam 2")
    late.page.evaluate("held.forEach((draw) => draw())")
    expect(late.page.get_by_role("alert")).not_to_be_empty()
    assert name.input_value() == "sam 2"


def test_a_code_is_forgiven_its_case_and_a_taken_name_gets_a_suggestion(api, operator, phone):
    table = Table(api, PushedMatch(operator).id, "Sam")
    late = phone().open("/j/222222")
    late.sees("No room has")
    late.check("wrong-code")
    late.page.get_by_label("Room code").fill(f"{table.code[:3]} {table.code[3:]}".lower())
    late.tap("Join", exact=True)
    late.page.get_by_label("Your name").fill("x" * 41)
    late.tap("Join the game")
    late.was_told("Your name: May be 40 characters long at most.")
    late.page.get_by_label("Your name").fill("sam")
    late.tap("Join the game")
    expect(late.page.get_by_label("Your name")).to_have_value("sam 2")
    late.check("join")
    late.tap("Join the game")
    late.sees("Waiting for Sam to start")

    host = table.seat(phone())
    host.tap("sam 2")
    host.check("manage")
    host.tap("Remove from the room")
    host.sees("They can join again", "dialog")
    host.tap("Remove", exact=True)
    late.sees("You no longer have a seat")
    late.check("removed")
    late.page.get_by_role("link", name="Join again").click()
    late.tap("Join the game")
    host.tap("sam 2")
    host.tap("Ban")
    host.tap("Ban", exact=True)
    late.sees("The host has removed you")
    late.page.reload()
    late.sees("You’re out of this room")


def test_a_code_that_gives_no_seat_says_what_happened_and_offers_the_next_step(api, operator, phone, tv):
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann", "Bo")
    late = phone().open(f"/j/{Table(api, match.id, 'Cy', bots=10).code})")

    def link(name):
        return late.page.get_by_role("link", name=name)

    def paste(text):
        late.page.get_by_label("Room code").fill(text)
        late.tap("Join", exact=True)

    late.sees("This room is full")
    late.sees("All 11 seats are taken. Ask Cy to free one.")
    table.start().draft(["h9", "h6"], ["a9", "a10"])
    link("Home").click()
    paste(f"Join my game: Harbour Town v Real Montaña {late.url}/j/{table.code.lower()}?fbclid=Iw/AR0-x_1.")
    late.sees("They’ve started without you")
    expect(link("Watch the game")).to_have_attribute("href", f"/watch/{table.code}")

    match.kick_off()
    match.does("h9", "goal")
    match.send("full_time")
    eventually(lambda: table.host.get(f"/v1/lobbies/{table.code}")["can_rematch"])
    again = {"match_id": PushedMatch(operator).id}
    rematch = table.host.post(f"/v1/lobbies/{table.code}/rematch", again)["code"]
    late.page.reload()
    late.sees("Ann won. There is a rematch.")
    late.check("game-over")
    expect(link("See the result")).to_have_attribute("href", f"/watch/{table.code}")
    expect(link("Join the rematch")).to_have_attribute("href", f"/j/{rematch}")
    tv().open(f"/tv/{table.code}").page.wait_for_url(f"**/tv/{rematch}")

    for member in table.clients.values():
        member.delete(f"/v1/lobbies/{rematch}/members/me")
    link("Join the rematch").click()
    late.sees("This room has closed")
    late.check("room-closed")
    seat_code = table.host.post("/v1/guests/me/transfers")["code"]
    paste(f" {seat_code[:4]}-{seat_code[4:]}.".lower())
    late.was_told("Welcome back, Ann")


def test_a_seat_survives_a_closed_tab_and_moves_to_another_device(api, operator, phone):
    table = Table(api, PushedMatch(operator).id, "Ann", "Bo").start().draft(["h9", "h6"], ["a9", "a10"])
    old = table.seat(phone(), 1)
    cards = old.page.locator(".hand .card")
    expect(cards).to_have_count(3)
    hand = cards.all_text_contents()
    old.page.close()
    old.page = old.context.new_page()
    old.open("/").page.get_by_role("link", name="Rejoin").click()
    old.tap("Menu")
    old.check("menu")
    old.tap("Move to another device")
    code = old.sheet.locator(".code").text_content()
    old.check("transfer")
    # A newer room, which the new device must not open.
    table.clients[table.sessions[1]["id"]].post("/v1/lobbies", {"kind": "totally-football"})

    new = phone().open("/seat")
    new.page.get_by_label("Seat code").fill(code)
    new.check("seat")
    new.tap("Take seat")
    new.was_told("Welcome back, Bo")
    expect(new.page.locator(".hand .card")).to_have_text(hand)
    expect(new.page.locator(".squad .tile")).to_contain_text(["Tanaka", "Ulloa"])
    phone().open(f"/seat#{code}").was_told("wrong, used or out of date")


def test_a_tv_and_a_spectator_see_no_hand_even_on_a_managers_own_device(api, operator, device):
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann", HTML)
    watchers = {
        mode: device(shape).sign_in(table.sessions[0]).open(f"/{mode}/{table.code}")
        for mode, shape in (("tv", TV), ("watch", PHONE))
    }

    def all_see(text, name):
        for mode, watcher in watchers.items():
            watcher.sees(text)
            watcher.check(f"{mode}-{name}")

    all_see(HTML, "room")
    table.start()
    all_see("Pick 1 of 4", "draft")
    table.draft(["h9", "h6"], ["a9", "a10"])
    match.kick_off()
    match.does("h9", "goal")
    all_see("Goal: Hakimi", "live")

    watchers["watch"].tap("Ann Hakimi")
    watchers["watch"].sees("Cards in hand: 3")
    names = {card["id"]: card["name"] for card in api.get("/v1/rules")["cards"]}
    secret = [names[each["card"]] for each in table.game()["hand"]]
    assert len(secret) == 3
    for watcher in watchers.values():
        shown = watcher.page.locator("body").text_content()
        assert [name for name in secret if name in shown] == []
        expect(watcher.page.locator(".hand")).to_have_count(0)
    match.send("full_time")
    all_see("Ann wins", "full-time")
