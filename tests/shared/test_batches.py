"""Requests that share a round trip to the database."""

from contextlib import closing

import gevent
import psycopg
import pytest
from gevent.event import Event

from rtff_shared.batches import Batcher
from rtff_shared.database import Database


class Divider:
    """Divides 60 by each number. Its first round trip lasts until `go_on`."""

    def __init__(self, database):
        self.batches, self.go_on = [], Event()
        self._database, self._batcher = database, Batcher(self._divide)

    def ask(self, *numbers):
        def one(number):
            try:
                return self._batcher.ask(self._database, number)
            except psycopg.Error as error:
                return type(error)

        askers = [gevent.spawn(one, number) for number in numbers]
        gevent.idle()
        return askers

    def _divide(self, db, numbers):
        self.batches.append(numbers)
        self.go_on.wait()
        return [row[0] for row in db.execute("SELECT 60 / unnest(%s::int[])", (numbers,))]


@pytest.fixture
def divider(tallies):
    with closing(Database(tallies.url("lobby"), "lobby", 2)) as database:
        yield Divider(database)


def test_what_is_asked_during_one_round_trip_shares_the_next_unless_it_gives_up(divider):
    first = divider.ask(1)
    second, impatient, third = divider.ask(2, 3, 4)
    impatient.kill()
    divider.go_on.set()
    assert [each.get() for each in (*first, second, third)] == [60, 30, 15]
    assert divider.batches == [[1], [2, 4]]


def test_a_failure_reaches_its_whole_batch_and_no_other(divider):
    askers = divider.ask(0, 1) + divider.ask(2)
    divider.go_on.set()
    assert [each.get() for each in askers] == [psycopg.errors.DivisionByZero] * 2 + [30]
