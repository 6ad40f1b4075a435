import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from rtff_cli.client import ApiError
from rtff_cli.launcher.limits import raise_file_limit
from rtff_cli.web_server import MOST_STREAMS_OPENING
from rtff_shared.database import connect
from rtff_shared.streams.source import MAX_STREAMS_PER_GUEST
from rtff_shared.tokens import Caller, issue_token
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def streams(serve):
    with serve("streams") as client:
        yield client


@pytest.fixture
def follow(streams, guest, path):
    return lambda since=None: streams.as_(guest.token).stream(f"{path}/stream", since)


def metric(streams, name):
    return float(re.search(rf"^{name}\S* (\S+)$", streams.request("GET", "/metrics").data.decode(), re.M)[1])


def news_until(events, seq):
    news = []
    for event in events:
        assert event.id == str(event.data["seq"])
        news += event.data["news"]
        if event.data["seq"] >= seq:
            return news
    raise AssertionError(f"the stream ended after {len(news)} items of news")


def bare_reader(streams, guest, path):
    """A connection with a tiny window, which has read the start of its reply and no more."""
    address = urlsplit(streams.url)
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(30)
    connection.connect((address.hostname, address.port))
    connection.sendall(f"GET {path}/stream HTTP/1.0\r\nAuthorization: Bearer {guest.token}\r\n\r\n".encode())
    assert connection.recv(12).endswith(b"200")
    return connection


def test_a_stream_opens_with_the_state_and_then_sends_only_what_changed(guest, path, follow):
    with follow() as events:
        state = next(events)
        assert (state.name, state.id) == ("state", "0")
        assert state.data | {"server_time": None} == guest.get(path) | {"server_time": None}
        guest.post(f"{path}/entries", {"text": "a\n\ndata: b"})
        update = next(events)
    assert (update.name, update.id) == ("update", "1")
    assert update.data.keys() == {"server_time", "seq", "total", "news"}
    assert update.data["news"] == [{"seq": 1, "text": "a\n\ndata: b"}]


def test_a_reader_that_keeps_reconnecting_during_writes_gets_everything_once(guest, path, follow):
    seen = []
    with ThreadPoolExecutor(3) as pool:
        writes = [pool.submit(guest.post, f"{path}/entries") for _ in range(90)]
        while len(seen) < len(writes):
            with follow(len(seen)) as events:
                seen += [item["seq"] for item in news_until(events, min(len(seen) + 5, len(writes)))]
    assert seen == list(range(1, 91))


def test_changes_made_while_the_listener_was_cut_off_are_sent(tallies, guest, path, follow):
    with follow() as events, connect(tallies.admin_url) as db:
        next(events)
        eventually(
            lambda: db.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND query LIKE 'LISTEN%'"
            ).fetchall()
        )
        guest.post(f"{path}/entries")
        assert next(events).data["total"] == 1


def test_somebody_who_is_no_longer_a_member_is_told_and_cut_off(guest, path, follow):
    with follow() as events:
        next(events)
        guest.delete(f"{path}/members")
        assert [(event.name, event.data["code"]) for event in events] == [("closed", "not_a_member")]


def test_a_slow_reader_gets_every_byte_in_order(streams, guest, path):
    with bare_reader(streams, guest, path) as slow:
        for _ in range(6):
            guest.post(f"{path}/entries", {"text": "x" * 60_000})
        guest.post(f"{path}/entries", {"text": "the end"})
        received = b""
        while b"the end" not in received:
            received += slow.recv(65536)
    assert re.findall(rb'"seq":(\d),"text":"x{60000}"', received) == [b"%d" % n for n in range(1, 7)]


def test_a_stalled_reader_is_dropped_and_holds_up_nobody(streams, guest, path, follow):
    before = metric(streams, "rtff_streams_dropped_total")
    with bare_reader(streams, guest, path), follow() as events:
        for seq in range(1, 400):
            guest.post(f"{path}/entries", {"amount": 0, "text": "x" * 60_000})
            assert [item["seq"] for item in news_until(events, seq)] == [seq]
            if metric(streams, "rtff_streams_dropped_total") > before:
                break
        eventually(lambda: metric(streams, "rtff_streams_open") == 1)
    assert metric(streams, "rtff_streams_dropped_total") == before + 1


