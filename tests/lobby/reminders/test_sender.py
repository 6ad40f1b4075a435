"""From the queue to a push service."""

import subprocess
import sys

import pytest

from rtff_lobby.reminders import queue
from rtff_lobby.reminders.sender import MOST_IN_FLIGHT
from tests.support.push_service import REMINDERS, push_service
from tests.support.waiting import eventually


def test_it_is_signed_encrypted_and_sent_once_across_restarts(lobby, monkeypatch):
    monkeypatch.setenv("RTFF_PUSH_CONTACT", "mailto:keeper@rtff.example")
    ann, phone = lobby.subscriber()
    for _ in range(2):
        lobby.remind(ann, "card_on_you", "Zoë <b> ⚽")
        lobby.send()
        lobby.restart()
    (push,) = phone.pushes
    assert (push["title"], push["body"], push["path"]) == ("Title", "Zoë <b> ⚽", "/j/CODE")
    assert (push["urgency"], push["contact"]) == ("high", "mailto:keeper@rtff.example")
    assert 0 < push["ttl"] <= 300
    assert lobby.sql("SELECT payload FROM reminders") == [(None,)]


def test_one_that_was_on_its_way_at_a_restart_is_not_sent_again(lobby):
    ann, phone = lobby.subscriber()
    phone.is_answering.clear()
    lobby.remind(ann)
    lobby.begin_sending()
    eventually(lambda: phone.attempts)
    lobby.restart()
    lobby.send()
    phone.is_answering.set()
    phone.wait_for("result")
    assert phone.attempts == 1


def test_a_stale_one_is_not_sent_and_is_forgotten(lobby):
    ann, phone = lobby.subscriber()
    lobby.remind(ann, "card_on_you")
    lobby.remind(ann, "result")
    lobby.let_pass(301)
    assert lobby.service.do(queue.figures)["push_lag_seconds"] > 300
    lobby.send()
    assert [each["kind"] for each in phone.pushes] == ["result"]
    lobby.service.run_timer("old_reminders")
    assert lobby.sql("SELECT kind FROM reminders") == [("result",)]


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(lobby, status):
    ann, phone = lobby.subscriber()
    phone.answers.append((status, {}))
    lobby.remind(ann)
    lobby.send()
    assert ann.get(REMINDERS)["devices"] == 0


def test_it_is_tried_again_only_if_it_was_certainly_not_taken(lobby):
    ann, phone = lobby.subscriber()
    phone.answers += [(429, {"Retry-After": "100"}), (500, {}), (None, {})]
    for about in ("put off", "failed", "unanswered"):
        lobby.remind(ann, about=about)
        lobby.send()
    lobby.let_pass(50)
    lobby.send()
    assert phone.attempts == 3
    lobby.let_pass(50)
    lobby.send()
    assert phone.told("result") == ["put off"]


def test_a_redirect_is_not_followed(lobby):
    (ann, phone), elsewhere = lobby.subscriber(), push_service().browser()
    phone.answers.append((307, {"Location": elsewhere.subscription["endpoint"]}))
    lobby.remind(ann)
    lobby.send()
    assert (phone.attempts, elsewhere.attempts) == (1, 0)


def test_a_service_taken_off_the_list_is_sent_nothing(lobby, monkeypatch):
    ann, phone = lobby.subscriber()
    lobby.remind(ann)
    monkeypatch.setenv("RTFF_PUSH_SERVICES", push_service("other").origin)
    lobby.send()
    assert phone.attempts == 0


def test_a_service_that_hangs_holds_up_only_its_own_phones_and_picks_go_first(lobby):
    (ann, stuck), bo = lobby.subscriber(), lobby.guest("Bo")
    phone = push_service("other").subscribe(bo)
    stuck.is_answering.clear()
    for number in range(MOST_IN_FLIGHT + 4):
        lobby.remind(ann, about=str(number))
    lobby.remind(ann, "your_pick")
    lobby.begin_sending()
    eventually(lambda: stuck.attempts == MOST_IN_FLIGHT)
    assert lobby.sql("SELECT kind FROM reminders WHERE due_at IS NOT NULL") == [("result",)] * 5

    # More are waiting than the pool has connections, so none of them can be holding one.
    lobby.remind(bo)
    lobby.begin_sending()
    phone.wait_for("result")
    stuck.is_answering.set()
    eventually(lambda: lobby.send() or len(stuck.pushes) == MOST_IN_FLIGHT + 5)


def test_the_slow_libraries_are_not_imported_until_they_are_needed():
    check = "import sys, rtff_lobby.wiring; assert not {'pywebpush', 'icalendar'} & sys.modules.keys()"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
