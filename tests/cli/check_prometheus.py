"""`make monitoring-check`: the alerts under promtool, and the dashboard on a real Prometheus."""

import json
import math
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml

from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.ports import LOOPBACK, Ports
from rtff_cli.processes import SERVICES
from tests.cli.game import Game
from tests.support.waiting import eventually

DEPLOY = Path(__file__).parents[2] / "deploy"
ALERTS = DEPLOY / "prometheus/alerts.yml"


def gauge(name, bad, good):
    return {name: f"{bad}x20"}, {name: f"{good}x20"}


def pushes(in_time):
    """Of 100 a minute."""
    counts = {"1.0": in_time, "5.0": 100, "+Inf": 100}
    return {f'rtff_event_to_push_seconds_bucket{{le="{le}"}}': f"0+{n}x20" for le, n in counts.items()}


def requests(failed):
    counts = {("GET /v1/rules", 200): 100, ("GET /v1/rules", 500): failed, ("POST /knock", 204): 10_000}
    return {
        f'rtff_http_request_seconds_count{{route="{route}", status="{status}"}}': f"0+{n}x20"
        for (route, status), n in counts.items()
    }


def workers(services):
    return {f'rtff_database_up{{service="{each}"}}': "1x20" for each in services}


# For each alert, the series that must fire it, and their nearest kin that must not.
CASES = {
    "ProcessDown": gauge('up{job="rtff"}', 0, 1),
    "WorkerMissing": (workers(SERVICES[1:]), workers(SERVICES)),
    "DatabaseDown": gauge("rtff_database_up", 0, 1),
    "BrokerDown": gauge("rtff_broker_up", 0, 1),
    "OutboxStuck": gauge("rtff_outbox_age_seconds", 31, 30),
    "QueueBacklog": gauge("rtff_queue_depth", 501, 500),
    "DeadLetters": gauge("rtff_dead_letters", 1, 0),
    "MessagesLost": ({"rtff_held_batches": "1x20"}, {"rtff_held_batches": "0x13 1x6"}),
    "ShardsUnowned": gauge("rtff_shards_unowned", 1, 0),
    "DuelsLate": gauge("rtff_duel_clock_lag_seconds", 12, 5),
    "FeedSilent": gauge("rtff_stale_matches", 1, 0),
    "ProviderFailing": gauge("rtff_failing_providers", 1, 0),
    "QuotaLow": gauge("rtff_provider_quota_left", 499, 500),
    "SlowPush": (pushes(95), pushes(100)),
    "ServerErrors": (requests(5), requests(1)),
}


@pytest.mark.parametrize(
    "alert",
    [rule["alert"] for group in yaml.safe_load(ALERTS.read_text())["groups"] for rule in group["rules"]],
)
def test_an_alert_fires_when_it_should_and_only_then(alert, tmp_path):
    firing = f'count(ALERTS{{alertname="{alert}", alertstate="firing"}}) or vector(0)'
    tests = [
        {
            "interval": "1m",
            "input_series": [{"series": name, "values": values} for name, values in series.items()],
            "promql_expr_test": [
                {"expr": firing, "eval_time": "15m", "exp_samples": [{"labels": "{}", "value": count}]}
            ],
        }
        for series, count in zip(CASES[alert], (1, 0), strict=True)
    ]
    file = tmp_path / "test.yml"
    file.write_text(yaml.safe_dump({"rule_files": [str(ALERTS)], "tests": tests}))
    done = subprocess.run(["promtool", "test", "rules", file], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def query(stack, tmp_path):
    """Of a Prometheus with the example configuration, but in a hurry and without Compose's names."""
    settings = yaml.safe_load((DEPLOY / "prometheus/prometheus.yml").read_text())
    settings |= {"global": {"scrape_interval": "1s"}, "rule_files": [str(ALERTS)]}
    [job] = settings["scrape_configs"]
    job["file_sd_configs"] = [{"files": [str(stack.folder.targets_file)]}]
    del job["dns_sd_configs"]
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(settings))
    with closing(Ports()) as ports:
        address = f"{LOOPBACK}:{ports.reserve()}"

        def values(expression):
            status, body = get(address, f"/api/v1/query?{urlencode({'query': expression})}")
            assert status in (0, 200, 503), body
            found = json.loads(body)["data"]["result"] if status == 200 else []
            return [value for each in found if not math.isnan(value := float(each["value"][1]))]

        options = [
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address={address}",
        ]
        with subprocess.Popen(["prometheus", *options], cwd=tmp_path) as server:
            yield values
            server.terminate()


def expressions():
    for panel in json.loads((DEPLOY / "grafana/rtff.json").read_text())["panels"]:
        yield from (target["expr"] for target in panel["targets"])
    for [rule] in yaml.safe_load((DEPLOY / "prometheus/adapter-values.yml").read_text())["rules"].values():
        yield rule["metricsQuery"].replace("<<.GroupBy>>", "instance").replace("<<.LabelMatchers>>", "")


def test_every_query_of_the_dashboard_and_the_autoscalers_has_data(stack, query):
    eventually(lambda: query("count(up == 1)") == [len(stack.folder.running().addresses)], timeout=60)
    game = Game(stack.operator())
    with game.managers[0].stream(f"{game.path}/stream") as events:
        next(events)
        shares = (number / 100 for number in range(1, 100))

        def has_data(expression):
            game.push(next(shares))
            return query(expression.replace("$__rate_interval", "1m"))

        for expression in expressions():
            eventually(partial(has_data, expression), interval=1)
    game.push(1)
