"""Starts children, restarts those that die, and ends them all."""

import itertools
import subprocess
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from rtff_cli.launcher import leftovers
from rtff_cli.launcher.child import Child, last_words, python_module, trim_log
from rtff_cli.launcher.errors import Interrupted, LaunchError
from rtff_cli.launcher.folder import DataFolder, write_json

STEADY_SECONDS = 10
QUICK_EXITS_TO_GIVE_UP = 3
READY_SECONDS = 180


class Supervisor:
    """Holds the data folder from `open` to `close`."""

    def __init__(self, folder: DataFolder, say: Callable[[str], None]) -> None:
        self.folder = folder
        self.say = say
        self.stopping = threading.Event()
        self._children: dict[str, Child] = {}
        self._mutex = threading.RLock()
        self._watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)
        self._guard: subprocess.Popen[bytes] | None = None

    def open(self) -> None:
        self.folder.lock()
        assert self.folder.lock_descriptor is not None
        leftovers.sweep(self.folder)
        self._guard = subprocess.Popen(
            python_module("rtff_cli.launcher.guard", str(self.folder.path)),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            pass_fds=[self.folder.lock_descriptor],
        )
        self._watcher.start()

    def close(self) -> None:
        self.stopping.set()
        if self._guard is not None:
            self._watcher.join()
            children = sorted(self.children(), key=lambda child: child.stop_order)
            for _, together in itertools.groupby(children, key=lambda child: child.stop_order):
                self.halt(list(together))
            self.folder.children_file.unlink(missing_ok=True)
            self._guard.communicate(b"all stopped")
            self._guard = None
        self.folder.unlock()

    def children(self) -> list[Child]:
        with self._mutex:
            return list(self._children.values())

    def child(self, name: str) -> Child:
        return self._children.get(f"{name}.1") or self._children[name]

    def log(self, child: Child) -> Path:
        return self.folder.logs / f"{child.name}.log"

    def start(self, child: Child, *, keep_alive: bool = True) -> Child:
        with self._mutex:
            if self.stopping.is_set():
                raise Interrupted
            if not child.alive:
                child.spawn(self.folder.path, self.log(child))
            child.keep_alive = keep_alive
            self._children[child.name] = child
            self._record()
        return child

    def halt(self, children: list[Child], *, politely: bool = True) -> None:
        """Stop children, and whatever they started, until they are started again."""
        with self._mutex:
            for child in children:
                child.keep_alive, child.quick_exits = False, 0
        grace = max((child.grace for child in children), default=0) if politely else 0
        leftovers.end([child.trace for child in children if child.trace], self.folder.path, grace)
        for child in children:
            if child.process:
                child.process.wait()

    def remove(self, children: list[Child]) -> None:
        self.halt(children)
        with self._mutex:
            for child in children:
                self._children.pop(child.name, None)
            self._record()

    def finish(self, job: Child, seconds: float = 3600) -> None:
        """Run a child, unless it is already started, to its end, which must be a success."""
        if job.process is None:
            self.start(job, keep_alive=False)
        self.wait_until(lambda: not job.alive, job.name, seconds)
        self.remove([job])
        if job.process and job.process.returncode:
            raise LaunchError(f"{job.name} failed. {last_words(self.log(job))}")

    def wait_ready(self, children: Iterable[Child]) -> None:
        for child in children:
            what = f"{child.name} (see {self.log(child)})"
            self.wait_until(lambda child=child: child.alive and child.is_ready(), what)  # type: ignore[misc]

    def wait_until(self, done: Callable[[], bool], what: str, seconds: float = READY_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not done():
            for child in self.children():
                if child.quick_exits >= QUICK_EXITS_TO_GIVE_UP and not child.alive:
                    raise LaunchError(f"{child.name} keeps exiting. {last_words(self.log(child))}")
            if time.monotonic() > deadline:
                raise LaunchError(f"Gave up after waiting {seconds:.0f} seconds for {what}.")
            if self.stopping.wait(0.05):
                raise Interrupted

    def _record(self) -> None:
        write_json(self.folder.children_file, [child.trace for child in self._children.values()])

    def _watch(self) -> None:
        while not self.stopping.wait(0.1):
            for child in self.children():
                try:
                    with self._mutex:
                        if child.keep_alive and not child.alive:
                            self._revive(child)
                    if self.log(child).exists():
                        trim_log(self.log(child))
                except (OSError, LaunchError) as error:
                    # A full disk, say, must not end the supervision.
                    self.say(f"Could not look after {child.name}: {error}")
                    self.stopping.wait(1)

    def _revive(self, child: Child) -> None:
        assert child.process
        assert child.trace
        if child.restart_at is None:
            # What it left behind holds its ports.
            leftovers.end([child.trace], self.folder.path, grace=0)
            code = child.process.returncode
            steady = time.monotonic() - child.spawned_at > STEADY_SECONDS
            # Being killed is no sign of a child that cannot start.
            child.quick_exits = 0 if steady or code == -9 else child.quick_exits + 1
            child.restart_at = time.monotonic() + min(0.25 * (2 ** min(child.quick_exits, 6) - 1), 10)
            how = f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
            self.say(f"{child.name} {how}; starting it again.")
        if time.monotonic() >= child.restart_at:
            child.spawn(self.folder.path, self.log(child))
            self._record()
