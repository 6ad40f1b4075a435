"""The short fault test, the proof that it can fail, and requests during an outage. See docs/faults.md."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial

import pytest

from rtff_cli.client import Client
from rtff_cli.processes import PROCESSES, SERVICES
from rtff_shared.database import connect
from rtff_shared.outages import SILENCE_SECONDS
from tests.cli.game import Game
from tests.faults.faults import SERVERS, TWICE, Faults, frozen
from tests.faults.match_day import SHORT, MatchDay
from tests.faults.phones import HANG_SECONDS
from tests.faults.sabotage import SABOTAGES, SEEDS
from tests.scoring.games.totally_football.tables import Table
from tests.support.people import Match, finish_draft, gather, sheet, started
from tests.support.rounds import FOUR_SEATS, entered_round, once
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def stack(make_module_stack):
    return make_module_stack(own_servers=True, counts=TWICE)


def test_nothing_is_lost_or_doubled_whatever_is_killed(stack, tmp_path):
    evidence = MatchDay(stack, 1, SHORT, tmp_path, print).run(Faults.brief)

    assert not evidence.findings, evidence.summary()
    killed = {victim.partition(".")[0] for fault, victim in evidence.faults if fault == "kill"}
    assert killed == {*PROCESSES, *SERVERS, "nginx"}
    assert evidence.counts["games"] >= SHORT.grounds * SHORT.rooms_a_match
    assert evidence.counts["rounds"] >= SHORT.grounds
    for what in ("picks", "plays", "subs", "retractions", "replies lost", "messages doubled and delayed"):
        assert evidence.counts[what], what
    for what in ("duel matches", "duel moves", "duel moves by the bot", "chaos cards"):
        assert evidence.counts[what], what


@pytest.mark.parametrize("safeguard", SABOTAGES)
def test_it_fails_without_a_safeguard(stack, tmp_path, safeguard):
    sabotage = SABOTAGES[safeguard]
    runs = (MatchDay(stack, seed, sabotage.size, tmp_path).run(lambda _: []) for seed in SEEDS)
    with sabotage.applied_to(stack):
        assert any(finding.check == sabotage.caught_by for run in runs for finding in run.findings)


@contextmanager
def killed_before_telling_the_club(stack):
    """A round's start and its end both write the club's news last. The lobby's workers die just before."""
    waiting = "SELECT FROM pg_locks WHERE relation = 'lobby.club_news'::regclass AND NOT granted"
    workers = ["lobby-worker.1", "lobby-worker.2"]
    with connect(stack.database_url()) as db, db.transaction():
        db.execute("LOCK lobby.club_news IN SHARE MODE")
        yield
        eventually(lambda: db.execute(waiting).rowcount)
        for worker in workers:
            stack.kill(worker, restart=False)
    for worker in workers:
        stack.revive(worker)


def test_a_round_whose_start_and_end_are_each_cut_off_happens_once(stack):
    match = Match(stack.operator())
    path, people = entered_round(stack.client(), 5, match_id=match.id, house_rules=FOUR_SEATS)
    ann, (club, _, round_id) = people[0], path.partition("/rounds/")

    with killed_before_telling_the_club(stack), connect(stack.database_url()) as db:
        db.execute("UPDATE lobby.rounds SET draft_at = now(), due_at = now() WHERE id = %s", (round_id,))
    once("playing", ann, path)
    with killed_before_telling_the_club(stack):
        match.play(("h9", "goal"))
    board = once("finished", ann, path)["board"]

    assert [len(each.get("/v1/guests/me/games")["items"]) for each in people] == [1] * 5
    season = {row["manager"]: (row["played"], row["total"]) for row in ann.items(f"{club}/standings")}
    assert season == {row["manager"]: (1, row["total"]) for row in board}
    told = [each["kind"] for each in ann.get(club, since=0)["news"] if each["kind"].startswith("round_")]
    assert told == ["round_made", "round_started", "round_finished"]


@contextmanager
def down(stack, server):
    stack.kill(server, restart=False)
    try:
        yield
    finally:
        stack.revive(server)


