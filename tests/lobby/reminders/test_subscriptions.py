"""Which phones are notified, of what, and when."""

import pytest

from rtff_lobby.reminders.kinds import KINDS
from rtff_lobby.reminders.subscriptions import MOST_A_GUEST
from tests.support.push_service import REMINDERS, push_service

SUBSCRIPTION = f"{REMINDERS}/subscription"


def remind_of_everything(lobby, person, **more):
    for kind in KINDS:
        lobby.remind(person, kind, **more)


def kinds(phone):
    return {each["kind"] for each in phone.pushes}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_can_be_switched_off_even_once_it_is_waiting(lobby, kind):
    ann, phone = lobby.subscriber()
    lobby.remind(ann, kind, "earlier")
    assert [each["id"] for each in ann.patch(REMINDERS, {"off": [kind]})["kinds"] if not each["on"]] == [kind]
    remind_of_everything(lobby, ann)
    lobby.send()
    assert kinds(phone) == KINDS.keys() - {kind}


def test_what_tells_of_the_match_waits_for_the_tv_on_every_device(lobby):
    ann, phone = lobby.subscriber()
    laptop = lobby.another_device(ann)
    laptop.patch(REMINDERS, {"tv_delay": {"room": "abc-def", "seconds": 40}})
    remind_of_everything(lobby, ann, room="ABCDEF")
    lobby.send()
    assert kinds(phone) == {"line_ups", "draft", "your_pick"}

    laptop.patch(REMINDERS, {"tv_delay": {"room": "ABCDEF", "seconds": 120}})
    lobby.let_pass(80)
    lobby.send()
    assert len(phone.pushes) == 3
    lobby.let_pass(40)
    lobby.send()
    assert kinds(phone) == KINDS.keys()


def test_a_delay_holds_other_rooms_only_for_the_evening(lobby):
    ann, phone = lobby.subscriber()
    ann.patch(REMINDERS, {"tv_delay": {"room": "ABCDEF", "seconds": 120}})
    lobby.remind(ann, about="tonight", room="OTHER")
    lobby.sql("UPDATE reminder_settings SET tv_set_at = now() - interval '7 days'")
    lobby.remind(ann, about="the same series", room="ABCDEF")
    lobby.remind(ann, about="next week", room="OTHER")
    lobby.send()
    assert phone.told("result") == ["next week"]


def test_a_device_has_one_and_signing_it_out_ends_it(lobby):
    ann, replaced = lobby.subscriber()
    phone, tablet = push_service().subscribe(ann), lobby.another_device(ann)
    assert not tablet.get(REMINDERS)["subscribed"]
    tablets = push_service().subscribe(tablet)
    lobby.remind(ann, about="both")
    lobby.send()
    tablet.delete("/v1/guests/me/devices")
    lobby.remind(ann, about="one")
    lobby.send()
    assert not tablet.delete(SUBSCRIPTION)["subscribed"]
    lobby.remind(ann, about="none")
    lobby.send()
    assert [each.told("result") for each in (replaced, phone, tablets)] == [[], ["both"], ["both", "one"]]


def test_a_phone_that_changes_hands_gets_nothing_of_its_last_owners(lobby):
    (ann, phone), bo = lobby.subscriber(), lobby.guest("Bo")
    lobby.remind(ann, about="Ann’s")
    bo.put(SUBSCRIPTION, phone.subscription)
    lobby.remind(bo, about="Bo’s")
    lobby.send()
    assert phone.told("result") == ["Bo’s"]


def test_past_the_limit_the_oldest_makes_way(lobby):
    ann, oldest = lobby.subscriber()
    device, newer = ann, []
    for _ in range(MOST_A_GUEST):
        lobby.sql("DELETE FROM rate_limits")
        device = lobby.another_device(device)
        newer.append(push_service().subscribe(device))
    lobby.remind(ann)
    lobby.send()
    assert [each.attempts for each in (oldest, *newer)] == [0] + [1] * MOST_A_GUEST


def test_bad_input_is_refused_by_name_and_the_subscription_stays(lobby):
    ann, phone = lobby.subscriber()
    good = phone.subscription
    for changes, code, cause in [
        ({"endpoint": push_service("unlisted").origin + "/x"}, "unknown_push_service", push_service().origin),
        ({"endpoint": good["endpoint"] + "x" * 2048}, "malformed", "endpoint"),
        ({"keys": good["keys"] | {"auth": "short"}}, "malformed", "16 bytes"),
        ({"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}, "malformed", "P-256"),
    ]:
        refused = ann.request("PUT", SUBSCRIPTION, good | changes).json
        assert (refused["status"], refused["code"]) == (422, code)
        assert cause in refused["detail"]
    for body in ({"off": ["goals"]}, {"tv_delay": {"room": "ABCDEF", "seconds": 121}}):
        assert ann.request("PATCH", REMINDERS, body).status_code == 422
    padded = {name: text + "=" * (-len(text) % 4) for name, text in good["keys"].items()}
    ann.put(SUBSCRIPTION, good | {"keys": padded})
    lobby.remind(ann)
    lobby.send()
    assert phone.told("result") == ["this"]


def test_with_no_push_service_there_is_no_key(lobby, monkeypatch):
    monkeypatch.setenv("RTFF_PUSH_SERVICES", "none")
    assert lobby.guest().get(REMINDERS)["push_key"] is None
