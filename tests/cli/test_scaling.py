"""More and fewer processes, on existing servers, while a game is played."""

import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from rtff_cli.front_door.readiness import get
from rtff_cli.processes import PROCESSES
from rtff_scoring.games.rtff.live.signals import SHARDS
from tests.cli.commands import rtff, up
from tests.cli.game import Game
from tests.support.databases import empty_database
from tests.support.waiting import eventually


def shards_are_even(stack, workers):
    owned = [
        float(re.search(rb"^rtff_shards_owned (.+)", get(address, "/metrics")[1], re.MULTILINE)[1])
        for name, address in stack.folder.running().addresses.items()
        if name.startswith("scoring-worker.")
    ]
    return len(owned) == workers and sum(owned) == SHARDS and max(owned) - min(owned) <= 1


@contextmanager
def steady_requests(game):
    """Counts the statuses of reads, and of writes that the rules refuse. None is tried twice.

    Each has a new connection: a reloading nginx closes idle ones, which a request may cross on the wire.
    """
    statuses, done, manager = Counter(), threading.Event(), game.managers[0]
    request = partial(manager.request, headers={"Connection": "close"})

    def ask():
        while not done.wait(0.01) and statuses.total() < 20_000:
            statuses[request("GET", game.path).status] += 1
            statuses[request("POST", f"{game.path}/subs", {"off": "no", "on": "body"}).status] += 1

    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask)
        try:
            yield statuses
        finally:
            done.set()
        asking.result()


def test_no_game_notices_processes_coming_and_going(servers, tmp_path):
    def scale(count):
        rtff("scale", "--data", tmp_path, *(f"{name}={count}" for name in PROCESSES))

    with empty_database(servers) as database:
        existing = {
            "RTFF_DATABASE_URL": database.admin_url,
            "RTFF_AMQP_URL": database.amqp_url,
            "RTFF_AMQP_PREFIX": database.amqp_prefix,
        }
        with up(tmp_path, "--scoring", 2, env=existing) as stack:
            assert not (tmp_path / "postgres").exists()
            assert not (tmp_path / "rabbitmq").exists()
            eventually(lambda: shards_are_even(stack, 2))
            first = Game(stack.operator)
            first.play_until(0.2)

            with steady_requests(first) as statuses:
                with first.managers[0].stream(f"{first.path}/stream") as events:
                    next(events)
                    scale(2)
                    assert (
                        "now runs 3 scoring-worker" in rtff("up", "--data", tmp_path, "--scoring", 3).stdout
                    )
                    at = first.push(0.4)
                    assert any(event.data.get("at") == at for event in events)
                eventually(lambda: shards_are_even(stack, 3))
                assert len(stack.folder.running().addresses) == 2 * len(PROCESSES) + 1
                second = Game(stack.operator)
                second.play_until(0.5)
                second.finish()
                first.play_until(0.6)
                scale(1)
                eventually(lambda: shards_are_even(stack, 1))
                first.play_until(0.8)
            assert statuses.keys() == {200, 409}
            first.finish()
