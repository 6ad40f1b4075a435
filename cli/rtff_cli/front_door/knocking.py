"""Tells the services that have clocks, through nginx, that players can reach them."""

import threading

from rtff_cli.front_door.readiness import ask
from rtff_shared.outages import KNOCK_SECONDS

# A replay is played on through scoring, so feed-ingest hears nothing while scoring is out of reach.
_ROUNDS = (("draft",), ("scoring", "feed"))


def keep_knocking(door: str, stopping: threading.Event) -> None:
    """Returns at once. `door` is a plain HOST:PORT of nginx."""

    def knock(services: tuple[str, ...]) -> None:
        while not stopping.is_set():
            for service in services:
                if ask(door, "POST", f"/knock/{service}", timeout=KNOCK_SECONDS)[0] != 204:
                    break
            stopping.wait(KNOCK_SECONDS)

    for services in _ROUNDS:
        threading.Thread(target=knock, args=[services], name="knocking", daemon=True).start()
