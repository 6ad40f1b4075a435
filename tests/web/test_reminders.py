"""The reminders' sheet, and the service worker that shows what is pushed."""

import json

import pytest
from playwright.sync_api import expect

from rtff_shared.database import connect
from tests.support.people import Match, guest
from tests.support.push_service import REMINDERS, push_service
from tests.support.waiting import eventually
from tests.web.browser import chromium_program
from tests.web.devices import SMALL_PHONE, chromium

# Chromium's own would ask its maker's push service for an address.
SUBSCRIBE_AT_THE_MOCK = """if (self.PushManager) PushManager.prototype.subscribe = async (options) => {
    window.serverKey = btoa(String.fromCharCode(...options.applicationServerKey));
    return { toJSON: () => (SUBSCRIPTION) };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map((each) => [each.title, each.body, each.data.path, each.silent])"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


@pytest.fixture(scope="module")
def browser():
    """The headless shell shows no notifications."""
    with chromium(chromium_program()) as whole:
        yield whole


def test_a_phone_subscribes_from_its_room_chooses_kinds_and_shows_a_push(stack, api, operator, device):
    ann = guest(api, "Ann")
    code = ann.post("/v1/lobbies", {"match_id": Match(operator).id})["code"]
    key = ann.get(REMINDERS)["push_key"]
    phone = device(SMALL_PHONE, service_workers="allow", permissions=["notifications"])
    subscription = json.dumps(push_service().browser(key).subscription)
    phone.context.add_init_script(SUBSCRIBE_AT_THE_MOCK.replace("SUBSCRIPTION", subscription))
    phone.sign_in({"id": ann.id, "name": "Ann", "token": ann.token}).open(f"/j/{code}")
    phone.tap("Menu")
    phone.tap("Reminders")
    phone.sees("Get a calendar link")
    phone.check("reminders-off")
    phone.tap("Notify this device")
    switch = phone.page.get_by_role("switch")
    switch.filter(has_text="The second deal").click()
    switch.filter(has_text="The result").click()
    expect(phone.page.get_by_role("switch", checked=False)).to_have_count(2)
    assert [each["id"] for each in ann.get(REMINDERS)["kinds"] if not each["on"]] == ["second_deal", "result"]
    assert phone.page.evaluate("serverKey").rstrip("=") == key.replace("-", "+").replace("_", "/")

    phone.tap("Get a calendar link")
    link = phone.page.get_by_label("Your private link")
    old = link.input_value()
    phone.check("reminders-on")
    phone.tap("Renew")
    phone.tap("Renew")
    expect(link).not_to_have_value(old)
    expect(link).to_have_value(ann.get(REMINDERS)["calendar_url"])
    phone.check("reminders-calendar")

    phone.tap("Close")
    phone.tap("Menu")
    phone.tap("Match my TV")
    phone.page.get_by_role("slider").fill("45")
    with connect(stack.database_url("lobby")) as db:
        held = "SELECT tv_room, tv_seconds FROM reminder_settings WHERE guest = %s"
        eventually(lambda: db.execute(held, (ann.id,)).fetchone() == (code, 45))

    chrome, registrations = phone.context.new_cdp_session(phone.page), []
    chrome.on(
        "ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"])
    )
    chrome.send("ServiceWorker.enable")
    eventually(lambda: phone.page.evaluate("true") and registrations)
    worker = {"origin": stack.url, "registrationId": registrations[0]["registrationId"]}
    expected = [
        ["Harbour v Alder", "<b>There</b>", "/j/OTHER", False],
        ["Harbour v Alder", "Here", f"/j/{code}", True],
    ]

    def push_and_look():
        """Now and then one is not listed. A page's next replaces its last."""
        for title, body, path, _ in expected:
            data = json.dumps({"title": title, "body": body, "path": path})
            chrome.send("ServiceWorker.deliverPushMessage", worker | {"data": data})
        phone.page.wait_for_timeout(1000)
        assert sorted(phone.page.evaluate(SHOWN)) == expected
        return True

    eventually(push_and_look, timeout=40)

    # A visit renews a subscription that the server has lost.
    ann.delete(f"{REMINDERS}/subscription")
    phone.open(f"/j/{code}")
    eventually(lambda: ann.get(REMINDERS)["subscribed"])
    phone.tap("Menu")
    phone.tap("Reminders")
    phone.tap("Stop notifying this device")
    phone.sees("Notify this device")
    assert ann.get(REMINDERS)["devices"] == 0


def test_an_iphones_browser_is_told_to_install_the_app(api, device):
    phone = device(SMALL_PHONE, user_agent=IPHONE)
    phone.context.add_init_script("delete window.PushManager; delete window.Notification")
    phone.sign_in(api.post("/v1/guests", {"name": "Ann"})).open("/seat")
    phone.tap("Reminders")
    phone.sees("Add to Home Screen")
    expect(phone.button("Notify this device")).to_have_count(0)
    phone.check("reminders-iphone")
