"""One action to its last game, with six phones on every game, against storing each game's state."""

import pickle
import threading
import time
from io import BytesIO

import msgspec

from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import Ground, Stand, open_ground
from rtff_scoring.engine.rtff import Game, Match, News, Ruleset, ruleset_for
from rtff_scoring.engine.rtff.cards import Card
from rtff_scoring.games.rtff.live import signals
from rtff_shared.broker import Broker
from rtff_shared.match_log import Action

GAMES = 10_000
_TOPIC = "benchmark.updates"
_UPDATE = """
    UPDATE snapshots SET state = new.state FROM unnest(%b::text[], %b::bytea[]) AS new (code, state)
    WHERE snapshots.code = new.code
"""
_ACTIONS, _BASELINE_ACTIONS = 7, 3


def ten_thousand_games(scale: float) -> Figures:
    with open_ground() as ground:
        stand = ground.fill(int(GAMES * scale), minute=80)
        baseline = _baseline(ground, stand)
        figures = _watched(ground, stand)
    ratio = baseline["p50"] / figures["action_to_last_game_ms"]["p50"]
    return {**figures, "baseline_ms": baseline, "times_faster": round(ratio, 1)}


class _Audience:
    """Stands where a streams process does: it asks for every game, and is sent each one's update."""

    def __init__(self, ground: Ground, stand: Stand) -> None:
        self._broker = Broker(ground.stack.amqp_url, ground.stack.amqp_prefix)
        self._interests = [
            signals.Interest(each.code, each.managers, stand.position + 100, compact_only=True)
            for each in stand.scripts
        ]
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


def _watched(ground: Ground, stand: Stand) -> Figures:
    audience = _Audience(ground, stand)
    operator, took = ground.stack.operator(), []
    try:
        audience.when_all_reached(b'"footballers"')
        for position in _held_actions(stand)[:_ACTIONS]:
            for events in (
                stand.fixture.log[stand.position : position - 1],
                [stand.fixture.log[position - 1]],
            ):
                if events:
                    # The last push's legal moves must not be in the way.
                    ground.wait_until_idle("scoring-worker")
                    sent = time.perf_counter()
                    operator.post(f"/v1/matches/{stand.id}/events", msgspec.json.encode({"events": events}))
                    arrived = audience.when_all_reached(b'"at"')
            stand.position = position
            took.append(arrived - sent)
    finally:
        audience.close()
    return {
        "games": len(stand.scripts),
        "action_to_last_game_ms": milliseconds(took),
        "worker_mb": ground.megabytes("scoring-worker"),
    }


def _held_actions(stand: Stand) -> list[int]:
    """The positions of those to come that score in nearly every game."""
    drafted = {each for squad in stand.fixture.squads for each in squad}
    ahead = enumerate(stand.fixture.log[stand.position :], stand.position + 1)
    return [position for position, event in ahead if type(event) is Action and event.footballer in drafted]


def _baseline(ground: Ground, stand: Stand) -> Figures:
    """The same engine and database, with one read, one COPY and one UPDATE for all games in one transaction.

    It is spared the HTTP request and the broker, and builds no update.
    """
    db, match = ground.db, stand.fixture.match
    db.execute("CREATE TABLE snapshots (code text PRIMARY KEY, state bytea NOT NULL) WITH (fillfactor = 50)")
    db.execute("CREATE TABLE ledger (code text, number bigserial, line text, PRIMARY KEY (code, number))")
    positions = _held_actions(stand)[:_BASELINE_ACTIONS]
    with db.cursor().copy("COPY snapshots FROM STDIN") as copy:
        for script in stand.scripts:
            copy.write_row(
                (script.code, _snapshot(stand.fixture.game(script, stand.stored, positions[0] - 1)))
            )
    took = []
    for position in positions:
        began, states = time.perf_counter(), {}
        with db.transaction():
            rows = db.execute("SELECT code, state FROM snapshots FOR UPDATE", binary=True).fetchall()
            with db.cursor().copy("COPY ledger (code, line) FROM STDIN") as copy:
                for code, state in rows:
                    game, news = pickle.loads(state), list[News]()
                    game.match = match
                    game.advance(position, news)
                    for line in news:
                        copy.write_row((code, msgspec.json.encode(line).decode()))
                    states[code] = _snapshot(game)
            db.execute(_UPDATE, (list(states), list(states.values())))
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
