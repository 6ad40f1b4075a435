"""`make kubernetes-check`: both games on the chart, while it scales, loses pods and is upgraded.

It needs kubectl, helm, and a cluster that has the images of `make kubernetes-images` and whose node ports
this machine can reach. Its namespace is its own, and is removed at the end.
"""

import base64
import json
import secrets
import subprocess
import tempfile
import threading
import time
import uuid
from collections import Counter
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

from rtff_cli.client import Client, Unreachable
from tests.cli.compose_game import run
from tests.cli.game import Game
from tests.faults.match_day import MatchDay, Size
from tests.support.waiting import eventually

KINDS = ("api", "streams", "worker")
# To fit a node of two cores.
SMALL = {
    "replicas": 1,
    "frontDoor.serviceType": "NodePort",
    "resources.requests.cpu": "10m",
    "scoring.resources.requests.cpu": "10m",
    "scoring.streams.drainSeconds": 8,
    "settings.RTFF_NGINX_WORKERS": 1,
    "settings.RTFF_RATE_LIMITS": 0,
    "ingress.host": "rtff.example",
}
CONNECTIONS_A_POD = 13
GAMES = Size(grounds=1, card_tables=1, rooms_a_match=1, pushes_a_match=60, seconds_between_faults=0)


class Release:
    def __init__(self):
        self.namespace = f"rtff-check-{secrets.token_hex(3)}"

    def kubectl(self, *arguments):
        return run("kubectl", "--namespace", self.namespace, *arguments, text=True)

    def get(self, *arguments):
        return json.loads(self.kubectl("get", "--output=json", *arguments))

    def apply(self, scoring, **settings):
        """With no metrics, an autoscaler still keeps to its bounds."""
        values = SMALL | {f"scoring.{kind}.{bound}": scoring for kind in KINDS for bound in ("min", "max")}
        values |= {f"settings.{name}": value for name, value in settings.items()}
        command = ["helm", "upgrade", "--install", "rtff", "deploy/helm/rtff", "--create-namespace", "--wait"]
        options = [f"--set={name}={value}" for name, value in values.items()]
        run(*command, f"--namespace={self.namespace}", "--timeout=10m", *options)
        self.wait_for(scoring)

    def wait_for(self, scoring):
        def is_settled():
            pods = self.pods()
            counts = Counter(each["metadata"]["labels"]["app.kubernetes.io/component"] for each in pods)
            wanted = {name: scoring if name.startswith("scoring") else 1 for name in counts} | {"nginx": 2}
            return counts == wanted and all(map(_is_ready, pods))

        eventually(is_settled, timeout=600, interval=3)

    def pods(self, component=None):
        label = f"app.kubernetes.io/component={component}" if component else "!job-name"
        return self.get("pods", f"--selector={label}")["items"]

    def secrets(self):
        return self.get("secret", "rtff")["data"]

    def operator(self):
        host = self.pods("nginx")[0]["status"]["hostIP"]
        port = self.get("service", "rtff")["spec"]["ports"][0]["nodePort"]
        token = base64.b64decode(self.secrets()["operator-token"]).decode()
        return Client(f"http://{host}:{port}", token, patience=60)

    def most_connections_of_a_pod(self):
        query = "SELECT count(*) FROM pg_stat_activity WHERE usename LIKE 'rtff\\_%' GROUP BY client_addr"
        counts = self.kubectl("exec", "rtff-postgres-0", "--", "psql", "-U", "rtff", "-Atc", query)
        return max(map(int, counts.split()))


def _is_ready(pod):
    is_going = "deletionTimestamp" in pod["metadata"]
    return not is_going and all(
        each["ready"] for each in pod["status"].get("containerStatuses", [{"ready": 0}])
    )


@contextmanager
def phone_that_retries_once(game):
    """Reads and chats throughout. Gives its count of requests by the tries that they took, or `failed`."""
    tries, stopping, manager = Counter(), threading.Event(), game.managers[0]
    requests = [
        *(("GET", f"/v1/{kind}/{game.code}", None) for kind in ("lobbies", "drafts", "games")),
        ("GET", "/v1/matches", None),
        ("POST", f"/v1/lobbies/{game.code}/messages", {"text": "Still here"}),
    ]

    def ask(client, *request):
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        for attempt in (1, 2):
            with suppress(Unreachable):
                if client.request(*request, headers, timeout=15).status < 300:
                    return attempt
            time.sleep(1)
        return "failed"

    def keep_asking():
        with closing(Client(manager.url, manager.token)) as client:
            while not stopping.wait(0.2):
                tries.update(ask(client, *request) for request in requests)

    thread = threading.Thread(target=keep_asking)
    thread.start()
    try:
        yield tries
    finally:
        stopping.set()
        thread.join()


def check(release, records):
    print("Installing ...")
    release.apply(scoring=1)
    operator, kept = release.operator(), release.secrets()
    assert operator.request("GET", "/metrics").status == 404
    pod = release.pods("scoring-api")[0]["metadata"]["name"]
    assert (
        release.kubectl("exec", pod, "--", "sh", "-c", "id -u; touch /var/tmp/it || echo no") == "10001\nno\n"
    )

    site = SimpleNamespace(url=operator.url, operator_token=operator.token)
    with (
        MatchDay(site, 1, GAMES, records).under_way() as evidence,
        phone_that_retries_once(Game(operator)) as tries,
    ):
        print("Scaling scoring to three of each ...")
        release.apply(scoring=3)
        most = release.most_connections_of_a_pod()
        print("Deleting a front door and one pod of each of scoring's kinds ...")
        doomed = [release.pods(name)[0] for name in ("nginx", *(f"scoring-{kind}" for kind in KINDS))]
        release.kubectl("delete", "pods", *(each["metadata"]["name"] for each in doomed))
        release.wait_for(scoring=3)
        print("Scaling back to one ...")
        release.apply(scoring=1)
        print("Rolling out an upgrade ...")
        before = {each["metadata"]["name"] for each in release.pods()}
        release.apply(scoring=1, RTFF_LOG_LEVEL="warning")
        spared = before & {each["metadata"]["name"] for each in release.pods()}
    print(dict(evidence.counts))
    print(f"One phone's requests, by their tries: {dict(tries)}. Most connections of a pod: {most}.")
    assert not evidence.findings, evidence.summary()
    assert (spared, release.secrets()) == ({"rtff-postgres-0", "rtff-rabbitmq-0"}, kept)
    assert most <= CONNECTIONS_A_POD
    assert all((tries[1], evidence.counts["games"], evidence.counts["duel matches"]))
    assert not tries["failed"]
    print("Nothing was lost, doubled or scored wrongly, and no request failed twice.")


def main():
    release = Release()
    try:
        with tempfile.TemporaryDirectory() as records:
            check(release, Path(records))
    except Exception:
        print(
            release.kubectl("get", "pods"), release.kubectl("get", "events", "--field-selector=type=Warning")
        )
        with suppress(subprocess.CalledProcessError):
            print(release.kubectl("logs", "--selector=app.kubernetes.io/name=rtff", "--prefix", "--tail=4"))
        raise
    finally:
        run("kubectl", "delete", "namespace", release.namespace, "--wait=false")


if __name__ == "__main__":
    main()
