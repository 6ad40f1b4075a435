"""Reading and playing a game, from its lock to its archive."""

import hashlib
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from rtff_cli.client import ApiError
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import LATEST_NEWS
from rtff_shared.database import connect
from rtff_shared.match_log import Abandoned, Action, Clock, FullTime, Retraction
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, RECORDING, goal
from tests.support.waiting import eventually

GOAL = 40
DOUBLE_DOWN = {"card": "double_down", "footballer": OUTFIELD[0]}


def refusal(call, *arguments):
    with pytest.raises(ApiError) as raised:
        call(*arguments)
    return raised.value.status, raised.value.code


@pytest.fixture
def match(scoring):
    return scoring.match()


def test_a_game_waits_for_kick_off(match):
    game = match.game(ann_holds="double_down")
    view = game.ann.get(game.path)
    assert (view["status"], view["at"], len(view["hand"])) == ("waiting", 0, 3)
    assert not any(card["playable"] for card in view["hand"])
    assert refusal(game.ann.post, f"{game.path}/plays", DOUBLE_DOWN) == (409, "not_live")


def test_a_card_counts_from_its_place_in_the_log(match):
    game = match.game(ann_holds="double_down")
    match.push(KICK_OFF, goal(10, OUTFIELD[1]))
    assert game.ann.post(f"{game.path}/plays", DOUBLE_DOWN)["state"] == "applied"
    assert "double_down" not in [card["card"] for card in game.ann.get(game.path)["hand"]]
    match.push(goal(20, OUTFIELD[0]))
    assert [line["points"] for line in game.ledger(limit=1)] == [GOAL, 2 * GOAL]
    assert game.totals() == {"ann": 3 * GOAL, "ben": 0}


def test_receipts_can_be_read_up_to_any_moment_and_from_the_archive(match):
    game = match.game(ann_holds="double_down")
    match.push(KICK_OFF)
    played = game.ann.post(f"{game.path}/plays", DOUBLE_DOWN)["seq"]
    match.push(goal(20, OUTFIELD[0]))

    def read(**query):
        receipts = game.spectator.get(f"{game.path}/receipts", **query)
        return receipts["managers"][0]["footballers"], [each["points"] for each in receipts["cards"]]

    paid = {
        "footballer": OUTFIELD[0],
        "points": 80,
        "actions": [{"action": "goal", "count": 1, "points": 40}],
        "cards": [{"play": played, "points": 40}],
    }
    assert (read(), read(upto=played), read(upto=played - 1)) == (
        ([paid], [{"ann": 40}]),
        ([], [{}]),
        ([], []),
    )
    match.push(FullTime("end", 30))
    game.wait_for_archive()
    assert (read(), read(upto=played)) == (([paid], [{"ann": 40}]), ([], [{}]))


def test_a_highlight_that_is_retracted_is_told_whoever_holds_the_footballer(match):
    game, unheld = match.game(), OUTFIELD[9]
    match.push(
        KICK_OFF, goal(20, unheld), Action("own", 21, unheld, "own_goal"), Action("p", 22, unheld, "pass")
    )
    match.push(*(Retraction(f"not {each}", 90, each) for each in ("goal-20", "own", "p", "unknown")))
    _, *moments = game.ann.get(game.path)["moments"]
    assert [(each["kind"], each["action"], each["footballer"], each["minute"]) for each in moments] == [
        ("retraction", "goal", unheld, "2"),
        ("retraction", "own_goal", unheld, "2"),
    ]


def test_games_first_read_at_once_each_get_their_own_table_and_news(match):
    match.push(KICK_OFF)
    known, games = match.game(), []
    for at in range(1, 7):
        games.append(match.game())
        match.push(goal(600 * at, OUTFIELD[0]))
    match.push(*(Clock(f"tick-{n}", 3600 + n) for n in range(LATEST_NEWS)))
    known.totals()
    reads = [(game, since) for game in games for since in (0, None)]
    with ThreadPoolExecutor(len(reads)) as pool:
        views = list(pool.map(lambda read: read[0].ann.get(read[0].path, since=read[1]), reads))
    found = [
        (view["code"], view["standings"][0]["total"], sum(item["type"] == "line" for item in view["news"]))
        for view in views
    ]
    assert found == [
        (game.code, GOAL * (6 - earlier), lines)
        for earlier, game in enumerate(games)
        for lines in (6 - earlier, 0)
    ]


