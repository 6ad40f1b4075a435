"""Takes the part of lobby and draft, so that a stack of scoring alone can hold matches."""

import secrets

import msgspec

from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_shared import outbox
from rtff_shared.database import connect
from rtff_shared.messages.games import Manager
from rtff_shared.messages.tables import (
    FixtureOpened,
    FixtureStarted,
    StarsDealt,
    StarsDrafted,
    TableOpened,
)
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token
from tests.support.waiting import eventually

PATIENT = {"window_seconds": 600, "move_seconds": 600, "bot_seconds": 0}


class Table:
    """A room whose stars are drafted. Managers whose ids begin with "bot" are bots."""

    def __init__(self, stack, *managers, rules_version=NEWEST.version):
        self.stack, self.managers, self.room = stack, managers, secrets.token_hex(4).upper()
        seats = tuple(Manager(each, each.title(), each.startswith("bot")) for each in managers)
        self.send(
            TableOpened(
                self.room,
                seats,
                managers,
                managers[0],
                60,
                secrets.token_hex(16),
                rules_version=rules_version,
            )
        )
        [self.dealt] = eventually(lambda: self.sent(StarsDealt))
        picks = [pick for board in self.dealt.boards for pick in zip(board.order, board.stars, strict=True)]
        stars = {each: tuple(star.id for taker, star in picks if taker == each) for each in managers}
        self.drafted = StarsDrafted(self.room, stars)
        self.send(self.drafted)

    def sql(self, statement, *values):
        with connect(self.stack.database_url("scoring")) as db:
            cursor = db.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def send(self, message):
        with connect(self.stack.database_url("scoring")) as db:
            outbox.send(db, message, to=["scoring"])

    def sent(self, kind):
        rows = self.sql("SELECT body FROM outbox WHERE type = %s ORDER BY number", kind.__name__)
        return [msgspec.json.decode(row.body, type=kind) for row in rows if self.room.encode() in row.body]

    def fixture(self, *sides, shoot_out=True, **options):
        code, sides = secrets.token_hex(4).upper(), sides or self.managers[:2]
        chosen = PATIENT | options
        return FixtureOpened(code, self.room, sides, sides[0], shoot_out, self.managers, chosen)

    def open(self, *sides, **options):
        """The path of a new match, in which the first side is at home."""
        fixture = self.fixture(*sides, **options)
        self.send(fixture)
        eventually(lambda: FixtureStarted(fixture.code, self.room) in self.sent(FixtureStarted))
        return f"/v1/duels/{fixture.code}"

    def client(self, manager):
        return self._client(Caller("guest", id=manager))

    def spectator(self, room=None):
        return self._client(Caller("spectator", room=room or self.room))

    def _client(self, caller):
        return self.stack.client(issue_token(Settings("", "", self.stack.signing_key, ""), caller)[0])

    def step(self, path):
        """Makes one plain move for somebody who is awaited. False once the match is over."""
        waiting = self.spectator().get(path)["waiting"]
        for manager in list(waiting)[:1]:
            client = self.client(manager)
            client.post(f"{path}/moves", client.get(path)["legal"][0]["move"])
        return bool(waiting)

    def play_until(self, path, stage):
        while self.spectator().get(path)["stage"] != stage:
            assert self.step(path)
