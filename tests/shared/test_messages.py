"""The outbox, the broker and the inbox, between two workers in this process."""

import os
import threading
from contextlib import ExitStack, closing
from dataclasses import replace

import pika
import pytest

from rtff_shared import outbox, roll_call
from rtff_shared.broker import Envelope
from rtff_shared.database import connect
from rtff_shared.inbox import Inbox, NotYet
from rtff_shared.logs import request_id
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Worker
from tests.shared.cable import Cable
from tests.shared.tally import Counted
from tests.support.waiting import eventually


def hear(db, message):
    db.execute("INSERT INTO heard VALUES (%s, %s)", (message.number, request_id.get()))


def hear_in_order(db, message):
    if db.execute("SELECT count(*) FROM heard").fetchone().count != message.number:
        raise NotYet("an earlier number is missing")
    hear(db, message)


def counted(number):
    return Envelope(f"message-{number}", "Counted", b'{"number": %d}' % number)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def db(tallies, cleanup):
    """The recipient's."""
    connection = cleanup.enter_context(connect(tallies.url("draft")))
    connection.execute("TRUNCATE heard, inbox, parked_messages")
    # Or a roll call would find an earlier test's messages missing from that inbox.
    with connect(tallies.url("lobby")) as sender:
        sender.execute("DELETE FROM outbox")
    return connection


@pytest.fixture
def heard(db):
    return lambda: [row.number for row in db.execute("SELECT number FROM heard ORDER BY position")]


@pytest.fixture
def start(settings_of, cleanup, db):
    def worker(name, handler=None, **changes):
        runtime = cleanup.enter_context(closing(Runtime.open(name, settings_of(name, **changes))))
        started = Worker(runtime, {Counted: handler} if handler else {}, (), ())
        started.start()
        cleanup.callback(started.stop)
        return runtime

    return worker


def send(runtime, *numbers):
    with runtime.database.transaction() as db:
        for number in numbers:
            outbox.send(db, Counted(number))


def test_only_committed_messages_are_sent_even_when_they_commit_out_of_order(start, heard, db):
    sender, _ = start("lobby"), start("draft", hear)
    with sender.database.connection() as slow:
        with slow.transaction(force_rollback=True):
            outbox.send(slow, Counted(0))
        with slow.transaction():
            token = request_id.set("the-request")
            outbox.send(slow, Counted(1))
            request_id.reset(token)
            send(sender, 2)
            eventually(lambda: heard() == [2])
    eventually(lambda: heard() == [2, 1])
    assert db.execute("SELECT request_id FROM heard WHERE number = 1").fetchone() == ("the-request",)


def test_copies_shared_between_two_workers_count_once(start, heard):
    runtime, _ = start("draft", hear), start("draft", hear)
    runtime.broker.send([("draft", counted(number)) for number in range(20) for _ in range(4)])
    runtime.broker.send([("draft", counted(20))])
    eventually(lambda: 20 in heard() and runtime.broker.queue_depth("draft") == 0)
    eventually(lambda: sorted(heard()) == list(range(21)))


def test_messages_that_come_early_wait_their_turn(start, heard):
    start("draft", hear_in_order).broker.send([("draft", counted(number)) for number in (3, 1, 4, 2, 0)])
    eventually(lambda: heard() == [0, 1, 2, 3, 4])


def test_a_chain_of_early_messages_does_not_sit_out_its_pauses(settings_of, cleanup, db, heard):
    runtime = cleanup.enter_context(closing(Runtime.open("draft", settings_of("draft"))))
    inbox = Inbox(runtime.database, {Counted: hear_in_order})
    for number in (1, 2, 3, 4, 0):
        inbox.receive(counted(number), lambda: False)
    db.execute("UPDATE parked_messages SET retry_at = now() + interval '1 hour'")
    db.execute("UPDATE parked_messages SET retry_at = now() WHERE id = 'message-1'")
    while inbox.retry_parked() == 0:
        pass
    assert heard() == [0, 1, 2, 3, 4]


def test_poison_is_set_aside_whole_and_can_be_replayed(start, heard, db):
    mended = threading.Event()

    def handler(db, message):
        hear(db, message)
        if message.number == 1 and not mended.is_set():
            raise ValueError("a bug")
        if message.number == 2:
            db.execute("INSERT INTO inbox (id) VALUES (%s)", (os.urandom(8000).hex(),))

    garbage = [
        Envelope("", "", b"\xff\0"),
        Envelope("a\0b", "Counted", b"{"),
        Envelope("c", "Unknown", b"{}"),
    ]
    start("draft", handler).broker.send([("draft", each) for each in (*garbage, *map(counted, (1, 2, 3)))])
    dead = "SELECT error FROM parked_messages WHERE retry_at IS NULL"
    eventually(lambda: db.execute(dead).rowcount == 5)
    assert heard() == [3]
    assert ("ValueError('a bug')",) in db.execute(dead).fetchall()
    mended.set()
    db.execute("UPDATE parked_messages SET retry_at = now() WHERE id = 'message-1'")
    eventually(lambda: heard() == [3, 1] and db.execute(dead).rowcount == 4)