def test_a_card_tapped_many_times_at_once_is_played_once(match):
    game = match.game(ann_holds="double_down")
    match.push(KICK_OFF)
    with ThreadPoolExecutor(12) as pool:
        replies = pool.map(lambda _: game.ann.request("POST", f"{game.path}/plays", DOUBLE_DOWN), range(12))
        assert sorted(reply.status for reply in replies) == [200] + [409] * 11


def test_racing_retries_of_a_sub_cost_six_points_once(match):
    game = match.game()
    match.push(KICK_OFF)
    sub = (
        "POST",
        f"{game.path}/subs",
        {"off": OUTFIELD[0], "on": OUTFIELD[9]},
        {"Idempotency-Key": game.code},
    )
    with ThreadPoolExecutor(8) as pool:
        replies = {
            (reply.status, reply.data) for reply in pool.map(lambda _: game.ann.request(*sub), range(8))
        }
    game.ann.post(f"{game.path}/subs", {"off": OUTFIELD[9], "on": OUTFIELD[0]})
    late = game.ann.request(*sub)
    assert replies == {(200, late.data)}
    assert game.totals()["ann"] == -12


def test_a_shared_commit_stores_only_commands_whose_game_and_match_stand_still(scoring, match):
    busy_match = scoring.match()
    codes = [each.game().code for each in (busy_match, *[match] * 6)]
    entries = [
        store.NextEntry(code, heads.match_id, heads.revision, heads.edition, heads.position, "entry")
        for code, heads in zip(codes, store.heads_of(scoring.db, codes), strict=True)
    ]
    _, locked, behind_its_game, behind_the_log, behind_the_sheet, plain, retry = entries
    behind_its_game.revision -= 1
    behind_the_log.after -= 1
    behind_the_sheet.edition -= 1
    plain.claim = retry.claim = (plain.code.encode(), b"", 200, b"{}")
    url = scoring.stack.database_url("scoring")
    with connect(url) as db, db.transaction(force_rollback=True), scoring.db.transaction():
        scoring.db.execute("SELECT pg_advisory_xact_lock(1, hashtext(%s))", (busy_match.id,))
        store.lock_game(scoring.db, locked.code)
        assert store.APPEND_IF_UNCHANGED.answer_all(db, entries) == [each is plain for each in entries]
        stored = db.execute("SELECT code FROM game_entries WHERE entry = 'entry'").fetchall()
        assert stored == [(plain.code,)]


def test_two_managers_racing_for_one_footballer_give_one_winner(match):
    match.push(KICK_OFF)
    for game in [match.game() for _ in range(5)]:
        subs = [(game.ann, OUTFIELD[0]), (game.ben, OUTFIELD[2])]

        def sub(each, path=f"{game.path}/subs"):
            return each[0].request("POST", path, {"off": each[1], "on": OUTFIELD[9]}).status

        with ThreadPoolExecutor(2) as pool:
            assert sorted(pool.map(sub, subs)) == [200, 409]


def test_batches_count_once_and_in_order_however_they_arrive(scoring, match):
    game = match.game()
    first, second, third = (
        match.batch(each) for each in (KICK_OFF, goal(1, OUTFIELD[0]), goal(2, OUTFIELD[2]))
    )
    scoring.tell(third, second, third)
    assert game.ann.get(game.path)["status"] == "waiting"
    scoring.tell(first, second)
    assert [(line["at"], line["manager"]) for line in game.ledger()] == [(1, "ann"), (2, "ben")]


