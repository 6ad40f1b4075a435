"""A private stack with a crowd's games in it.

Matches go in through the API. Games are written straight to scoring's tables, as the rows that their
drafts and plays would have left: drafting ten thousand over HTTP would take most of the run.
"""

import re
import tempfile
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import psutil

from benchmarks.scale.crowd import Fixture, Script, crowd, legal_play
from benchmarks.scale.wire import http_request
from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.plan import Plan
from rtff_cli.launcher.stack import Stack
from rtff_scoring.games.rtff.entries import StoredEntry, encode_entry
from rtff_shared.database import connect
from rtff_shared.match_log import MatchEvent
from rtff_shared.messages.games import Manager
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token

_COPIED = {"games": "room, match_id, managers, members, seed, revision", "game_entries": "number, entry"}
_WATCHED = re.compile(rb"^rtff_games_watched (.*)", re.MULTILINE)


@dataclass
class Stand:
    """One match on the server, and its games."""

    id: str
    fixture: Fixture
    scripts: list[Script]
    stored: int
    """The position up to which the games' commands were stored."""
    position: int

    def next_seconds(self, count: int) -> list[list[MatchEvent]]:
        """Takes the match's next batches, which the caller must then push."""
        batches = list(islice(self.fixture.seconds_after(self.position), count))
        self.position += sum(map(len, batches))
        return batches


