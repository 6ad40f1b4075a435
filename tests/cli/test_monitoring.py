"""Metrics, alert rules, logs, `rtff status` and dead letters."""

import json
import re
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import msgspec
import pika
import psutil
import pytest
import yaml
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families
from werkzeug import Request, Response
from werkzeug.serving import make_server

from rtff_cli.front_door.readiness import get
from rtff_cli.processes import PROCESSES
from rtff_feed_ingest.monitoring import note_provider
from rtff_feed_ingest.simulator import simulate
from rtff_shared.broker import Broker, Envelope
from rtff_shared.database import connect
from tests.cli.commands import refusal, rtff, wait_until_well
from tests.cli.game import Game
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def collector():
    """Of OpenTelemetry's spans."""

    @Request.application
    def collect(request):
        for resource in ExportTraceServiceRequest.FromString(request.data).resource_spans:
            server.spans += [span for scope in resource.scope_spans for span in scope.spans]
        return Response()

    server = make_server("127.0.0.1", 0, collect)
    server.spans = []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


@pytest.fixture(scope="module")
def stack(collector, make_module_stack):
    """Its own, since these tests leave dead letters and stop processes."""
    stack = make_module_stack(env={"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.port}"})
    stack.game = Game(stack.operator())
    return stack


@pytest.fixture
def run(stack):
    return lambda *arguments, **options: rtff(*arguments, "--data", stack.folder.path, **options).stdout


def log_lines(stack, name):
    return [json.loads(line) for line in stack.log(name).splitlines()]


def test_alert_rules_and_the_runbook_name_real_metrics(stack):
    game = stack.game
    with connect(stack.database_url("feed")) as db:
        note_provider(db, "sportmonks", quota_left=3000)
    with game.managers[0].stream(f"{game.path}/stream") as events:
        next(events)
        game.push(0.1)
        next(events)
        real = {
            sample.name
            for process in PROCESSES
            for family in text_string_to_metric_families(get(stack.address(process), "/metrics")[1].decode())
            for sample in family.samples
        }
    groups = yaml.safe_load((ROOT / "deploy/prometheus/alerts.yml").read_text())["groups"]
    rules = [rule for group in groups for rule in group["rules"]]
    alerting = {name for rule in rules for name in re.findall(r"\brtff_\w+", rule["expr"])}
    assert len(alerting) >= 10
    assert alerting - real == set()

    documented = set(re.findall(r"`(rtff_\w+)`", (ROOT / "docs/monitoring.md").read_text()))
    families = {
        re.sub("_(bucket|count|sum|created|total)$", "", name) for name in real if name[:5] == "rtff_"
    }
    assert {name.removesuffix("_total") for name in documented} == families
    runbook = (ROOT / "docs/runbook.md").read_text()
    assert [rule["alert"] for rule in rules if rule["alert"] not in runbook] == []


def test_an_event_is_traced_from_the_feed_to_a_stream(stack, collector):
    game, stages = Game(stack.operator()), ["accept events", "take from the broker", "score watched games"]
    with game.managers[0].stream(f"{game.path}/stream") as events:
        next(events)
        # The first push may come before a worker has heard of the stream.
        for share in (0.05, 0.1, 0.15):
            at = game.push(share)
            assert any(event.data.get("at") == at for event in events)

    def whole_trace():
        for trace_id in {span.trace_id for span in collector.spans}:
            spans = {span.name: span for span in collector.spans if span.trace_id == trace_id}
            if spans.keys() == {*stages, "write to streams"}:
                return [spans[name] for name in (*stages, "write to streams")]
        return None

    root, *rest = spans = eventually(whole_trace)
    assert sorted(spans, key=lambda span: span.start_time_unix_nano) == spans
    assert (root.parent_span_id, {span.parent_span_id for span in rest}) == (b"", {root.span_id})
    assert {each.key for each in root.attributes} == {"match", "events", "request_id"}
    game.push(1)
    eventually(lambda: stack.operator().get("/v1/operator/scoring/status")["figures"]["live_games"] == 1)


def test_without_a_collector_no_tracing_library_is_loaded():
    program = "import sys, rtff_scoring.wiring, rtff_shared.tracing as it; it.configure_tracing('scoring')"
    program += "; sys.exit('opentelemetry' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], env={}).returncode == 0


