"""How soon 5,000 phones are live again after a process dies. Each is run on two crowds."""

import math
import time
from collections.abc import Callable

from benchmarks.scale.crowd import MANAGERS
from benchmarks.scale.figures import Figures
from benchmarks.scale.gallery import Gallery, Section, open_gallery
from benchmarks.scale.ground import Ground, Stand, open_ground
from benchmarks.scale.phones import Push
from benchmarks.scale.schedule import Schedule

PHONES = 5_000
_CROWDS = {"six_to_a_game": MANAGERS, "one_to_a_game": 1}


def reconnection(scale: float) -> Figures:
    """The streams process is killed and the match moves on. Once it is back, every phone resumes at once."""
    with open_ground() as ground:
        return _for_both_crowds(ground, int(PHONES * scale), _lose_streams_process)


def takeover(scale: float) -> Figures:
    """One of two workers is killed just before a push: how long until the last phone's table has changed."""
    with open_ground({"scoring-worker": 2}) as ground:
        return _for_both_crowds(ground, int(PHONES * scale), _lose_worker)


def _for_both_crowds(
    ground: Ground, phones: int, trial: Callable[[Ground, Stand, Gallery], Figures]
) -> Figures:
    stand, figures = ground.fill(phones, minute=80), {"phones": phones}
    for name, in_a_game in _CROWDS.items():
        with open_gallery(ground, stand, phones, in_a_game) as gallery:
            gallery.connect()
            ground.wait_for_workers(math.ceil(phones / in_a_game))
            time.sleep(1)
            figures[name] = trial(ground, stand, gallery)
    return figures


def _lose_streams_process(ground: Ground, stand: Stand, gallery: Gallery) -> Figures:
    struck = time.perf_counter()
    ground.stack.kill("scoring-streams")
    ground.stack.wait_ready()
    restart = round(time.perf_counter() - struck, 2)
    gallery.ask(Section.hang_up)
    pushes = _push(ground, stand)
    back = gallery.connect(all_at_once=True)
    pushes += _push(ground, stand)
    figures = {"back_ms": back, "restart_seconds": restart, "streams_mb": ground.megabytes("scoring-streams")}
    gallery.ask(Section.hang_up)
    verdict = gallery.judge(pushes)
    return {**figures, "lost": verdict.lost, "wrong_phones": verdict.wrong_phones}


def _lose_worker(ground: Ground, stand: Stand, gallery: Gallery) -> Figures:
    struck = time.perf_counter()
    ground.stack.kill("scoring-worker.2", restart=False)
    [push] = _push(ground, stand)
    ground.wait_until_idle("scoring-worker")
    gallery.ask(Section.hang_up)
    verdict = gallery.judge([Push(struck, push.position)])
    ground.stack.revive("scoring-worker.2")
    ground.stack.wait_ready()
    seconds = round(max(wait for _, wait in verdict.waits), 2)
    return {"seconds": seconds, "lost": verdict.lost, "wrong_phones": verdict.wrong_phones}


def _push(ground: Ground, stand: Stand) -> list[Push]:
    """Enough of the match to change every table."""
    events = [event for batch in stand.next_seconds(12) for event in batch]
    return Schedule(stand, [events], longest_gap=0.1).push(ground, stand)[0]