class Ground:
    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.port = int(stack.url.rpartition(":")[2])
        self.db = connect(stack.database_url("scoring"))
        self.db.execute("SET statement_timeout = '5min'")
        self._settings = Settings("", "", stack.signing_key, "")

    def fill(self, games: int, minute: int, with_copies: int = 0) -> Stand:
        """`with_copies` is how many games there are in all, with those that nobody will watch."""
        fixture = Fixture()
        position = fixture.minute(minute)
        operator = self.stack.operator()
        match_id = operator.post("/v1/matches", msgspec.json.encode(fixture.sheet))["id"]
        for start in range(0, position, 500):
            events = fixture.log[start : min(start + 500, position)]
            operator.post(f"/v1/matches/{match_id}/events", msgspec.json.encode({"events": events}))
        stand = Stand(match_id, fixture, crowd(fixture, games, position), position, position)
        self.wait_for_scoring(stand)
        self._store(stand)
        if with_copies > games:
            with ThreadPoolExecutor() as pool:
                list(pool.map(partial(self._copy_games, games, with_copies), _COPIED))
        self._settle()
        return stand

    def wait_for_workers(self, games: int) -> None:
        """Until they have folded that many watched games."""
        workers = [name for name in self.stack.children() if name.startswith("scoring-worker")]
        for _ in range(600):
            pages = (get(self.stack.address(name), "/metrics")[1] for name in workers)
            if sum(float(count) for page in pages for count in _WATCHED.findall(page)) >= games:
                return
            time.sleep(0.2)
        raise TimeoutError("the workers did not take up every game")

    def wait_until_idle(self, process: str) -> None:
        busy = psutil.Process(self.stack.pid(process))
        for _ in range(120):
            if busy.cpu_percent(0.5) < 15:
                return
        raise TimeoutError(f"{process} is still busy")

    def wait_for_scoring(self, stand: Stand) -> None:
        query = "SELECT FROM matches WHERE id = %s AND position = %s"
        for _ in range(600):
            if self.db.execute(query, (stand.id, stand.position)).rowcount:
                return
            time.sleep(0.05)
        raise TimeoutError("scoring did not get the match's events")

    def token(self, manager: str) -> str:
        return issue_token(self._settings, Caller("guest", manager))[0]

    def push(self, stand: Stand, events: Sequence[MatchEvent]) -> bytes:
        return http_request(f"/v1/matches/{stand.id}/events", self.stack.operator_token, {"events": events})

    def plays(self, stand: Stand, scripts: Sequence[Script], position: int, count: int) -> list[bytes]:
        """A game at a time, requests that are legal at that position, as a phone would send them."""
        dice, plays = Random(position), list[bytes]()
        games = deque((each, stand.fixture.game(each, stand.stored, position)) for each in scripts[:count])
        while games and len(plays) < count:
            script, game = games.popleft()
            managers = dice.sample(script.managers, len(script.managers))
            if play := next(filter(None, (legal_play(game, each, dice) for each in managers)), None):
                body = {"card": play.card, "footballer": play.footballer, "call": play.call}
                key = {"Idempotency-Key": dice.randbytes(16).hex()}
                plays.append(
                    http_request(f"/v1/games/{script.code}/plays", self.token(play.manager), body, key)
                )
                game.apply(play)
                games.append((script, game))
        return plays

    def own_port(self, process: str) -> int:
        return int(self.stack.address(process).rpartition(":")[2])

    def megabytes(self, process: str) -> float:
        parent = psutil.Process(self.stack.pid(process))
        return round(max(each.memory_info().rss for each in (parent, *parent.children())) / 1e6, 1)

    def cpu_seconds(self) -> dict[str, float]:
        """Used so far by each kind of process."""
        used: dict[str, float] = {}
        for name in self.stack.children():
            kind = next(filter(name.startswith, _BUSY), None)
            if kind and psutil.pid_exists(self.stack.pid(name)):
                parent = psutil.Process(self.stack.pid(name))
                family = (parent, *parent.children(recursive=True))
                used[kind] = used.get(kind, 0) + sum(sum(each.cpu_times()[:4]) for each in family)
        return used

    def _store(self, stand: Stand) -> None:
        commands = {script.code: script.before(stand.stored) for script in stand.scripts}
        columns = "code, room, match_id, managers, members, seed, revision"
        with self.db.cursor().copy(f"COPY games ({columns}) FROM STDIN") as copy:
            for script in stand.scripts:
                code, members = script.code, list(script.managers)
                managers = [Manager(each, f"Manager {n}") for n, each in enumerate(members, 1)]
                as_json = msgspec.json.encode(managers).decode()
                copy.write_row((code, code, stand.id, as_json, members, script.seed, len(commands[code])))
        with self.db.cursor().copy("COPY game_entries (code, number, entry) FROM STDIN") as copy:
            for code, stored in commands.items():
                for number, command in enumerate(stored, 1):
                    copy.write_row((code, number, encode_entry(StoredEntry(command, round(time.time(), 3)))))

    def _copy_games(self, originals: int, total: int, table: str) -> None:
        with connect(self.stack.database_url()) as admin:
            # Checking each row's foreign key would take longer than storing it.
            admin.execute("SET session_replication_role = replica")
            admin.execute(
                f"INSERT INTO scoring.{table} (code, {_COPIED[table]})"
                f" SELECT 'H' || copy || code, {_COPIED[table]}"
                " FROM generate_series(1, %(total)s / %(each)s) AS copy,"
                f" (SELECT *, substr(code, 2)::integer AS game FROM scoring.{table} OFFSET 0) AS original"
                " WHERE copy * %(each)s + game < %(total)s",
                {"each": originals, "total": total},
            )

    def _settle(self) -> None:
        """Does now what PostgreSQL would have done in the hour that the games really take."""
        with connect(self.stack.database_url()) as admin:
            admin.execute("VACUUM ANALYZE")
            admin.execute("CHECKPOINT")


_BUSY = ("nginx", "postgres", "rabbitmq", "feed", "lobby", "scoring-api", "scoring-streams", "scoring-worker")


@contextmanager
def open_ground(
    counts: Mapping[str, int] | None = None, env: Mapping[str, str] | None = None
) -> Iterator[Ground]:
    with (
        tempfile.TemporaryDirectory(prefix="rtff-bench-") as folder,
        Stack(Plan(Path(folder), counts=counts or {}, env=env or {})) as stack,
    ):
        ground = Ground(stack)
        with ground.db:
            yield ground