def test_a_request_id_crosses_the_broker(stack):
    sheet = msgspec.to_builtins(simulate(8).match)
    request_id = stack.operator().request("POST", "/v1/matches", sheet).headers["X-Request-Id"]

    def events(name):
        return {line["event"] for line in log_lines(stack, name) if line.get("request_id") == request_id}

    eventually(lambda: events("nginx") == {"request"})
    assert "written" in events("feed-api")
    for name in ("lobby-worker", "draft-worker", "scoring-worker"):
        eventually(lambda name=name: "message_handled" in events(name))


def test_status_says_what_is_wrong(stack, run):
    wait_until_well(stack.folder.path)
    report = json.loads(run("status", "--json"))
    assert report["troubles"] == []
    assert report["services"]["scoring"]["live_games"] == 1

    stack.kill("draft-api", restart=False)
    try:
        said = run("status", expect=1)
    finally:
        stack.revive("draft-api")
        stack.wait_ready()
    assert "draft-api.1 is not ready" in said
    assert "draft does not answer" in said
    assert "401" in refusal("status", "--url", stack.url, "--token", "wrong")


def test_events_that_the_broker_lost_are_noticed_and_sent_again(stack, run):
    game = stack.game

    def figures(service):
        return stack.operator().get(f"/v1/operator/{service}/status")["figures"]

    game.play_until(0.2)
    stack.kill("scoring-worker", restart=False)
    try:
        game.push(0.3)
        eventually(lambda: not figures("feed")["outbox_depth"])
        eventually(lambda: figures("scoring")["queue_consumers"] == 0)
        # As under Compose, where it cannot ask the processes themselves.
        said = rtff("status", "--url", stack.url, "--token", stack.operator_token, expect=1).stdout
        assert "scoring has no worker" in said
        with closing(pika.Connection(pika.URLParameters(stack.amqp_url))) as broker:
            assert broker.channel().queue_purge(f"{stack.amqp_prefix}.scoring").method.message_count
        at = game.push(0.4)
        eventually(lambda: not figures("feed")["outbox_depth"])
        # Its roll call would mend the loss first.
        stack.kill("feed-worker", restart=False)
    finally:
        stack.revive("scoring-worker")
    try:
        eventually(lambda: figures("scoring")["held_batches"], timeout=60)
        eventually(lambda: "A match waits for a batch of events" in run("status", expect=1))
        assert "sent again: 0." not in run("resend")
    finally:
        stack.revive("feed-worker")

    game.wait_for(at)
    wait_until_well(stack.folder.path)
    game.finish()


def test_a_dead_letter_is_listed_replayed_and_discarded(stack, run):
    def letters():
        return json.loads(run("dead-letters", "list", "--json"))

    with closing(Broker(stack.amqp_url, stack.amqp_prefix)) as broker:
        broker.send([("draft", Envelope("poison", "Unheard", b"\xff"))])
    with connect(stack.database_url("lobby")) as db:
        # A fault that an operator can mend: until then, lobby can handle nothing.
        db.execute("ALTER TABLE inbox ADD CONSTRAINT mended CHECK (false) NOT VALID")
        sheet = msgspec.to_builtins(simulate(9).match)
        stack.operator().request("POST", "/v1/matches", sheet)
        eventually(lambda: {letter["service"] for letter in letters()} == {"lobby", "draft"})
        db.execute("ALTER TABLE inbox DROP CONSTRAINT mended")
    assert "no handler for a message of type 'Unheard'" in run("dead-letters", "list")
    assert "draft has dead letters (1)" in run("status", expect=1)
    assert "No dead letter has the id 'other'" in refusal(
        "dead-letters", "discard", "poison", "other", "--data", stack.folder.path
    )

    run("dead-letters", "replay", "--all")
    eventually(lambda: [letter["id"] for letter in letters()] == ["poison"])
    assert stack.game.managers[0].post("/v1/lobbies", {"match_id": sheet["id"]})["code"]
    run("dead-letters", "discard", "poison")
    assert "no dead letters" in run("dead-letters", "list")


def test_gunicorn_logs_json_too(stack):
    for worker in psutil.Process(stack.pid("lobby-streams")).children():
        worker.kill()
    eventually(lambda: any(line["event"] == "gunicorn" for line in log_lines(stack, "lobby-streams")))
    assert all(line["timestamp"] for name in PROCESSES for line in log_lines(stack, name))