def test_time_when_nobody_could_play_is_given_back(stack):
    api, operator = stack.client(), stack.operator()
    replay = operator.post("/v1/replays", {"seed": 7, "speed": 20})["id"]
    code, people = started(api, 2, match_id=replay)
    finish_draft(people, f"/v1/drafts/{code}")
    eventually(lambda: operator.get(f"/v1/operator/matches/{replay}")["at"] > 0)
    table = Table(stack, "ann", "bo")
    duel, ann = table.open(move_seconds=6, window_seconds=6), table.client("ann")
    table.step(duel)
    code, (host, _) = started(api, 2, match_id=Match(operator).id, pick_seconds=10)

    def clocks():
        deadlines = host.get(f"/v1/drafts/{code}")["deadline"], min(ann.get(duel)["deadlines"].values())
        return [datetime.fromisoformat(each).timestamp() for each in deadlines]

    def sent():
        with connect(stack.database_url("feed")) as db:
            return db.execute("SELECT sent FROM replays WHERE match_id = %s", [replay]).fetchone().sent

    before, moves = clocks(), ann.get(duel)["seq"]
    with down(stack, "nginx"):
        time.sleep(SILENCE_SECONDS + 2)
        stood_at = sent()
        time.sleep(6)
        assert sent() == stood_at
    stack.wait_ready()

    eventually(lambda: all(new - old > 9 for new, old in zip(clocks(), before, strict=True)))
    assert (host.get(f"/v1/drafts/{code}")["picks"], ann.get(duel)["seq"]) == ([], moves)
    eventually(lambda: sent() > stood_at and ann.get(duel)["seq"] > moves)
    eventually(lambda: host.get(f"/v1/drafts/{code}")["picks"])
    operator.post(f"/v1/operator/matches/{replay}/abandon")


def ask(client, method, path, body=None):
    """One try. A hang ends in the client's time-out, which fails the test."""
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    reply = client.request(method, path, body, headers, timeout=HANG_SECONDS / 2, preload_content=False)
    try:
        if reply.status == 503:
            assert (reply.json()["code"], reply.headers["Retry-After"]) == ("unavailable", "1")
        return reply.status
    finally:
        reply.close()
        reply.release_conn()


def statuses(requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return dict(zip(requests, pool.map(lambda request: request(), requests.values()), strict=True))


@pytest.mark.parametrize("outage", [frozen, down])
def test_requests_are_answered_while_the_servers_are_away(stack, outage):
    operator = stack.operator()
    game = Game(operator)
    game.play_until(0.2)
    manager = game.managers[0]
    code, (host, _) = gather(stack.client(), 2, match_id=game.match_id)
    needing_the_database = {
        "new guest": partial(ask, stack.client(), "POST", "/v1/guests", {"name": "Ada"}),
        "matches": partial(ask, stack.client(), "GET", "/v1/matches"),
        "chat": partial(ask, host, "POST", f"/v1/lobbies/{code}/messages", {"text": "Anybody there?"}),
        **{
            path: partial(ask, manager, "GET", path)
            for kind in ("lobbies", "drafts", "games")
            for path in (f"/v1/{kind}/{game.code}", f"/v1/{kind}/{game.code}/stream")
        },
        **{name: partial(ask, operator, "GET", f"/v1/operator/{name}/status") for name in SERVICES},
    }
    needing_both = {
        "new match": partial(ask, operator, "POST", "/v1/matches", sheet()),
        "start": partial(ask, host, "POST", f"/v1/lobbies/{code}/start"),
        **{f"{name} ready": partial(probe, stack, name, "/readyz") for name in PROCESSES},
    }
    needing_neither = {
        "rules": partial(ask, stack.client(), "GET", "/v1/rules"),
        **{f"{name} metrics": partial(probe, stack, name, "/metrics") for name in PROCESSES},
    }
    everything = needing_the_database | needing_both | needing_neither

    def refused():
        answers = statuses(everything)
        assert set(answers.values()) <= {200, 201, 503}, answers
        return {name for name, status in answers.items() if status == 503}

    with outage(stack, "rabbitmq"):
        assert refused() == needing_both.keys()
        at = game.push(0.4)
        with outage(stack, "postgres"):
            assert refused() == everything.keys() - needing_neither.keys()
    stack.wait_ready()
    game.wait_for(at)
    game.finish()
    assert host.get(f"/v1/drafts/{code}")["code"] == code


def probe(stack, process, path):
    with closing(Client(f"http://{stack.address(process)}")) as client:
        return ask(client, "GET", path)
