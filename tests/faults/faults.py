"""What is done to a stack while it plays, and in what order."""

import time
import uuid
from contextlib import closing, contextmanager, suppress
from functools import partial

import pika

from rtff_cli.processes import PROCESSES, SERVICES
from rtff_shared.broker import BrokerDown, Envelope, broker_urls
from rtff_shared.database import connect
from tests.faults.meddler import broker_of
from tests.support.people import started
from tests.support.waiting import eventually

SERVERS = ("postgres", "rabbitmq")
TWICE = dict.fromkeys(PROCESSES, 2)
_POISON = (("Unheard", b"{}"), ("MatchUpdated", b"\xff\x00"), ("DraftLocked", b'{"code": 7}'))
# Long enough to lose its shards (3 s), its open transaction (5 s) and its broker connection (10 s).
_LONG_FREEZE = 12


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
        return [self.send_poison, self.stall_readers, self.lose_queues, *self._shuffled(kills + others)]

    def thorough(self):
        """Every fault twice, each process on its own. It needs a cluster, and two of each process."""
        return [*self._every_fault(), *self._every_fault()]

    def _every_fault(self):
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
        faults += [self.lose_queues, self.lose_brokers_disks, self.promote_standby]
        faults += [self.kill_everything, self.replace_every_process, self.flood_with_bots]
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

    def kill_everything(self):
        """As in a power cut, the front door comes back last."""
        self._evidence.note_fault("power cut", "every process")
        names = [name for name in self._stack.children() if "." in name]
        for name in ("nginx", *names):
            self._stack.kill(name, restart=False)
        for half in (names[::2], ["nginx"], names[1::2]):
            for name in half:
                self._stack.revive(name)
            self._stack.wait_ready()

    def replace_every_process(self):
        self._evidence.note_fault("rolling restart", "every process")
        for number in (1, 2):
            for kind in PROCESSES:
                self._stack.restart(f"{kind}.{number}")
            self._stack.wait_ready()

    def flood_with_bots(self):
        self._evidence.note_fault("flood", "leagues of bots")
        options = {"kind": "totally-football", "format": "round_robin", "bots": 7, "bot_seconds": 0}
        for _ in range(3):
            code, [host] = started(self._stack.client(), 1, break_seconds=0, **options)
            host.put(f"/v1/star-drafts/{code}/queue", {"footballers": [], "autopick": True})

    def lose_queues(self):
        """While scoring's holds something."""
        self._evidence.note_fault("delete", "every queue")
        with self._holding_messages() as broker:
            node = pika.URLParameters(broker_urls(self._stack.amqp_url)[0])
            with closing(pika.Connection(node)) as connection:
                for service in SERVICES:
                    connection.channel().queue_delete(broker.queue_name(service))
        self._let_queues_settle()

    def lose_brokers_disks(self):
        self._evidence.note_fault("wipe", "every broker's disk")
        with self._holding_messages():
            self._stack.brokers.lose_every_disk()
        self._let_queues_settle()

    def promote_standby(self):
        self._evidence.note_fault("promote", "the standby")
        self._stack.databases.promote_standby()
        self._stack.wait_ready()

    @contextmanager
    def _holding_messages(self):
        # Nobody sends poison again.
        eventually(self._poison_has_arrived, timeout=60)
        with (
            closing(broker_of(self._stack)) as broker,
            frozen(self._stack, "scoring-worker.1"),
            frozen(self._stack, "scoring-worker.2"),
        ):
            time.sleep(1.5)
            yield broker

    def _poison_has_arrived(self):
        with connect(self._stack.database_url()) as db:
            return all(
                ids <= {row.id for row in db.execute(f"SELECT id FROM {service}.parked_messages")}
                for service, ids in self.poison.items()
            )

    def _let_queues_settle(self):
        self._stack.wait_ready()
        # RabbitMQ does not recover a quorum queue that is killed within seconds of being made.
        time.sleep(5 if self._stack.plan.env.get("RTFF_QUEUE_TYPE") else 0)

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
        with closing(broker_of(self._stack)) as broker:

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
