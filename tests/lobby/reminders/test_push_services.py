"""Which addresses a subscription may name. Nothing here is stored, or sent to."""

import pytest

from rtff_lobby.reminders.push_services import known_origin_of, known_origins, service_of


@pytest.fixture(autouse=True)
def _default_services(monkeypatch):
    monkeypatch.delenv("RTFF_PUSH_SERVICES", raising=False)


@pytest.mark.parametrize(
    ("origin", "path"),
    [
        ("https://fcm.googleapis.com", "/fcm/send/d6:APA91b-Em_nw"),
        ("https://updates.push.services.mozilla.com", "/wpush/v2/gAAAAAB"),
        ("https://web.push.apple.com", "/QGuQyavXut"),
        ("https://wns2-par02p.notify.windows.com", "/w/?token=BQYA%2bz%3d"),
    ],
)
def test_each_browsers_own_is_known_and_is_among_those_sent_to(origin, path):
    assert known_origin_of(origin + path) == origin
    assert service_of(origin) in map(service_of, known_origins())


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.example/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.push.example/x",
        "https://fcm.googleapis.com@push.example/x",
        "https://push.example\\@web.push.apple.com/x",
        "https://push.example/.push.apple.com/x",
        "https://push.example#.push.apple.com/x",
        "https://push.example?.push.apple.com/x",
        "https://notpush.apple.com/x",
        "https://fcm.googleapis.com/x\n",
        "https://127.0.0.1/x",
        "",
    ],
)
def test_no_other_is(endpoint):
    assert known_origin_of(endpoint) is None


def test_the_setting_replaces_the_list_or_empties_it(monkeypatch):
    monkeypatch.setenv("RTFF_PUSH_SERVICES", "Push.Example, https://*.more.example/")
    assert known_origin_of("https://push.example/x") == "https://push.example"
    assert known_origin_of("https://a.more.example/x") == "https://a.more.example"
    assert known_origin_of("https://fcm.googleapis.com/x") is None
    monkeypatch.setenv("RTFF_PUSH_SERVICES", "none")
    assert known_origins() == []
