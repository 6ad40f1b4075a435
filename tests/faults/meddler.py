"""Takes messages from the services' queues, and puts them back late, out of order and twice."""

import threading
import time
from functools import partial

from rtff_cli.processes import SERVICES
from rtff_shared.broker import Broker, BrokerDown

_LONGEST_DELAY = 1.0


def broker_of(stack):
    return Broker(stack.amqp_url, stack.amqp_prefix, stack.plan.env.get("RTFF_QUEUE_TYPE", "classic"))


class Meddler:
    """One more consumer of each queue, so it gets its share. It loses nothing that it has taken."""

    def __init__(self, stack, evidence, chance):
        self._evidence, self._chance = evidence, chance
        self._taker, self._giver = broker_of(stack), broker_of(stack)
        self._held, self._seen, self._lock = [], set(), threading.Lock()
        self._leaving = threading.Event()
        self._takers = [
            threading.Thread(
                target=self._taker.consume,
                args=(service, partial(self._take, service), self._leaving.is_set),
                daemon=True,
            )
            for service in SERVICES
        ]
        self._giving = threading.Thread(target=self._give_back, daemon=True)

    def __enter__(self):
        for thread in (*self._takers, self._giving):
            thread.start()
        return self

    def __exit__(self, *_):
        with self._lock:
            self._leaving.set()
        for thread in self._takers:
            thread.join()
        self._taker.close()
        self._giving.join(timeout=60)
        self._giver.close()

    def _take(self, service, envelope):
        with self._lock:
            if self._leaving.is_set():
                return False
            # Doubling its own copies would never end.
            is_new = (service, envelope.id) not in self._seen
            self._seen.add((service, envelope.id))
            for _ in range(1 + is_new):
                due = time.monotonic() + self._chance.uniform(0, _LONGEST_DELAY)
                self._held.append((due, service, envelope))
        self._evidence.count("messages doubled and delayed", is_new)
        return True

    def _give_back(self):
        while not self._leaving.is_set() or self._held:
            time.sleep(0.05)
            with self._lock:
                due = [each for each in self._held if each[0] <= time.monotonic()]
            if not due:
                continue
            try:
                self._giver.send([(service, envelope) for _, service, envelope in due])
            except BrokerDown:
                time.sleep(0.5)
                continue
            with self._lock:
                self._held = [each for each in self._held if each not in due]
