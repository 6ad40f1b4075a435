"""One action to its last game, with every game watched, against a transaction for each game."""

import pickle
import statistics
import threading
import time
from collections.abc import Mapping
from io import BytesIO

import msgspec
from psycopg.types.json import Jsonb

from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import Ground, Stand, open_ground
from rtff_scoring.engine.rtff import Game, Match, News, Ruleset, ruleset_for
from rtff_scoring.engine.rtff.cards import Card
from rtff_scoring.games.rtff.live import signals
from rtff_shared.broker import Broker
from rtff_shared.match_log import Action

GAMES = 10_000
_TOPIC = "benchmark.updates"
_READ = "SELECT state FROM snapshots WHERE code = %s FOR UPDATE"
_ACTIONS, _BASELINE_ACTIONS = 25, 3


def ten_thousand_games(scale: float) -> Figures:
    with open_ground() as ground:
        stand = ground.fill(1, int(GAMES * scale), minute=88)
        baseline = _baseline(ground, stand)
        figures = _watched(ground, stand, {each.code: each.managers[0] for each in stand.scripts})
    ratio = baseline["p50"] / figures["action_to_last_game_ms"]["p50"]
    return {**figures, "baseline_ms": baseline, "times_faster": round(ratio, 1)}


def hundred_thousand_games(scale: float) -> Figures:
    with open_ground() as ground:
        stand = ground.fill(1, int(GAMES * scale), minute=88)
        viewers = {each.code: each.managers[0] for each in stand.scripts}
        viewers |= {code: viewers[code.rpartition("C")[0]] for code in ground.copy_games(stand, 9)}
        return _watched(ground, stand, viewers)


class _Audience:
    """Stands where a streams process does: it asks for every game, and is sent each one's update."""

    def __init__(self, ground: Ground, viewers: Mapping[str, str], since: int) -> None:
        self._broker = Broker(ground.stack.amqp_url, ground.stack.amqp_prefix)
        self._interests = [signals.Interest(code, (viewer,), since) for code, viewer in viewers.items()]
        self._bodies: list[tuple[float, bytes]] = []
        self.done, connected = threading.Event(), threading.Event()
        listening = ([_TOPIC], self._hear, connected.set, self.done.is_set)
        threading.Thread(target=self._broker.listen, args=listening, daemon=True).start()
        connected.wait(10)
        threading.Thread(target=self._keep_asking, daemon=True).start()

    def close(self) -> None:
        self.done.set()
        self._broker.close()

    def when_all_reached(self, mark: bytes) -> float:
        """Decodes only in a lull, so as to take no processor from the worker."""
        reached: set[str] = set()
        deadline = time.monotonic() + 300
        while time.monotonic() < deadline:
            time.sleep(0.3 + len(self._interests) / 100_000)
            bodies, self._bodies = self._bodies, []
            for arrived, body in bodies:
                if mark in (updates := signals.decode_updates(body)).shared:
                    reached.update(game.code for game in updates.games)
                    if len(reached) == len(self._interests):
                        return arrived
        raise TimeoutError(f"only {len(reached)} games were reached")

    def _hear(self, _: str, body: bytes) -> None:
        self._bodies.append((time.perf_counter(), body))

    def _keep_asking(self) -> None:
        while True:
            for second in range(signals.RENEWAL_SECONDS):
                watch = signals.Watch(_TOPIC, self._interests[second :: signals.RENEWAL_SECONDS], True)
                self._broker.signal(signals.WATCH_TOPIC, signals.encode(watch))
                if self.done.wait(1):
                    return


def _watched(ground: Ground, stand: Stand, viewers: Mapping[str, str]) -> Figures:
    audience = _Audience(ground, viewers, since=stand.position + 100)
    operator, took = ground.stack.operator(), []
    try:
        audience.when_all_reached(b'"footballers"')
        while len(took) < _ACTIONS:
            event = stand.fixture.log[stand.position]
            stand.position += 1
            sent = time.perf_counter()
            operator.post(f"/v1/matches/{stand.id}/events", msgspec.json.encode({"events": [event]}))
            arrived = audience.when_all_reached(b'"at"')
            if isinstance(event, Action):
                took.append(arrived - sent)
    finally:
        audience.close()
    return {
        "games": len(viewers),
        "action_to_last_game_ms": milliseconds(took),
        "mean_ms": round(statistics.mean(took) * 1000, 1),
        "worker_mb": ground.megabytes("scoring-worker"),
    }


def _baseline(ground: Ground, stand: Stand) -> Figures:
    """The same engine and database. It is spared the HTTP request and the broker, and builds no update."""
    db, match = ground.db, stand.fixture.match
    db.execute("CREATE TABLE snapshots (code text PRIMARY KEY, state bytea NOT NULL) WITH (fillfactor = 50)")
    db.execute("CREATE TABLE ledger (code text, number bigserial, line jsonb, PRIMARY KEY (code, number))")
    with db.cursor().copy("COPY snapshots FROM STDIN") as copy:
        for script in stand.scripts:
            game = stand.fixture.game(script, stand.stored, stand.position)
            copy.write_row((script.code, _snapshot(game)))
    actions = [n for n, event in enumerate(match.events, 1) if n > stand.position and type(event) is Action]
    took = []
    for position in actions[:_BASELINE_ACTIONS]:
        began = time.perf_counter()
        for script in stand.scripts:
            code, news = script.code, list[News]()
            with db.transaction():
                game = pickle.loads(db.execute(_READ, (code,), binary=True).fetchall()[0].state)
                game.match = match
                game.advance(position, news)
                for line in news:
                    db.execute("INSERT INTO ledger (code, line) VALUES (%s, %s)", (code, Jsonb(line)))
                db.execute("UPDATE snapshots SET state = %s WHERE code = %s", (_snapshot(game), code))
        took.append(time.perf_counter() - began)
    db.execute("DROP TABLE snapshots, ledger")
    return milliseconds(took)


def _snapshot(game: Game) -> bytes:
    """Without what all games share, and without its past: the ledger's rows hold that."""
    game.history, game.extras = [], ()
    pickler = pickle.Pickler(file := BytesIO())
    pickler.dispatch_table = {
        Match: lambda _: (tuple, ()),
        Ruleset: lambda _: (ruleset_for, ()),
        Card: lambda card: (_card, (card.id,)),
    }
    pickler.dump(game)
    return file.getvalue()


def _card(card_id: str) -> Card:
    return ruleset_for().cards[card_id]
