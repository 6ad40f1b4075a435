"""Servers as a big site runs them: three RabbitMQ nodes, and PostgreSQL with a synchronous standby."""

import json
import secrets
import shutil
import signal
import subprocess
from contextlib import ExitStack, closing, contextmanager

from rtff_cli.launcher import leftovers
from rtff_cli.launcher.child import Child
from rtff_cli.launcher.folder import DataFolder, write_private
from rtff_cli.launcher.ports import LOOPBACK, Ports, answers
from rtff_cli.launcher.postgres import Postgres
from rtff_cli.launcher.rabbitmq import RabbitMq
from rtff_cli.launcher.supervisor import Supervisor
from rtff_shared.database import connect
from tests.support.stacks import running_stack
from tests.support.waiting import eventually

NODES = ("one", "two", "three")


@contextmanager
def clustered_stack(folder, **plan):
    with ExitStack() as cleanup:
        ports = cleanup.enter_context(closing(Ports()))

        def supervisor(name):
            made = cleanup.enter_context(closing(Supervisor(DataFolder(folder / name), print)))
            made.open()
            return made

        password = secrets.token_hex(16)
        brokers = Brokers(supervisor("brokers"), ports, password)
        databases = Databases([supervisor("database-a"), supervisor("database-b")], ports, password)
        cleanup.callback(databases.close)
        urls = {"database_url": databases.url, "amqp_url": brokers.url}
        stack = running_stack(None, data=folder / "stack", env={"RTFF_QUEUE_TYPE": "quorum"}, **urls, **plan)
        yield ClusteredStack(cleanup.enter_context(stack), brokers, databases)


class ClusteredStack:
    """A stack in which "postgres" is the primary, and "rabbitmq" the node that leads scoring's queue."""

    def __init__(self, stack, brokers, databases):
        self._stack, self.brokers, self.databases = stack, brokers, databases
        self._struck = {}

    def __getattr__(self, name):
        return getattr(self._stack, name)

    def kill(self, name, restart=True):
        if not self._strike(name, lambda supervisor, child: supervisor.halt([child], politely=False)):
            self._stack.kill(name, restart=False)
        if restart:
            self.revive(name)

    def restart(self, name):
        if self._strike(name, lambda supervisor, child: supervisor.halt([child])):
            self.revive(name)
        else:
            self._stack.restart(name)

    def revive(self, name):
        if name in self._struck:
            supervisor, child = self._struck.pop(name)
            supervisor.wait_ready([supervisor.start(child)])
        else:
            self._stack.revive(name)

    def freeze(self, name):
        if not self._strike(name, lambda *found: _signal(*found, signal.SIGSTOP)):
            self._stack.freeze(name)

    def thaw(self, name):
        if name in self._struck:
            _signal(*self._struck.pop(name), signal.SIGCONT)
        else:
            self._stack.thaw(name)

    def _strike(self, name, blow):
        if find := {"postgres": self.databases.primary, "rabbitmq": self.brokers.leader}.get(name):
            self._struck[name] = find()
            blow(*self._struck[name])
        return find


def _signal(supervisor, child, number):
    leftovers.send(leftovers.family(child.trace, supervisor.folder.path), number)


class _Node(RabbitMq):
    """Erlang finds a host's nodes through one port mapper, so they share the first one's."""

    def __init__(self, supervisor, ports, password, name, epmd_port, cookie):
        super().__init__(supervisor, ports, password)
        self.name, self._epmd_port, self._cookie = name, epmd_port, cookie
        self._folder = supervisor.folder.path / name

    def as_new(self):
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(mode=0o700)
        self.env = self._configure() | {"RABBITMQ_NODENAME": f"{self.name}@localhost"}
        write_private(self._folder / ".erlang.cookie", self._cookie)
        with (self._folder / "rabbitmq.conf").open("a") as settings:
            settings.write("cluster_formation.peer_discovery_backend = classic_config\n")
            for number, name in enumerate(NODES, 1):
                settings.write(f"cluster_formation.classic_config.nodes.{number} = {name}@localhost\n")
        command = [str(self.program.path)]
        return Child(self.name, command, self.env, is_ready=self._is_ready, cwd=self._folder, grace=20)


