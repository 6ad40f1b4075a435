"""Our side: real matches, with the moves that two bots would make, sent as two phones would send them.

Each match is written straight to scoring's tables from a known seed, so that its moves can be worked out
beforehand and the driver, which shares the server's cores, has nothing to decide.
"""

import secrets
import time
from functools import partial

from msgspec.structs import replace

from benchmarks.balance import bot_moves, seeded_setup
from benchmarks.duels.driver import Feed, Play, Table
from benchmarks.scale.ground import Ground
from benchmarks.scale.wire import Callers, Wire, http_request
from rtff_scoring.engine.chance import seed_hash
from rtff_scoring.engine.totally_football.record import hands_hash
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_scoring.engine.totally_football.table import Deal, new_pile
from rtff_scoring.games.totally_football import store
from rtff_scoring.games.totally_football.deck_files import load_decks
from rtff_scoring.games.totally_football.duel import Duel, Opening
from rtff_shared.messages.tables import FixtureOpened

# Long enough for no clock to make a move that the script does not expect.
_CLOCKS = {"window_seconds": 300, "move_seconds": 300}


class Rtff:
    last_word = b'"status":"finished"'

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._decks = load_decks()
        self._opened = 0

    def seat(self, wire: Wire, matches: int) -> list[Table]:
        tables = [self._table(wire, self._open()) for _ in range(matches)]
        feeds = [feed for table in tables for feed in table.feeds]
        wire.run_until(lambda: all(feed.has(b"event: state") for feed in feeds), "the streams", pause=0.05)
        return tables

    def cpu_seconds(self) -> dict[str, float]:
        return self._ground.cpu_seconds()

    def _open(self) -> Duel:
        self._opened += 1
        code = f"DUEL{self._opened}"
        setup = seeded_setup(code, self._decks)
        first, second = (replace(manager, bot=False) for manager in setup.sides)
        setup, sides = replace(setup, sides=(first, second)), (first.id, second.id)
        fixture = FixtureOpened(code, code, sides, None, True, sides, _CLOCKS)
        duel = Duel.open(Opening(fixture, setup, seed_hash(setup.seed), hands_hash(setup), time.time()))
        dealt = store.Dealt(setup.sides, Deal(setup.squads, ()), setup.action_deck)
        store.add_table(self._ground.db, code, dealt, new_pile(f"{code}/room", self._decks, sides, NEWEST))
        store.add_duel(self._ground.db, duel)
        return duel

    def _table(self, wire: Wire, duel: Duel) -> Table:
        port, path, sides = self._ground.port, f"/v1/duels/{duel.code}", duel.opening.fixture.sides
        tokens = [self._ground.token(manager) for manager in sides]
        feeds = [Feed(wire, port, http_request(f"{path}/stream", token), b"\n\n\r\n") for token in tokens]
        phones = [Callers(wire, port, 1) for _ in sides]
        plays = []
        for entry, match in bot_moves(duel.match):
            player, key = sides.index(entry.manager), {"Idempotency-Key": secrets.token_hex(16)}
            request = http_request(f"{path}/moves", tokens[player], entry.move, key)
            plays.append(Play(player, partial(phones[player].send, request), b"id: %d\n" % match.seq))
        return Table(feeds, plays)
