"""From the operator's push to the phones, through nginx, while cards are being played."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from time import perf_counter

from benchmarks.scale import phones
from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import Ground, Stand, open_ground
from benchmarks.scale.phones import Phone
from benchmarks.scale.wire import Callers, Wire

GAMES, STREAMS, PLAYS_A_SECOND, SECONDS = 10_000, 5_000, 50, 60
RUSH_PLAYS_A_SECOND = 300
_SETTLING_SECONDS = 4
Pushes = dict[str, list[tuple[float, float]]]


def one_match(scale: float) -> Figures:
    """One push a second, which is about four times a real match's pace."""
    return _steady(1, scale)


def ten_matches(scale: float) -> Figures:
    return _steady(10, scale)


def sixtieth_minute(scale: float) -> Figures:
    """The first push deals every manager three cards, and many play one at once."""
    with open_ground() as ground, Wire() as wire:
        stand = ground.fill(1, int(GAMES * scale), minute=60)
        crowd = _seat(ground, wire, [stand], scale)
        plays = _plays(ground, [stand], int(RUSH_PLAYS_A_SECOND * scale) * 15, ahead=1)
        pushes, figures = _play_out(ground, wire, [stand], 16, plays, plays_from=1)
        figures |= _judge(ground, wire, crowd, pushes)
        deal = (wait for phone in crowd for wait in phones.waits(phone, pushes[stand.id][:1]))
        return {**figures, "deal_to_phone_ms": milliseconds(deal)}


def reconnection(scale: float) -> Figures:
    """Every phone resumes at the same moment: first after a lost network, then after a lost process."""
    figures: Figures = {}
    with open_ground() as ground, Wire() as wire:
        stand = ground.fill(1, int(GAMES * scale), minute=80)
        crowd = _seat(ground, wire, [stand], scale)
        for cause in ("network", "process"):
            phones.hang_up(wire, crowd)
            if cause == "process":
                ground.stack.kill("scoring-streams")
                ground.stack.wait_ready()
            _play_out(ground, wire, [stand], 2, [])
            began = perf_counter()
            turned_away = phones.connect(wire, ground.port, crowd)
            back = [wire.arrivals[phone.fd][0][0] - began for phone in crowd]
            figures[f"after_lost_{cause}"] = {"back_ms": milliseconds(back), "retries": turned_away}
            wire.run_for(_SETTLING_SECONDS)
        phones.hang_up(wire, crowd)
        return {**figures, "streams": len(crowd), "wrong_phones": phones.count_wrong(ground, crowd)}


def takeover(scale: float) -> Figures:
    """One of two workers is killed, or frozen, just before a push: how long until every phone has it."""
    figures: Figures = {}
    with open_ground({"scoring-worker": 2}) as ground, Wire() as wire:
        stand = ground.fill(1, int(GAMES * scale), minute=80)
        crowd = _seat(ground, wire, [stand], scale)
        stack, blows = ground.stack, {}
        for fate in ("killed", "frozen"):
            struck = perf_counter()
            if fate == "killed":
                stack.kill("scoring-worker.2", restart=False)
            else:
                stack.freeze("scoring-worker.2")
            pushes, _ = _play_out(ground, wire, [stand], 12, [])
            blows[fate] = [(struck, pushes[stand.id][0][1])]
            (stack.revive if fate == "killed" else stack.thaw)("scoring-worker.2")
            wire.run_for(3 * _SETTLING_SECONDS)
        phones.hang_up(wire, crowd)
        for fate, blow in blows.items():
            figures[f"{fate}_seconds"] = round(max(next(phones.waits(each, blow)) for each in crowd), 2)
        return {**figures, "streams": len(crowd), "wrong_phones": phones.count_wrong(ground, crowd)}


def _steady(matches: int, scale: float) -> Figures:
    with open_ground() as ground, Wire() as wire:
        games = int(GAMES * scale) // matches
        stands = [ground.fill(seed, games, minute=75) for seed in range(1, matches + 1)]
        crowd = _seat(ground, wire, stands, scale)
        seconds = max(int(SECONDS * scale), 5)
        plays = _plays(ground, stands, PLAYS_A_SECOND * seconds)
        pushes, figures = _play_out(ground, wire, stands, seconds, plays)
        figures["streams_process_mb"] = ground.megabytes("scoring-streams")
        return figures | _judge(ground, wire, crowd, pushes)


def _seat(ground: Ground, wire: Wire, stands: Sequence[Stand], scale: float) -> list[Phone]:
    each = int(STREAMS * scale) // len(stands)
    crowd = [phone for stand in stands for phone in phones.phones_of(ground, stand, each)]
    phones.connect(wire, ground.port, crowd)
    wire.run_for(_SETTLING_SECONDS)
    return crowd


def _plays(ground: Ground, stands: Sequence[Stand], count: int, ahead: int = 0) -> list[bytes]:
    """In games drawn at random. The match moves on, so the rules refuse a few of them."""
    dice, plays = Random(0), []
    for stand in stands:
        scripts = dice.sample(stand.scripts, len(stand.scripts))
        plays += islice(ground.plays(stand, scripts, stand.position + ahead), count // len(stands))
    return dice.sample(plays, len(plays))


def _play_out(
    ground: Ground, wire: Wire, stands: Sequence[Stand], seconds: int, plays: list[bytes], plays_from: int = 0
) -> tuple[Pushes, Figures]:
    """Requests leave on schedule, whether or not earlier ones have been answered."""
    pushers = {stand.id: Callers(wire, ground.port, 1) for stand in stands}
    players = Callers(wire, ground.port, 64)
    pushes: Pushes = {stand.id: [] for stand in stands}
    dice = Random(0)
    schedule = [(dice.uniform(plays_from, seconds), play, "", 0.0) for play in plays]
    for stand in stands:
        offset = dice.random() if len(stands) > 1 else 0
        for second, batch in enumerate(stand.next_seconds(seconds)):
            schedule.append((second + offset, ground.push(stand, batch), stand.id, batch[0].at))
    used, began = ground.cpu_seconds(), perf_counter()
    for due, request, match_id, at in sorted(schedule):
        wire.run_to(began + due)
        if match_id:
            pushes[match_id].append((began + due, at))
        pushers.get(match_id, players).send(request)
    wire.run_to(began + seconds)
    cores = {name: round((now - used[name]) / seconds, 3) for name, now in ground.cpu_seconds().items()}
    for callers in (players, *pushers.values()):
        callers.finish()
    if refused := [each.statuses for each in pushers.values() if max(each.statuses) >= 300]:
        raise RuntimeError(f"a push was refused: {refused}")
    figures: Figures = {"seconds": seconds, "cores_used": cores}
    if plays:
        figures |= {"plays_by_status": dict(players.statuses), "play_ms": milliseconds(players.seconds)}
    return pushes, figures


def _judge(ground: Ground, wire: Wire, crowd: Sequence[Phone], pushes: Pushes) -> Figures:
    wire.run_for(_SETTLING_SECONDS)
    received = sum(len(data) for phone in crowd for _, data in wire.arrivals[phone.fd])
    phones.hang_up(wire, crowd)
    waits = [wait for phone in crowd for wait in phones.waits(phone, pushes[phone.stand.id])]
    return {
        "games": ground.db.execute("SELECT count(*) FROM games").fetchall()[0][0],
        "streams": len(crowd),
        "push_to_phone_ms": milliseconds(waits),
        "lost": sum(len(pushes[phone.stand.id]) for phone in crowd) - len(waits),
        "wrong_phones": phones.count_wrong(ground, crowd),
        "bytes_a_push": received // len(waits),
    }
