"""One service on a real database with no worker, so that a test decides when messages and timers come."""

import time
from dataclasses import replace

import msgspec

from rtff_cli.processes import load_service
from rtff_scoring.wiring import GAMES
from rtff_shared.match_log import Sheet
from rtff_shared.messages.descriptions import GamesDescribed
from rtff_shared.messages.matches import MatchUpdated
from rtff_shared.runtime import Runtime
from rtff_shared.settings import Settings
from tests.support.people import sheet


class LoneService:
    def __init__(self, database, name):
        keys = database.signing_key, database.operator_token
        self.service = load_service(name)
        self.runtime = Runtime.open(
            name, Settings(database.url(name), database.amqp_url, *keys, database.amqp_prefix)
        )

    def close(self):
        self.runtime.close()

    def deliver(self, *messages):
        for message in messages:
            with self.runtime.database.transaction() as db:
                self.service.handlers[type(message)](db, message)

    def do(self, function, *arguments):
        with self.runtime.database.transaction() as db:
            return function(db, *arguments)

    def sql(self, statement, *values):
        with self.runtime.database.connection() as db:
            cursor = db.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def run_timer(self, name, **settings):
        timer = next(each for each in self.service.timers if each.name == name)
        return timer.run(replace(self.runtime, settings=replace(self.runtime.settings, **settings)))

    def sent(self, kind):
        rows = self.sql("SELECT body FROM outbox WHERE type = %s ORDER BY number", kind.__name__)
        return [msgspec.json.decode(row.body, type=kind) for row in rows]


RTFF, TOTALLY_FOOTBALL = (game.descriptions[-1] for game in GAMES)


def games_described(*more):
    return GamesDescribed((*(each for game in GAMES for each in game.descriptions), *more), time.time())


def scheduled_match():
    return MatchUpdated(msgspec.convert(sheet(), Sheet), version=1, status="scheduled")
