"""`rtff up` with a PostgreSQL and a RabbitMQ of its own."""

import os
import signal
from urllib.parse import urlsplit

import psutil

from tests.cli.commands import living, refusal, rtff, up, wait_until_well
from tests.cli.game import Game
from tests.support.waiting import eventually


def listening(stack):
    return {
        connection.laddr
        for process in living(stack.family())
        for connection in process.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN
    }


def open_to_others(stack):
    return [tuple(address) for address in listening(stack) if address.ip not in ("127.0.0.1", "::1")]


def test_a_game_outlives_crashes_restarts_and_a_move_to_another_folder(tmp_path):
    """One story, because each start of RabbitMQ is slow."""
    data, moved, backup = tmp_path / "match day", tmp_path / "moved", tmp_path / "backup.zip"

    with up(data) as stack:
        assert f"RTFF is ready at {stack.running.url}" in stack.output
        assert stack.operator.as_(None).get("/v1/matches")["items"]
        assert len(listening(stack)) > 11
        assert open_to_others(stack) == []
        for secret in (data, stack.folder.secrets_file, stack.folder.token_file):
            assert secret.stat().st_mode & 0o077 == 0
        assert f"in use by another rtff (process {stack.process.pid})" in refusal(
            "up", "--port", 0, "--data", data
        )

        game = Game(stack.operator)
        game.play_until(0.2)
        crashed = {
            name: stack.pid(name) for name in ("scoring-api.1", "scoring-worker.1", "nginx", "postgres")
        }
        orphans = [each for pid in crashed.values() for each in psutil.Process(pid).children(recursive=True)]
        for pid in crashed.values():
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: all(stack.pid(name) != pid for name, pid in crashed.items()))
        assert living(orphans) == []
        wait_until_well(data)
        game.play_until(0.4)
        state, token, first_key = game.state(), stack.running.operator_token, stack.running.signing_key
        assert stack.end(signal.SIGINT) == (0, [])

    # From here on the players' tokens are of an earlier key.
    rtff("rotate-key", "--data", data)
    with up(data, "--host", "0.0.0.0") as stack:
        assert stack.running.signing_key != first_key
        assert open_to_others(stack) == [("0.0.0.0", urlsplit(stack.running.url).port)]
        assert stack.running.operator_token == token
        game.operator = stack.operator
        assert game.state() == state
        game.play_until(0.6)
        state = game.state()
        _, survivors = stack.end(signal.SIGKILL)
        eventually(lambda: not living(survivors), timeout=30)

    rtff("backup", backup, "--data", data)
    assert "overwrites nothing" in refusal("restore", backup, "--data", data)
    restored = rtff("restore", backup, "--data", moved)
    assert f"the first start writes a new one to {moved}" in restored.stdout
    with up(moved) as stack:
        game.operator = stack.operator
        assert game.state() == state
        game.finish()
        assert stack.end(signal.SIGTERM) == (0, [])