def test_vanished_readers_free_their_places(streams, guest, path, follow):
    with ExitStack() as readers:
        for _ in range(MAX_STREAMS_PER_GUEST):
            readers.enter_context(bare_reader(streams, guest, path))
        with pytest.raises(ApiError, match="429"), follow():
            pass
    eventually(lambda: metric(streams, "rtff_streams_open") == 0)
    assert streams.as_(guest.token).request("HEAD", f"{path}/stream").status == 200
    eventually(lambda: metric(streams, "rtff_streams_open") == 0)


def test_spectators_are_limited_by_address_and_by_view_and_members_are_not(serve, settings_of, guest):
    first, second = (guest.post("/tallies")["code"] for _ in range(2))
    # Two for an address, and four for a view.
    with serve("streams", RTFF_RATE_LIMITS="0.002") as own, ExitStack() as readers:

        def watch(code, address):
            token, _ = issue_token(settings_of("lobby"), Caller("spectator", room=code))
            reader = readers.enter_context(closing(HTTPConnection(urlsplit(own.url).netloc, timeout=30)))
            headers = {"Authorization": f"Bearer {token}", "X-Real-IP": f"192.0.2.{address}"}
            reader.request("GET", f"/tallies/{code}/stream", headers=headers)
            reply = readers.enter_context(reader.getresponse())
            return reply.status == 200 or (reply.status, json.load(reply)["detail"])

        assert [watch(first, address) for address in (1, 1, 2, 2)] == [True] * 4
        assert watch(second, 1) == (429, "At most 2 spectators may watch at one address.")
        assert watch(first, 3) == (429, "At most 4 spectators may watch here.")
        assert watch(second, 3) is True
        readers.enter_context(bare_reader(own, guest, f"/tallies/{first}"))
        readers.close()
        eventually(lambda: metric(own, "rtff_streams_open") == 0)
        assert [watch(first, address) for address in (1, 1, 2, 2)] == [True] * 4


def test_open_streams_and_refused_ones_keep_no_place_from_those_that_are_opening(streams, guest, settings_of):
    raise_file_limit()
    code, crowd = guest.post("/tallies")["code"], MOST_STREAMS_OPENING + 1
    token, _ = issue_token(settings_of("lobby"), Caller("spectator", room=code))
    with ExitStack() as readers:
        for bearer, status in [(token, 200)] * crowd + [("wrong", 401)] * crowd:
            reader = readers.enter_context(closing(HTTPConnection(urlsplit(streams.url).netloc, timeout=30)))
            reader.request("GET", f"/tallies/{code}/stream", headers={"Authorization": f"Bearer {bearer}"})
            assert readers.enter_context(reader.getresponse()).status == status
        assert metric(streams, "rtff_streams_open") >= crowd
    eventually(lambda: metric(streams, "rtff_streams_open") == 0)


def test_a_drain_ends_the_streams_one_view_after_another(streams, guest):
    paths = [f"/tallies/{guest.post('/tallies')['code']}/stream" for _ in range(8)]
    with ExitStack() as cleanup, ThreadPoolExecutor(1) as pool:
        for path in paths:
            next(cleanup.enter_context(streams.as_(guest.token).stream(path)))
        draining, seen = pool.submit(streams.get, "/drain/2"), set()
        eventually(lambda: seen.add(metric(streams, "rtff_streams_open")) or draining.done(), interval=0.02)
        draining.result()
        eventually(lambda: metric(streams, "rtff_streams_open") == 0)
    assert len(seen - {0, 8}) >= 3


def test_sigterm_ends_streams_cleanly(serve, guest, path):
    with serve("streams") as own, own.as_(guest.token).stream(f"{path}/stream") as events:
        next(events)
        own.process.terminate()
        assert list(events) == []
        assert own.process.wait() == 0
