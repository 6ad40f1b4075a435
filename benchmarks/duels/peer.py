"""boardgame.io's side: its lobby API makes the matches, and bare WebSockets speak its Socket.IO protocol."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import msgspec
import psutil

from benchmarks.duels.driver import Feed, Play, Table
from benchmarks.scale.ground import Ground
from benchmarks.scale.peers.programs import node_server
from benchmarks.scale.wire import UPGRADE_TO_WEBSOCKET, Wire, http_request, websocket_frame
from rtff_cli.client import Client

_PACKAGES = {"boardgame.io": "0.50.2", "bgio-postgres": "1.0.16"}
MOVES = 60
_PROGRAM = Path(__file__).with_name("boardgame_io.js")


class Peer:
    last_word = b'"gameover":'

    def __init__(self, port: int, lobby: Client, ground: Ground) -> None:
        self._ground = ground
        self._port = port
        self._lobby = lobby
        [self._process] = (
            each for each in psutil.Process().children() if {str(_PROGRAM), str(port)} <= set(each.cmdline())
        )

    def seat(self, wire: Wire, matches: int) -> list[Table]:
        return [self._table(wire) for _ in range(matches)]

    def cpu_seconds(self) -> dict[str, float]:
        return {
            "node": sum(self._process.cpu_times()[:2]),
            "postgres": self._ground.cpu_seconds()["postgres"],
        }

    def _table(self, wire: Wire) -> Table:
        match = self._lobby.post("/games/duel/create", {"numPlayers": 2})["matchID"]
        seats = [self._join(wire, match, player) for player in "01"]
        plays = []
        for number in range(MOVES):
            player = number % 2
            feed, credentials = seats[player]
            payload = {"type": "lay", "args": [0], "playerID": str(player), "credentials": credentials}
            event = _event("update", {"type": "MAKE_MOVE", "payload": payload}, number, match, str(player))
            plays.append(Play(player, partial(os.write, feed.fd, event), b'"_stateID":%d}' % (number + 1)))
        return Table([feed for feed, _ in seats], plays)

    def _join(self, wire: Wire, match: str, player: str) -> tuple[Feed, str]:
        joined = self._lobby.post(f"/games/duel/{match}/join", {"playerID": player, "playerName": player})
        credentials = joined["playerCredentials"]
        upgrade = http_request("/socket.io/?EIO=4&transport=websocket", headers=UPGRADE_TO_WEBSOCKET)
        feed = Feed(wire, self._port, upgrade, b"]")
        for sent, answer in (
            (b"", b'"sid"'),
            (websocket_frame(b"40/duel,"), b"40/duel,"),
            (_event("sync", match, player, credentials, 2), b'["matchData"'),
        ):
            os.write(feed.fd, sent)
            wire.run_until(lambda answer=answer: answer in feed.text, "boardgame.io's handshake")
        return feed, credentials


def _event(*parts: object) -> bytes:
    return websocket_frame(b"42/duel," + msgspec.json.encode(parts))


@contextmanager
def open_peer(storage: str, ground: Ground) -> Iterator[Peer]:
    with (
        node_server(_PROGRAM, _PACKAGES, storage, ground.stack.database_url()) as port,
        closing(Client(f"http://127.0.0.1:{port}")) as lobby,
    ):
        yield Peer(port, lobby, ground)
