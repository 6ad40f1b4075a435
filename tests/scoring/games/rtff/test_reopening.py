"""A finished game that goes on, from its archive to its next result."""

import msgspec
import pytest

from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_shared.match_log import (
    Clock,
    FullTime,
    PeriodEnded,
    PeriodStarted,
    Reopened,
    Retraction,
    Substitution,
    SubstitutionUndone,
)
from rtff_shared.messages.games import GameFinished
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, RECORDING, goal
from tests.support.people import refusal
from tests.support.waiting import eventually

REOPENED = Reopened("again", 200, "Too early")
NEW_SCORER = (Retraction("wrong", 200, "goal-10"), goal(200, OUTFIELD[2]), FullTime("real end", 200))


@pytest.fixture
def finished(scoring):
    match = scoring.match()
    game = match.game()
    match.push(KICK_OFF, goal(10, OUTFIELD[0]), FullTime("end", 200))
    game.wait_for_archive()
    return match, game


def told_to_lobby(scoring, game):
    rows = scoring.db.execute(
        "SELECT type, body FROM outbox WHERE 'lobby' = ANY(recipients) AND position(%s IN body) > 0"
        " ORDER BY number",
        (game.code.encode(),),
    )
    return [(kind, msgspec.json.decode(body)["reopenings"]) for kind, body in rows]


def test_it_plays_on_under_a_new_seed_to_a_record_that_audits(scoring, finished):
    match, game = finished
    revealed = game.ann.get(f"{game.path}/record")["seed_hash"]
    match.push(REOPENED)
    view = game.ann.get(game.path)
    assert (view["status"], view["winners"], view["news"][-1]["kind"]) == ("live", [], "reopened")
    assert [each["kind"] for each in view["moments"]] == ["period_started", "goal", "reopened"]
    assert len(view["hand"]) == 3
    for part in ("record", "recap"):
        assert refusal(game.ann.get, f"{game.path}/{part}") == (409, "not_finished")
    assert game.ben.post(f"{game.path}/subs", {"off": OUTFIELD[3], "on": OUTFIELD[9]})["state"] == "applied"

    second_half = (PeriodEnded("half", 2700, 1), PeriodStarted("second", 2700, 2), Clock("hour", 3600))
    match.push(*second_half, goal(4000, OUTFIELD[9]), goal(4100, OUTFIELD[9]), FullTime("real end", 5400))
    game.wait_for_archive()
    record = game.ann.get(f"{game.path}/record")
    assert revealed == record["seed_hash"] != view["seed_hash"] == record["later_seeds"][0]["seed_hash"]
    audited = audit(read_record(record)).summary()
    assert (audited["totals"], audited["deals_ok"]) == (game.totals(), True)
    assert game.ann.get(game.path)["winners"] == ["ben"]
    assert told_to_lobby(scoring, game) == [("GameFinished", 0), ("GameReopened", 1), ("GameFinished", 1)]


@pytest.mark.parametrize("batches", [[(REOPENED,), NEW_SCORER], [(REOPENED, *NEW_SCORER)]])
def test_streams_opened_before_and_after_the_whistle_follow(scoring, watch, batches):
    match = scoring.match()
    game = match.game()
    match.push(KICK_OFF, goal(10, OUTFIELD[0]))
    early = watch(game.ann, game)
    match.push(FullTime("end", 200))
    game.wait_for_archive()
    early.follow_to(game.ann.get(game.path))
    late = watch(game.ben, game)
    for batch in batches:
        match.push(*batch)
        early.follow_to(game.ann.get(game.path))
        late.follow_to(game.ben.get(game.path))
    assert early.view["winners"] == late.view["winners"] == ["ben"]
    assert "reopened" in [each["kind"] for each in late.news]


def test_a_preview_covers_the_finished_games_and_changes_none(scoring, finished):
    match, game = finished
    events = msgspec.to_builtins([REOPENED, *NEW_SCORER])
    path = f"/v1/operator/scoring/matches/{match.id}/preview"
    [changed] = scoring.stack.operator().post(path, {"events": events})["items"]
    assert {each["manager"]: each["new_total"] for each in changed["standings"]} == {"ann": 0, "ben": 40}
    assert game.totals() == {"ann": 40, "ben": 0}
    assert refusal(scoring.stack.operator().post, path, {"events": [events[0] | {"at": 1e308}]})[0] == 422


def test_bots_play_again(scoring):
    match = scoring.match()
    game = match.game(bots=True, seed="bots")
    match.push(KICK_OFF, FullTime("end", 0))
    game.wait_for_archive()
    match.push(Reopened("again", 0))
    for start in range(1, 900, 150):
        match.push(*RECORDING.log[start : start + 150])
        game.wait_for_bots()
    eventually(lambda: "card_played" in [each["kind"] for each in game.ann.get(game.path, since=0)["news"]])


def test_a_game_without_a_result_stays_so_and_a_later_one_is_told_nothing(scoring):
    match = scoring.match()
    cut_short = match.game(locked=False)
    match.push(KICK_OFF, FullTime("end", 200))
    cut_short.wait_for_archive()
    match.push(REOPENED)
    later = match.game()
    match.push(FullTime("real end", 300))
    later.wait_for_archive()
    assert cut_short.ann.get(cut_short.path)["status"] == "abandoned"
    assert told_to_lobby(scoring, cut_short) == told_to_lobby(scoring, later) == [(GameFinished.__name__, 0)]
    assert "reopened" not in [each["kind"] for each in later.ann.get(later.path, since=0)["news"]]


def test_an_undone_substitution_leaves_the_moments(scoring, watch):
    match = scoring.match()
    game = match.game()
    bench = next(each.id for each in match.sheet.home.footballers if not each.starter)
    match.push(KICK_OFF, Substitution("sub", 5, OUTFIELD[0], bench), goal(9, bench))
    screen = watch(game.ann, game)
    match.push(SubstitutionUndone("undo", 10, "sub"))
    screen.follow_to(game.ann.get(game.path))
    assert [each["kind"] for each in screen.view["moments"]] == ["period_started", "goal"]
    assert game.totals()["ann"] == 0
