"""A room's chat, its people, its spectators and the operator's page for it."""

from playwright.sync_api import expect

from tests.support.absence import host_after_silence
from tests.support.waiting import eventually
from tests.web.devices import SMALL_PHONE
from tests.web.games import HTML, PushedMatch, Table

# A link on which nothing is sent until the test says so, and the first try of "two" is refused.
HOLD_MESSAGES = """() => {
    const [send, open] = [fetch, new Promise((resolve) => (window.letThrough = resolve))];
    const refusals = [Response.json({ status: 403, code: "muted", detail: "Not now." }, { status: 403 })];
    window.fetch = async (url, options) => {
        if (`${url}`.endsWith("/messages")) await open;
        return (options?.body?.includes('"two"') && refusals.pop()) || send(url, options);
    };
}"""


def box(phone):
    return phone.page.get_by_label("Message", exact=True)


def say(phone, text):
    box(phone).press_sequentially(text)
    box(phone).press("Enter")


def test_chat_keeps_every_word_on_a_slow_link_and_from_screen_to_screen(api, operator, device):
    table = Table(api, PushedMatch(operator).id, "Ann", "Bo", pick_seconds=120)
    ann, path = table.host, f"/v1/lobbies/{table.code}"
    ann.post(f"{path}/messages", {"text": "Before the storm"})
    for _ in range(60):
        ann.post(f"{path}/reactions", {"emoji": "🔥"})
    bo = table.seat(device(SMALL_PHONE), 1)
    bo.tap("Chat")
    bo.sees("Before the storm", ".chat")
    expect(bo.page.locator(".reacted")).to_have_count(1)

    bo.page.evaluate(HOLD_MESSAGES)
    say(bo, "one")
    say(bo, "two")
    expect(bo.page.locator(".unsent bdi")).to_have_text(["one", "two"])
    bo.check("chat-sending")
    bo.page.evaluate("letThrough()")
    expect(bo.page.locator(".unsent")).to_have_count(1)
    bo.sees("Not sent. Not now.", ".unsent")
    bo.tap("Retry")
    expect(bo.page.locator(".said.mine:not(.unsent) bdi")).to_have_text(["one", "two"])
    assert [each["text"] for each in ann.get(path)["news"] if each["kind"] == "chat"][1:] == ["one", "two"]

    bo.tap("Close")
    bo.tap("Bo You")
    bo.page.get_by_label("Your name").fill("Beau")
    bo.tap("Rename")
    bo.tap("Beau You")
    expect(bo.page.get_by_label("Your name")).to_have_value("Beau")
    bo.tap("Close")
    bo.tap("Chat")
    expect(bo.page.locator(".said.mine small")).to_have_text(["Beau", "Beau"])

    box(bo).press_sequentially("half a thou")
    table.start()
    bo.page.locator(".page.draft").wait_for()
    bo.tap("Chat")
    expect(box(bo)).to_have_value("half a thou")
    bo.tap("Before the storm")
    bo.tap("Mute for me")
    expect(bo.page.locator(".said:not(.mine), .reacted")).to_have_count(0)
    bo.page.get_by_text("Muted for you: 1").click()
    bo.tap("Unmute")
    bo.sees("Before the storm", ".chat")

    bo.tap("Close")
    bo.tap("Menu")
    bo.tap("Leave the room")
    bo.tap("Leave", exact=True)
    bo.sees("Beau", ".hero")
    expect(bo.page.locator(f"a[href='/j/{table.code}']")).to_contain_text("Rejoin")


def test_a_stand_in_keeps_order_a_spectator_takes_part_and_the_operator_has_the_last_word(
    stack, api, operator, device
):
    table = Table(api, PushedMatch(operator).id, "Ann", "Bo", "Cy")
    path, (_, bos_api, cy) = f"/v1/lobbies/{table.code}", table.clients.values()
    bo, di = table.seat(device(SMALL_PHONE), 1), device(SMALL_PHONE).open(f"/watch/{table.code}")
    di.tap("Chat")
    di.sees("Spectators can chat if the host allows it")
    eventually(lambda: host_after_silence(stack, table.code, bos_api) == table.sessions[1]["id"])
    bo.sees("Stand-in host", ".people")
    expect(bo.button("Start the draft")).to_be_enabled()
    bo.check("stand-in")

    bo.tap("Menu")
    bo.tap("People and spectators")
    bo.tap("Chat", exact=True)
    di.page.get_by_label("Your name").fill("Di")
    di.tap("Join the chat")
    say(di, "Hello from the stand")
    bo.tap("Close")
    bo.tap("Chat")
    bo.sees("Di · spectator", ".chat")

    cy.post(f"{path}/messages", {"text": HTML})
    di.tap("onerror")
    di.tap("Report")
    di.page.get_by_label("What is wrong?").fill("Spam")
    di.tap("Report", exact=True)
    di.was_told("Reported")
    bo.tap("onerror")
    bo.tap("Mute for everybody")
    expect(bo.button("Unmute for everybody")).to_be_visible()
    bo.check("chat-actions")
    bo.tap("Delete")
    expect(di.page.locator(".chat")).not_to_contain_text("onerror")

    bo.tap("Close")
    bo.tap("Cy")
    bo.tap("Ban")
    bo.sees("The chat closes to spectators", "dialog")
    assert len(bos_api.get(path)["members"]) == 3
    bo.tap("Ban", exact=True)
    di.sees("The chat is closed to spectators")
    expect(di.page.locator(".said")).to_have_count(0)
    di.tap("Close")
    bo.tap("Menu")
    bo.tap("People and spectators")
    bo.sees("Banned", "dialog")
    bo.check("people")
    bo.tap("Close")
    di.page.get_by_role("link", name="Take a free seat").click()
    di.tap("Join the game")
    bo.sees("Di", ".people")

    di.page.evaluate("(token) => sessionStorage['rtff.operator'] = token", operator.token)
    console = di.open("/console")
    console.page.get_by_role("link", name="Rooms and reports").click()
    report = console.page.locator(".report", has_text=table.code)
    expect(report).to_contain_text(f"Cy: {HTML}")
    expect(report).to_contain_text("Spam")
    console.page.get_by_label("Its code, or a link to it").fill(f"{stack.url}/j/{table.code.lower()}.")
    console.tap("Find")
    console.tap("Make host: Di")
    bo.sees("Waiting for Di to start")
    console.check("console-rooms")
    report.get_by_role("button", name="Dismiss").click()
    expect(report).to_have_count(0)
    console.tap("Close the room")
    console.sees("cannot be opened again", "dialog")
    console.tap("Close the room")
    bo.sees("This room has closed")