class Brokers:
    def __init__(self, supervisor, ports, password):
        self._supervisor = supervisor
        epmd_port, cookie = ports.reserve(), secrets.token_hex(16)
        self._nodes = [_Node(supervisor, ports, password, name, epmd_port, cookie) for name in NODES]
        self.url = ",".join(node.url for node in self._nodes)
        epmd = shutil.which("epmd", path=self._nodes[0].program.search_path)
        env = {"ERL_EPMD_PORT": str(epmd_port), "ERL_EPMD_ADDRESS": LOOPBACK}
        mapper = Child("epmd", [epmd], env, is_ready=lambda: answers(LOOPBACK, epmd_port), stop_order=4)
        supervisor.wait_ready([supervisor.start(mapper)])
        self._form()

    def lose_every_disk(self):
        nodes = [self._supervisor.child(name) for name in NODES]
        self._supervisor.halt(nodes, politely=False)
        self._supervisor.remove(nodes)
        self._form()
        # A queue that a service made while the cluster formed has only the nodes that had joined.
        for name in NODES:
            self._ask("rabbitmq-queues", "grow", f"{name}@localhost", "all")

    def leader(self):
        def found():
            listed = self._ask("rabbitmqctl", "list_queues", "name", "leader", "members", "--formatter=json")
            return next((each for each in json.loads(listed or "[]") if ".scoring" in each["name"]), None)

        queue = eventually(lambda: (queue := found()) and queue["leader"] and queue, timeout=90)
        assert len(queue["members"]) == len(NODES), queue
        return self._supervisor, self._supervisor.child(queue["leader"].partition("@")[0])

    def _form(self):
        first, *others = (node.as_new() for node in self._nodes)
        self._supervisor.wait_ready([self._supervisor.start(first)])
        self._supervisor.wait_ready([self._supervisor.start(each) for each in others])

    def _ask(self, program, *arguments):
        node = self._nodes[0]
        command = [node.program.path.with_name(program), *arguments]
        done = subprocess.run(command, env=node.env, capture_output=True, text=True, timeout=120)
        return "" if done.returncode else done.stdout


class Databases:
    def __init__(self, supervisors, ports, password):
        numbers = [ports.reserve() for _ in supervisors]
        self._pair = [
            (supervisor, Postgres(supervisor, port, password))
            for supervisor, port in zip(supervisors, numbers, strict=True)
        ]
        hosts = ",".join(f"{LOOPBACK}:{port}" for port in numbers)
        self.url = f"postgresql://rtff:{password}@{hosts}/rtff?target_session_attrs=read-write"
        self._pair[0][1].start()
        with connect(self.url) as db:
            db.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
            db.execute("ALTER SYSTEM SET wal_keep_size = '1GB'")
            db.execute("SELECT pg_reload_conf()")
        self._make_standby()

    def primary(self):
        supervisor, _ = self._pair[0]
        return supervisor, supervisor.child("postgres")

    def promote_standby(self):
        """The primary dies with its disk. Writes wait until the new one has a standby of its own."""
        supervisor, child = self.primary()
        supervisor.halt([child], politely=False)
        supervisor.remove([child])
        self._pair.reverse()
        with connect(self._pair[0][1].url) as db:
            assert db.execute("SELECT pg_promote()").fetchone()[0]
        self._make_standby()

    def close(self):
        for _, server in self._pair:
            server.close()

    def _make_standby(self):
        (_, primary), (supervisor, standby) = self._pair
        folder = supervisor.folder.path / "postgres"
        shutil.rmtree(folder, ignore_errors=True)
        program = primary.program.path.with_name("pg_basebackup")
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        subprocess.run([program, "-d", primary.url, "-D", folder, *options], check=True, timeout=120)
        standby.start()
        with connect(self.url) as db:
            is_in_step = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"
            eventually(lambda: db.execute(is_in_step).rowcount, timeout=60)
