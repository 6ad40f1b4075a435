"""How the broker is reached, and what is declared there."""

import secrets
from contextlib import ExitStack, closing

import pika
import pytest
from pika.exceptions import ChannelClosedByBroker

from rtff_shared.broker import Broker, Envelope, broker_urls
from rtff_shared.messages import SERVICE_NAMES
from tests.shared.cable import Cable
from tests.support.waiting import eventually

LETTER = [("draft", Envelope("one", "Counted", b"{}"))]


@pytest.fixture
def peer(servers):
    with closing(pika.Connection(pika.URLParameters(servers.amqp_url))) as connection:
        yield connection


@pytest.fixture
def make(servers, peer):
    prefix = f"rtff_test_{secrets.token_hex(6)}"
    with ExitStack() as cleanup:
        cleanup.callback(peer.channel().exchange_delete, f"{prefix}.signals")

        def broker(url=servers.amqp_url, queue_type="classic"):
            made = Broker(url, prefix, queue_type)
            for service in SERVICE_NAMES:
                cleanup.callback(peer.channel().queue_delete, made.queue_name(service))
            return cleanup.enter_context(closing(made))

        yield broker


@pytest.mark.parametrize("between", [",", ", ", " ", "\n", ",\r\n"])
def test_addresses_are_told_apart_however_they_are_listed(between):
    urls = ["amqp://a:p,w@one/%2F", "amqps://a:p,w@two:5671/%2F?heartbeat=10"]
    assert broker_urls(between.join(urls) + between) == urls


def test_another_address_serves_when_one_fails(servers, make):
    with closing(Cable(servers.amqp_url)) as first, closing(Cable(servers.amqp_url)) as second:
        broker = make(f"{first.url},{second.url}")
        first.unplug()
        broker.send(LETTER)
        first.plug()
        second.unplug()
        eventually(lambda: not broker._connection.is_open)
        assert broker.queue_depth("draft") == 1


@pytest.mark.parametrize(("query", "seconds"), [("", 5), ("?heartbeat=17", 17)])
def test_the_heartbeat_is_the_urls(servers, make, monkeypatch, query, seconds):
    asked, connect = [], pika.Connection
    monkeypatch.setattr(pika, "Connection", lambda it, **more: asked.append(it) or connect(it, **more))
    make(servers.amqp_url + query).queue_depth("draft")
    assert [each.heartbeat for each in asked] == [seconds]


@pytest.mark.parametrize(("kind", "other"), [("classic", "quorum"), ("quorum", "classic")])
def test_a_queue_has_the_type_that_is_set(make, peer, kind, other):
    broker = make(queue_type=kind)
    broker.send(LETTER)
    queue = broker.queue_name("draft")
    assert peer.channel().queue_declare(queue, durable=True, arguments={"x-queue-type": kind})
    with pytest.raises(ChannelClosedByBroker):
        peer.channel().queue_declare(queue, durable=True, arguments={"x-queue-type": other})
    assert make(queue_type=other).queue_depth("draft") == 0


def test_a_queue_that_the_release_made_is_used_as_it_is(make, peer):
    broker = make()
    channel = peer.channel()
    channel.queue_declare(broker.queue_name("draft"), durable=True)
    channel.basic_publish("", broker.queue_name("draft"), b"from before")
    broker.send(LETTER)
    eventually(lambda: broker.queue_depth("draft") == 2)