def test_bots_play_a_whole_match_whose_record_audits_to_the_same_table(scoring, match):
    game = match.game(bots=True)
    promised = game.ann.get(game.path)["seed_hash"]
    *play, full_time = RECORDING.log
    thinking = "SELECT FROM games JOIN matches ON id = match_id WHERE code = %s AND bots_due_at <= at"
    for start in range(0, len(play), 100):
        match.push(*play[start : start + 100])
        scoring.db.execute("NOTIFY scoring_wake, 'bots'")
        eventually(lambda: not scoring.db.execute(thinking, (game.code,)).rowcount)
    assert any(each["kind"] == "card_played" for each in game.ann.get(game.path, since=0)["news"])
    assert refusal(game.ann.get, f"{game.path}/record") == (409, "not_finished")
    match.push(full_time)
    record = game.spectator.get(f"{game.path}/record")
    summary = audit(read_record(record)).summary()
    assert (summary["totals"], summary["deals_ok"], summary["refused"]) == (game.totals(), True, [])
    assert hashlib.sha256(record["seed"].encode()).hexdigest() == promised
    ledger = game.ledger()
    assert game.totals() == {m: sum(x["points"] for x in ledger if x["manager"] == m) for m in ("ann", "ben")}


def test_a_finished_game_is_served_as_it_was_stored(scoring, match):
    game = match.game()
    match.push(KICK_OFF, goal(5, OUTFIELD[2]), FullTime("end", 9))
    game.wait_for_archive()
    stored = scoring.db.execute("SELECT record FROM archived_games WHERE code = %s", (game.code,)).fetchone()
    scoring.db.execute("DELETE FROM match_events WHERE match_id = %s", (match.id,))
    scoring.stack.restart("scoring-api")
    view = game.ben.get(game.path)
    assert (view["status"], view["winners"], view["you"], view["hand"]) == ("finished", ["ben"], "ben", [])
    assert [line["points"] for line in game.ledger()] == [GOAL]
    assert game.ann.request("GET", f"{game.path}/record").data == zlib.decompress(stored[0])
    sub = {"off": OUTFIELD[0], "on": OUTFIELD[9]}
    assert refusal(game.ann.post, f"{game.path}/subs", sub) == (409, "not_live")


@pytest.mark.parametrize(("locked", "end"), [(True, Abandoned("end", 9)), (False, FullTime("end", 9))])
def test_no_winner_if_the_match_is_abandoned_or_ends_before_the_draft(match, locked, end):
    game = match.game(locked=locked)
    match.push(KICK_OFF, goal(5, OUTFIELD[0]), end)
    game.wait_for_archive()
    view = game.ann.get(game.path)
    assert (view["status"], view["winners"]) == ("abandoned", [])
    assert [each["place"] for each in view["standings"]] == [None, None]


def test_a_preview_shows_the_new_table_and_changes_nothing(scoring, match):
    game, _unlocked = match.game(), match.game(locked=False)
    match.push(KICK_OFF, goal(5, OUTFIELD[0]), Clock("tick", 6))
    events = [{"type": "retraction", "id": "var", "at": 6, "retracts": "goal-5"}]
    preview = scoring.stack.operator().post(
        f"/v1/operator/scoring/matches/{match.id}/preview", {"events": events}
    )
    assert (preview["games"], preview["changed"], preview["items"][0]["code"]) == (2, 1, game.code)
    assert [(x["total"], x["new_total"]) for x in preview["items"][0]["standings"]] == [(GOAL, 0), (0, 0)]
    assert game.totals()["ann"] == GOAL


def test_old_games_and_their_matches_are_forgotten(scoring, match):
    old, recent_match = match.game(), scoring.match()
    recent = recent_match.game()
    for each in (match, recent_match):
        each.push(KICK_OFF, FullTime("end", 9))
    old.wait_for_archive()
    scoring.db.execute(
        "UPDATE games SET archived_at = now() - interval '91 days' WHERE code = %s", (old.code,)
    )
    scoring.db.execute("UPDATE matches SET updated_at = now() - interval '91 days'")
    scoring.db.execute("NOTIFY scoring_wake, 'retention'")
    eventually(lambda: not scoring.db.execute("SELECT FROM matches WHERE id = %s", (match.id,)).rowcount)
    assert refusal(old.ann.get, old.path) == (404, "unknown_code")
    assert recent.ann.get(recent.path)["status"] == "finished"
