"""`make compose-check`: a whole game on Compose, scaled, with a container killed, backed up and restored.

It needs a Docker engine. Its project, image, secrets and volumes are its own, and are removed at the end.
"""

import json
import os
import secrets
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from rtff_cli.client import Client
from rtff_cli.launcher.ports import Ports
from tests.cli.game import Game
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]
THREE_OF_SCORING = [f"--scale=scoring-{kind}=3" for kind in ("worker", "api", "streams")]


def run(*command, **options):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, **options).stdout


class Deployment:
    def __init__(self, folder):
        env_file = folder / "env"
        with closing(Ports()) as ports:
            port = ports.reserve()
        env_file.write_text(f"RTFF_PORT={port}\n")
        run("deploy/make-env", env_file)
        settings = dict(line.split("=", 1) for line in env_file.read_text().split())
        self.operator = Client(f"http://127.0.0.1:{port}", settings["RTFF_OPERATOR_TOKEN"], patience=60)
        self._command = ["docker", "compose", "--progress=quiet", f"--env-file={env_file}"]
        self._command += [f"--project-name=rtff-check-{secrets.token_hex(3)}", "--file=docker-compose.yml"]
        self._shell = {name: value for name, value in os.environ.items() if not name.startswith("RTFF_")}

    def compose(self, *arguments, **options):
        return run(*self._command, *arguments, env=self._shell, **options)

    def containers(self, *services):
        return json.loads(run("docker", "inspect", *self.compose("ps", "--quiet", *services).split()))

    def wait_for_workers(self, count):
        def shared_out():
            figures = self.operator.get("/v1/operator/scoring/status")["figures"]
            return (figures["scoring_workers"], figures["shards_unowned"]) == (count, 0)

        eventually(shared_out, timeout=60)


def check(deployment):
    print("Building and starting ...")
    deployment.compose("up", "--build", "--wait")
    for container in deployment.containers():
        service = container["Config"]["Labels"]["com.docker.compose.service"]
        assert container["State"]["Health"]["Status"] == "healthy", service
        assert bool(container["HostConfig"]["PortBindings"]) == (service == "nginx"), service
        assert service in ("postgres", "rabbitmq") or container["Config"]["User"] == "10001", service
    assert deployment.operator.request("GET", "/metrics").status == 404

    game = Game(deployment.operator)
    game.play_until(0.2)
    with game.managers[0].stream(f"{game.path}/stream") as events:
        next(events)
        print("Scaling scoring to three in mid-match ...")
        deployment.compose("up", "--wait", "--no-recreate", *THREE_OF_SCORING)
        deployment.wait_for_workers(3)
        game.play_until(0.4)
        print("Killing a worker and an API container ...")
        victims = [deployment.containers(name)[0]["Id"] for name in ("scoring-worker", "scoring-api")]
        run("docker", "kill", *victims)
        at = game.push(0.6)
        assert any(event.data.get("at") == at for event in events)
    deployment.wait_for_workers(2)
    game.play_until(0.7)
    print(
        deployment.compose("exec", "-T", "feed-api", "rtff", "status", "--url=http://nginx:8000", text=True)
    )

    print("Backing up, deleting the volumes, and restoring ...")
    state = game.state()
    backup = deployment.compose("run", "--rm", "-T", "migrate", "rtff", "backup", "-")
    deployment.compose("down", "--volumes")
    deployment.compose("run", "--rm", "-T", "migrate", "rtff", "restore", "-", input=backup)
    deployment.compose("up", "--wait", *THREE_OF_SCORING)
    assert game.state() == state
    game.play_until(0.9)
    totals = [row["total"] for row in game.finish()]
    print(f"Full time: {totals}. Every event and card counted once, and the audit agrees.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        deployment = Deployment(Path(folder))
        try:
            check(deployment)
        except Exception:
            print(deployment.compose("logs", "--tail=8", text=True))
            raise
        finally:
            deployment.compose("down", "--volumes", "--rmi=local")


if __name__ == "__main__":
    main()
