"""A service's background process: the outbox relay, the consumer and the timers, a thread each."""

import signal
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rtff_shared import housekeeping, outbox, roll_call
from rtff_shared.broker import BrokerDown
from rtff_shared.database import TRANSIENT_ERRORS
from rtff_shared.inbox import RETRY_TIMER, Handlers, Inbox
from rtff_shared.logs import log, request_id
from rtff_shared.runtime import Runtime

Task = Callable[[Runtime], None]
"""Runs until `runtime.stopping` is set, and is started again if it fails."""


@dataclass(frozen=True)
class Timer:
    """Work that is looked for in the database. Every worker runs it, so claim rows with SKIP LOCKED."""

    name: str
    every: float
    """The longest pause between two runs, in seconds. `database.wake(db, name)` cuts it short."""
    run: Callable[[Runtime], float | None]
    """May return a shorter pause: the seconds until its next deadline, or 0 when there is more to do."""


class Worker:
    def __init__(
        self, runtime: Runtime, handlers: Handlers, timers: Sequence[Timer], tasks: Sequence[Task]
    ) -> None:
        self._runtime = runtime
        self._inbox = Inbox(runtime.database, handlers)
        timers = [
            Timer(outbox.RELAY_TIMER, 1, lambda runtime: outbox.relay(runtime.database, runtime.broker)),
            Timer(RETRY_TIMER, 2, lambda _: self._inbox.retry_parked()),
            Timer("roll_call", roll_call.EVERY_SECONDS, roll_call.call),
            Timer("housekeeping", 600, housekeeping.sweep),
            *timers,
        ]
        self._alarms = {timer.name: threading.Event() for timer in timers}
        jobs: list[Task] = [
            self._consume,
            self._listen,
            *tasks,
            *(partial(self._tick, each) for each in timers),
        ]
        self._threads = [threading.Thread(target=self._keep_running, args=[job], daemon=True) for job in jobs]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._runtime.stopping.set()
        self._wake_all()
        for thread in self._threads:
            thread.join(timeout=1.5)

    def run_until_signalled(self) -> None:
        signalled = threading.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: signalled.set())
        self.start()
        log.info("worker_started")
        # A signal that lands on another thread is only noticed when this one wakes.
        while not signalled.wait(0.5):
            pass
        self.stop()

    def _keep_running(self, job: Task) -> None:
        stopping = self._runtime.stopping
        while not stopping.is_set():
            try:
                job(self._runtime)
            except (*TRANSIENT_ERRORS, BrokerDown) as error:
                log.warning("dependency_unreachable", error=str(error))
                stopping.wait(0.5)
            except Exception:
                log.exception("job_failed")
                stopping.wait(1)

    def _consume(self, runtime: Runtime) -> None:
        stopped = runtime.stopping.is_set
        runtime.broker.consume(runtime.name, lambda envelope: self._inbox.receive(envelope, stopped), stopped)

    def _listen(self, runtime: Runtime) -> None:
        runtime.database.listen("wake", self._wake, self._wake_all, runtime.stopping.is_set)

    def _tick(self, timer: Timer, runtime: Runtime) -> None:
        alarm = self._alarms[timer.name]
        while not runtime.stopping.is_set():
            request_id.set("")
            pause = timer.run(runtime)
            alarm.wait(timer.every if pause is None else min(max(pause, 0), timer.every))
            alarm.clear()

    def _wake(self, timer: str) -> None:
        if timer in self._alarms:
            self._alarms[timer].set()

    def _wake_all(self) -> None:
        for alarm in self._alarms.values():
            alarm.set()