@pytest.mark.parametrize("server", ["amqp_url", "database_url"])
def test_nothing_is_lost_or_doubled_when_connections_keep_breaking(
    start, settings_of, cleanup, heard, server
):
    cable = cleanup.enter_context(closing(Cable(getattr(settings_of("draft"), server))))
    sender = start("lobby", **({server: cable.url} if server == "amqp_url" else {}))
    recipient = start("draft", hear, **{server: cable.url})
    for first in (0, 100):
        send(sender, *range(first, first + 50))
        eventually(lambda first=first: len(heard()) > first, interval=0.002)
        cable.unplug()
        send(sender, *range(first + 50, first + 100))
        assert recipient.unreachable() == ("broker" if server == "amqp_url" else "database")
        cable.plug()
        eventually(lambda first=first: len(heard()) >= first + 100)
    assert sorted(heard()) == list(range(200))
    eventually(lambda: recipient.unreachable() is None)


def test_what_the_broker_loses_is_sent_again_and_nothing_else(start, heard, db, tallies, monkeypatch):
    monkeypatch.setattr(roll_call, "EVERY_SECONDS", 0.1)
    monkeypatch.setattr(roll_call, "SETTLING_SECONDS", 0)
    sender = start("lobby")

    def rows():
        with sender.database.connection() as own:
            return own.execute(
                "SELECT sent_at, unchecked FROM outbox WHERE type = 'Counted' ORDER BY number DESC LIMIT 3"
            ).fetchall()[::-1]

    send(sender, 1, 2)
    eventually(lambda: sender.broker.queue_depth("draft") == 2)
    with closing(pika.Connection(pika.URLParameters(tallies.amqp_url))) as broker:
        broker.channel().queue_purge(sender.broker.queue_name("draft"))
    send(sender, 3)
    before = eventually(lambda: all(row.sent_at for row in rows()) and rows())
    start("draft", hear)

    eventually(lambda: heard() == [3, 1, 2])
    eventually(lambda: not any(row.unchecked for row in rows()))
    assert [new.sent_at != old.sent_at for new, old in zip(rows(), before, strict=True)] == [
        True,
        True,
        False,
    ]


def test_a_newer_services_message_waits_for_a_newer_worker(settings_of, cleanup, db, heard):
    runtime = cleanup.enter_context(closing(Runtime.open("draft", settings_of("draft"))))
    older, newer = Inbox(runtime.database, {}), Inbox(runtime.database, {Counted: hear})
    older.receive(replace(counted(1), sender="lobby"), lambda: False)
    for inbox in (*[older] * 5, newer):
        db.execute("UPDATE parked_messages SET retry_at = now() WHERE retry_at IS NOT NULL")
        inbox.retry_parked()
    assert heard() == [1]


def test_a_write_waits_for_the_next_service_and_its_retry_sends_nothing_more(start, guest, heard):
    start("lobby")
    key = {"Idempotency-Key": "k"}
    unheard = guest.request("POST", "/announcements", headers=key)
    assert (unheard.status, unheard.headers["Retry-After"]) == (503, "1")
    start("draft", hear)
    assert guest.request("POST", "/announcements", headers=key).status == 200
    assert heard() == [1]


def test_signals_resume_after_the_broker_was_lost(settings_of, cleanup):
    cable = cleanup.enter_context(closing(Cable(settings_of("lobby").amqp_url)))
    speaker = cleanup.enter_context(closing(Runtime.open("lobby", settings_of("lobby"))))
    runtime = cleanup.enter_context(closing(Runtime.open("draft", settings_of("draft", amqp_url=cable.url))))
    received, connected = [], threading.Semaphore(0)
    arguments = ["a"], lambda *signal: received.append(signal), connected.release, runtime.stopping.is_set
    listener = threading.Thread(target=runtime.broker.listen, args=arguments)
    listener.start()
    cleanup.callback(listener.join)
    cleanup.callback(runtime.stopping.set)
    for body in (b"before", b"after"):
        assert connected.acquire(timeout=20)
        speaker.broker.signal("b", b"for others")
        speaker.broker.signal("a", body)
        eventually(lambda body=body: ("a", body) in received)
        cable.unplug()
        cable.plug()
    assert received == [("a", b"before"), ("a", b"after")]


def test_requests_get_503_while_the_database_is_away_and_then_recover(serve, tallies, cleanup, guest, path):
    cable = cleanup.enter_context(closing(Cable(tallies.url("lobby"))))
    client = cleanup.enter_context(serve("api", RTFF_DATABASE_URL=cable.url)).as_(guest.token)
    client.get(path)
    cable.unplug()
    refused = client.request("POST", f"{path}/entries")
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    assert [client.request("GET", probe).status for probe in ("/healthz", "/readyz")] == [200, 503]
    cable.plug()
    assert client.post(f"{path}/entries")["total"] == 1
