"""What is done to a stack while it plays, and in what order."""

import time
import uuid
from contextlib import closing, contextmanager, suppress
from functools import partial

from rtff_cli.processes import PROCESSES, SERVICES
from rtff_shared.broker import Broker, BrokerDown, Envelope
from rtff_shared.database import connect
from tests.support.waiting import eventually

SERVERS = ("postgres", "rabbitmq")
TWICE = dict.fromkeys(PROCESSES, 2)
_POISON = (("Unheard", b"{}"), ("MatchUpdated", b"\xff\x00"), ("DraftLocked", b'{"code": 7}'))
# Long enough to lose its shards (3 s), its open transaction (5 s) and its broker connection (6 s).
_LONG_FREEZE = 8


class Faults:
    def __init__(self, stack, evidence, chance, screens):
        self._stack, self._evidence, self._chance, self._screens = stack, evidence, chance, screens
        self.poison = {service: set() for service in SERVICES}

    def brief(self):
        """Every kind of process is killed, several at a time since starting them again is slow."""
        kinds = self._shuffled([*PROCESSES, "nginx"])
        kills = [partial(self.kill, *map(self._one_of, kinds[start::3])) for start in range(3)]
        others = [partial(self.kill, server) for server in SERVERS]
        others += [partial(self.freeze, self._one_of("scoring-worker"), _LONG_FREEZE)]
        return [self.send_poison, self.stall_readers, *self._shuffled(kills + others)]

    def thorough(self):
        """Every fault once, each process on its own. It needs, and leaves, two of each process."""
        chance = self._chance
        faults = [partial(self.kill, self._one_of(kind)) for kind in (*PROCESSES, *SERVERS, "nginx")]
        faults += [partial(self.kill, f"{kind}.1", f"{kind}.2") for kind in chance.sample(PROCESSES, 3)]
        faults += [
            partial(self.restart, self._one_of(kind)) for kind in (*SERVERS, *chance.sample(PROCESSES, 2))
        ]
        workers = [kind for kind in PROCESSES if kind.endswith("-worker")]
        faults += [partial(self.freeze, self._one_of(kind), _LONG_FREEZE) for kind in workers]
        frozen = (*SERVERS, *chance.sample(PROCESSES, 3))
        faults += [partial(self.freeze, self._one_of(kind), chance.randint(1, 12)) for kind in frozen]
        faults += [self.send_poison, self.stall_readers, self.cut_connections, self.scale_down_and_up]
        return self._shuffled(faults)

    def kill(self, *names):
        for name in names:
            self._evidence.note_fault("kill", name)
            self._stack.kill(name, restart=False)
        time.sleep(self._chance.uniform(0, 1.5))
        for name in names:
            self._stack.revive(name)
        self._stack.wait_ready()

    def restart(self, name):
        self._evidence.note_fault("restart", name)
        self._stack.restart(name)
        self._stack.wait_ready()

    def freeze(self, name, seconds):
        self._evidence.note_fault("freeze", name)
        with frozen(self._stack, name):
            time.sleep(seconds)

    def cut_connections(self):
        self._evidence.note_fault("cut", "database connections")
        with connect(self._stack.database_url()) as db:
            db.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND usename <> current_user"
            )

    def scale_down_and_up(self):
        self._evidence.note_fault("scale", "to one of each and back")
        self._stack.scale(dict.fromkeys(PROCESSES, 1))
        time.sleep(3)
        self._stack.scale(TWICE)

    def send_poison(self):
        self._evidence.note_fault("poison", "every queue")
        letters = [
            (service, Envelope(uuid.uuid4().hex, *self._chance.choice(_POISON))) for service in SERVICES
        ]
        with closing(Broker(self._stack.amqp_url, self._stack.amqp_prefix)) as broker:

            def sent():
                with suppress(BrokerDown):
                    broker.send(letters)
                    return True

            eventually(sent, timeout=60)
        for service, letter in letters:
            self.poison[service].add(letter.id)

    def stall_readers(self):
        self._evidence.note_fault("stall", "readers")
        screens = eventually(self._screens, timeout=120)
        for screen in self._chance.sample(screens, max(len(screens) // 4, 1)):
            screen.stall(45)

    def _one_of(self, kind):
        return f"{kind}.{self._chance.randint(1, 2)}" if kind in PROCESSES else kind

    def _shuffled(self, items):
        return self._chance.sample(items, len(items))


@contextmanager
def frozen(stack, name):
    stack.freeze(name)
    try:
        yield
    finally:
        stack.thaw(name)


@contextmanager
def slow_commits(stack):
    """As on a busy disk, some commands take a while to commit, which gives events time to overtake them."""
    with connect(stack.database_url("scoring")) as db:
        db.execute(
            """
            CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON game_entries DEFERRABLE INITIALLY DEFERRED
                FOR EACH ROW WHEN (NEW.number % 4 = 0) EXECUTE FUNCTION dawdle();
            CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON duel_log DEFERRABLE INITIALLY DEFERRED
                FOR EACH ROW WHEN (NEW.seq % 16 = 0) EXECUTE FUNCTION dawdle()
            """
        )
    yield
    with connect(stack.database_url()) as db:
        db.execute("DROP FUNCTION scoring.dawdle CASCADE")
