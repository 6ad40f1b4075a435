"""From the feed's POST to each phone whose table it changes, through nginx, while cards are being played."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.scale.crowd import MANAGERS
from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.gallery import Gallery, Section, Verdict, open_gallery
from benchmarks.scale.ground import Ground, Stand, open_ground
from benchmarks.scale.peers import programs
from benchmarks.scale.schedule import Schedule
from benchmarks.scale.wire import http_request

GAMES, PHONES, PLAYS_A_SECOND, MINUTE = 100_000, 10_000, 50, 78
RUSH_PHONES, RUSH_PLAYS_A_SECOND = 5_000, 300
_PUSHES, _WARM_UP_PUSHES = 40, 4


def saturday(scale: float) -> Figures:
    """Socket.IO is then given the same events, behind the same nginx, for the same phones."""
    phones = int(PHONES * scale)
    with open_ground() as ground, programs.socket_io_behind(ground.stack):
        stand = _fill(ground, phones, int(GAMES * scale))
        schedule = Schedule(stand, stand.next_seconds(max(int(_PUSHES * scale), 12)))
        with _seated(ground, stand, phones) as gallery:
            figures = _match_day(ground, stand, gallery, schedule, phones)
            gallery.ask(Section.join_socket_io)
            warm_up = Schedule(stand, schedule.batches[:_WARM_UP_PUSHES])
            warm_up.play_out(
                ground, [http_request("/socket.io-publish/everybody", body=[])] * _WARM_UP_PUSHES
            )
            for name, path in (("socket_io", "everybody"), ("socket_io_rooms", "rooms")):
                posts = [http_request(f"/socket.io-publish/{path}", body=each) for each in schedule.batches]
                pushes, _ = schedule.play_out(ground, posts)
                peer = _summed_up(gallery.judge(pushes, Section.judge_socket_io))
                figures |= {f"{name}_{figure}": value for figure, value in peer.items()}
    return figures


def saturday_with_30_000_phones(scale: float) -> Figures:
    """No process may hold more than 20,000 files, and nginx needs two for each phone."""
    phones = int(3 * PHONES * scale)
    with open_ground({"scoring-streams": 3}, {"RTFF_NGINX_WORKERS": "5"}) as ground:
        stand = _fill(ground, phones, int(GAMES * scale))
        schedule = Schedule(stand, stand.next_seconds(max(int(_PUSHES * scale), 12)), longest_gap=2)
        with _seated(ground, stand, phones) as gallery:
            return _match_day(ground, stand, gallery, schedule, phones)


def sixtieth_minute(scale: float) -> Figures:
    """The first push deals every manager three cards, and many play one at once."""
    phones = int(RUSH_PHONES * scale)
    with open_ground() as ground:
        stand = ground.fill(math.ceil(phones / MANAGERS), minute=60)
        plays = ground.plays(stand, stand.scripts, stand.position + 1, int(RUSH_PLAYS_A_SECOND * scale) * 10)
        with _seated(ground, stand, phones) as gallery:
            pushes, figures = Schedule(stand, stand.next_seconds(11)).push(ground, stand, plays, plays_from=1)
            gallery.ask(Section.hang_up)
            verdict = gallery.judge(pushes)
    deal = milliseconds(wait for push, wait in verdict.waits if push == 0)
    return {"deal_to_phone_ms": deal, **_summed_up(verdict), "wrong_phones": verdict.wrong_phones, **figures}


def _fill(ground: Ground, phones: int, games: int) -> Stand:
    return ground.fill(math.ceil(phones / MANAGERS), MINUTE, with_copies=games)


@contextmanager
def _seated(ground: Ground, stand: Stand, phones: int) -> Iterator[Gallery]:
    with open_gallery(ground, stand, phones, MANAGERS) as gallery:
        gallery.connect()
        ground.wait_for_workers(len(stand.scripts))
        time.sleep(1)
        yield gallery


def _match_day(ground: Ground, stand: Stand, gallery: Gallery, schedule: Schedule, phones: int) -> Figures:
    """Every play is in a watched game, which costs the most."""
    # Below full scale there are too few cards for so many plays.
    rate = min(PLAYS_A_SECOND, PLAYS_A_SECOND * phones / PHONES)
    plays = ground.plays(stand, stand.scripts, stand.stored, int(rate * schedule.seconds))
    pushes, figures = schedule.push(ground, stand, plays)
    megabytes = {name: ground.megabytes(name) for name in ("scoring-streams", "scoring-worker")}
    gallery.ask(Section.hang_up)
    verdict = gallery.judge(pushes)
    return {
        **_summed_up(verdict),
        "wrong_phones": verdict.wrong_phones,
        "match": stand.fixture.name,
        "games": ground.db.execute("SELECT count(*) FROM games").fetchall()[0][0],
        "watched_games": len(stand.scripts),
        "phones": phones,
        **figures,
        "megabytes": megabytes,
    }


def _summed_up(verdict: Verdict) -> Figures:
    waits = milliseconds(wait for _, wait in verdict.waits)
    return {"p50_ms": waits["p50"], "p99_ms": waits["p99"], "samples": waits["samples"], "lost": verdict.lost}
