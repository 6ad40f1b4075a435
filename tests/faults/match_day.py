"""One run: matches and Totally Football knockouts follow each other until every fault has been dealt."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count
from random import Random

from tests.faults.evidence import Evidence
from tests.faults.faults import Faults, slow_commits
from tests.faults.game_checks import check_games
from tests.faults.knockout_checks import check_knockout
from tests.faults.knockouts import Knockout
from tests.faults.meddler import Meddler
from tests.faults.phones import Phone
from tests.faults.players import Provider, Room
from tests.faults.rounds import ClubRound
from tests.faults.stack_checks import Inspector


@dataclass(frozen=True)
class Size:
    grounds: int
    card_tables: int
    rooms_a_match: int
    pushes_a_match: int
    seconds_between_faults: float
    has_rounds: bool = True


SMALL = Size(
    grounds=1, card_tables=0, rooms_a_match=3, pushes_a_match=30, seconds_between_faults=0, has_rounds=False
)
ONE_ROUND = Size(grounds=1, card_tables=0, rooms_a_match=1, pushes_a_match=10, seconds_between_faults=0)
SHORT = Size(grounds=2, card_tables=1, rooms_a_match=3, pushes_a_match=60, seconds_between_faults=1)
LONG = Size(grounds=3, card_tables=2, rooms_a_match=6, pushes_a_match=200, seconds_between_faults=3)


class MatchDay:
    """The seed fixes the faults, the matches and the players' dice; the timing is the machine's."""

    def __init__(self, stack, seed, size, records, say=lambda line: None):
        self._stack, self._seed, self._size, self._records = stack, seed, size, records
        self._evidence = Evidence(say)
        self._rooms = set()
        self._faults_are_over = threading.Event()

    def run(self, choose_faults):
        """`choose_faults` is given a `Faults`. Slow commits and meddling with messages go on throughout."""
        stack, evidence, size = self._stack, self._evidence, self._size
        inspector = Inspector(stack, evidence)
        faults = Faults(stack, evidence, self._chance("faults"), self._screens)
        with slow_commits(stack), Meddler(stack, evidence, self._chance("meddler")), self.under_way():
            for fault in choose_faults(faults):
                time.sleep(size.seconds_between_faults)
                # The games have stopped, and some faults would wait for them.
                if evidence.findings:
                    break
                fault()
        inspector.check(faults.poison)
        return evidence

    @contextmanager
    def under_way(self):
        """Games are played and checked until the block ends. It needs only the stack's address and token."""
        size = self._size
        with (
            closing(Phone(self._stack.url, self._evidence, self._chance("network"))) as nobody,
            ThreadPoolExecutor(size.grounds + size.card_tables) as pool,
        ):
            hosts = [pool.submit(self._host_matches, each, nobody) for each in range(size.grounds)]
            hosts += [pool.submit(self._host_knockouts, each, nobody) for each in range(size.card_tables)]
            try:
                yield self._evidence
            finally:
                self._faults_are_over.set()
            for host in hosts:
                host.result()

    def _host_matches(self, ground, nobody):
        for number in self._while_faults_last():
            with self._evidence.guarding(f"match {number} on ground {ground}"):
                self._play_match(f"{ground}/{number}", nobody, delay_seconds=(ground + number) % 2)

    def _host_knockouts(self, table, nobody):
        for number in self._while_faults_last():
            knockout = Knockout(nobody, self._evidence, self._chance("knockout", table, number))
            with (
                self._evidence.guarding(f"knockout {number} at table {table}"),
                self._playing([knockout]) as threads,
            ):
                _join(threads)
                if knockout.was_played_out:
                    check_knockout(knockout, self._evidence, self._records)

    def _while_faults_last(self):
        for number in count():
            yield number
            if self._faults_are_over.is_set() or self._evidence.findings:
                return

    @contextmanager
    def _playing(self, rooms):
        threads = [threading.Thread(target=room.play, daemon=True) for room in rooms]
        self._rooms.update(rooms)
        try:
            for thread in threads:
                thread.start()
            yield threads
        finally:
            self._rooms.difference_update(rooms)
            for room in rooms:
                room.leave()

    def _play_match(self, name, nobody, delay_seconds):
        size, evidence = self._size, self._evidence
        provider = Provider(
            nobody.as_(self._stack.operator_token), evidence, self._chance(name), delay_seconds
        )
        rooms = [Room(nobody, provider, evidence, self._chance(name, n)) for n in range(size.rooms_a_match)]
        with self._playing(rooms) as threads, ExitStack() as leaving:
            if size.has_rounds:
                club_round = leaving.enter_context(closing(ClubRound(nobody, provider, evidence)))
                club_round.wait_for_the_draft()
            # Some drafts end before kick-off, and some while events arrive.
            rooms[0].drafted.wait()
            provider.push_until(0.4, size.pushes_a_match)
            for room in rooms:
                room.drafted.wait()
            # Any command may wait out a fault, and after full time nobody is told which were returned.
            provider.push_until(0.9, size.pushes_a_match)
            for room in rooms:
                room.is_resting = True
            _join(threads)
            provider.push_until(1, size.pushes_a_match)
            _join(threads)
            check_games([room for room in rooms if room.was_played_out], evidence, self._records)
            if size.has_rounds:
                club_round.check()
            evidence.count("matches")

    def _screens(self):
        return [screen for room in list(self._rooms) for screen in room.screens]

    def _chance(self, *purpose):
        return Random(repr((self._seed, *purpose)))


def _join(rooms):
    for room in rooms:
        room.join(timeout=240)
        assert not room.is_alive(), "a game stands still"
