"""Matches over HTTP, on a real database and broker."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from types import SimpleNamespace

import msgspec
import pytest

from rtff_cli.client import ApiError
from rtff_scoring.engine.totally_football.audit import audit_record
from rtff_scoring.engine.totally_football.table import ChaosPile
from rtff_scoring.games.totally_football import store
from rtff_scoring.games.totally_football.timers import RETENTION
from rtff_shared.database import Database, connect
from rtff_shared.messages.tables import FixtureFinished, FixtureStarted, StarsDealt
from tests.scoring.engine.totally_football.random_play import DECKS
from tests.scoring.games.totally_football.tables import Table
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def scoring(make_module_stack, tmp_path_factory):
    """Its operator has replaced the chaos deck, so that every hand is known."""
    decks = tmp_path_factory.mktemp("decks")
    (decks / "chaos.json").write_text('[{"kind": "home_advantage", "count": 16}]')
    return make_module_stack(services=["scoring"], env={"RTFF_DECKS": str(decks)})


@pytest.fixture
def table(scoring):
    return Table(scoring, "ann", "bob", "cat", "dan")


def refusal(call, *arguments):
    with pytest.raises(ApiError) as raised:
        call(*arguments)
    return raised.value.status, raised.value.code


def move_of(client, path, kind):
    return next(option["move"] for option in client.get(path)["legal"] if option["move"]["type"] == kind)


def make(client, path, kind):
    return client.post(f"{path}/moves", move_of(client, path, kind))


def timeless(view):
    return {name: value for name, value in view.items() if name != "server_time"}


def finished(client, path):
    return eventually(lambda: (view := client.get(path))["status"] == "finished" and view, timeout=40)


def test_a_stream_adds_up_to_the_view_and_the_record_passes_its_audit(table):
    path, ann = table.open(), table.client("ann")
    assert refusal(ann.get, f"{path}/record") == (409, "not_finished")
    with ann.stream(f"{path}/stream") as events:
        shown = next(events).data
        promised, news = shown["seed_hash"], []
        while table.step(path):
            update = next(events).data
            assert update["seq"] == shown["seq"] + 1
            shown |= update
            news += update["news"]
            assert timeless(shown) == timeless(ann.get(path, since=shown["seq"] - 1))
    assert news == ann.get(path, since=0)["news"]
    record = table.spectator().get(f"{path}/record")
    audit = audit_record(record)
    assert record["seed_hash"] == promised
    assert (audit["seed_ok"], audit["hands_ok"], audit["result_ok"], audit["refused"]) == (
        True,
        True,
        True,
        [],
    )
    [told] = table.sent(FixtureFinished)
    assert (told.goals, told.winner) == (shown["result"]["goals"], audit["winner"])
    assert refusal(ann.post, f"{path}/moves", {"type": "pass", "turn": 1}) == (409, "match_over")


def test_a_stream_resumes_with_nothing_missed(table):
    path, tv = table.open(), table.spectator()
    table.play_until(path, "reveal")
    with tv.stream(f"{path}/stream", last_event_id=1) as events:
        assert next(events).data["news"] == [
            item for item in tv.get(path, since=0)["news"] if item["seq"] > 1
        ]


def test_nobody_is_shown_another_hand_or_a_face_down_card(table):
    path, ann = table.open(), table.client("ann")
    table.play_until(path, "cards")
    make(ann, path, "card")
    you = ann.get(path)["you"]
    secrets = [f'"{card["id"]}"' for card in (you["chosen_card"], *you["action_cards"], *you["chaos_cards"])]
    assert len(secrets) == 14
    for other in (table.client("bob"), table.client("cat"), table.spectator(), table.stack.operator()):
        with other.stream(f"{path}/stream") as events:
            seen = json.dumps([next(events).data, other.get(path, since=0)])
        assert [secret for secret in (*secrets, '"seed"') if secret in seen] == []


def test_only_the_room_may_look_and_only_its_managers_move(table):
    path = table.open()
    move = move_of(table.client("ann"), path, "keeper")
    for route in (path, f"{path}/record", f"{path}/stream"):
        assert refusal(table.stack.client().get, route) == (401, "unauthenticated")
        assert refusal(table.client("eve").get, route) == (403, "not_a_member")
        assert refusal(table.spectator("ELSEWHERE").get, route) == (403, "not_a_member")
    assert refusal(table.client("eve").post, f"{path}/moves", move) == (403, "not_a_member")
    assert refusal(table.spectator().post, f"{path}/moves", move) == (403, "forbidden")
    assert refusal(table.client("cat").post, f"{path}/moves", move) == (409, "not_your_move")
    assert refusal(table.client("ann").post, "/v1/duels/NOSUCH/moves", move) == (404, "unknown_code")


def test_a_malformed_or_late_move_changes_nothing(table):
    path, ann = table.open(), table.client("ann")
    before, move = timeless(ann.get(path)), move_of(ann, path, "keeper")
    spent = {"type": "spent_elsewhere", "card": before["you"]["chaos_cards"][0]["id"]}
    for body in (
        {},
        [],
        spent,
        {"type": "keeper", "turn": 1},
        move | {"turn": "1"},
        {"type": "opt_in", "on": 1},
    ):
        assert refusal(ann.post, f"{path}/moves", body) == (422, "malformed")
    assert refusal(ann.post, f"{path}/moves", move | {"turn": 2}) == (409, "stale_move")
    assert refusal(ann.post, f"{path}/moves", move | {"footballer": "nobody"}) == (409, "bad_footballer")
    assert timeless(ann.get(path)) == before


def test_two_cards_at_once_both_count_and_one_sent_many_times_counts_once(table):
    path = table.open()
    table.play_until(path, "cards")
    seq = table.spectator().get(path)["seq"]
    sends = [(client, move_of(client, path, "card")) for client in map(table.client, ("ann", "bob"))] * 4
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda send: send[0].request("POST", f"{path}/moves", send[1]), sends))
    assert sorted(reply.status for reply in replies) == [200] * 2 + [409] * 6
    view = table.spectator().get(path)
    assert (view["seq"], view["stage"]) == (seq + 2, "reveal")


def test_a_retry_is_answered_again_and_its_rolled_back_move_is_forgotten(table):
    path, ann = table.open(), table.client("ann")
    move, key = {"type": "auto_pass", "on": True}, {"Idempotency-Key": table.room}
    assert [ann.request("POST", f"{path}/moves", move, key).json() for _ in range(2)] == [{"seq": 1}] * 2
    assert make(table.client("bob"), path, "keeper") == {"seq": 2}
    assert ann.get(path)["sides"][1]["keeper"]


def test_moves_in_many_matches_at_once_are_each_stored_once_with_their_own_reply(table):
    paths, ann = [table.open() for _ in range(6)], table.client("ann")
    for changes, path in enumerate(paths):
        for _ in range(changes + 1):
            make(ann, path, "auto_pass")
    sends = [(f"{path}/moves", move_of(ann, path, "keeper"), {"Idempotency-Key": path}) for path in paths] * 3
    with ThreadPoolExecutor(len(sends)) as pool:
        replies = list(pool.map(lambda send: ann.request("POST", *send).json(), sends))
    assert replies == [{"seq": seq} for seq in range(2, 8)] * 3
    assert [ann.get(path)["seq"] for path in paths] == list(range(2, 8))


def test_a_shared_commit_passes_over_a_locked_match_a_stale_move_and_a_taken_key(table):
    codes = [table.open().rpartition("/")[2] for _ in range(4)]
    query = "SELECT moved_at FROM duels WHERE code = %s"
    locked, stale, plain, retry = lines = [
        store.LogRow(code, 0, table.sql(query, code)[0].moved_at, 1, None, b"line", "notice", None)
        for code in codes
    ]
    stale.follows_seq = 1
    for line in (plain, retry):
        line.claim = (table.room.encode(), b"", 200, b"{}")
    url = table.stack.database_url("scoring")
    with (
        connect(url) as holder,
        holder.transaction(),
        connect(url) as db,
        db.transaction(force_rollback=True),
    ):
        store.lock_duel(holder, locked.code)
        assert store.APPEND_LINES.answer_all(db, lines) == [False, False, True, False]
        stored = db.execute("SELECT code, line FROM duel_log WHERE seq = 1 AND code = ANY(%s)", (codes,))
        assert stored.fetchall() == [(plain.code, b"line")]


def test_an_onlooker_opts_in_and_a_card_is_spent_in_every_match_at_once(table):
    first, second, cat = table.open("ann", "bob"), table.open("cat", "dan"), table.client("cat")
    card = cat.get(first)["you"]["chaos_cards"][0]
    assert card["kind"] == "home_advantage"
    play = {"type": "chaos", "turn": 1, "card": card["id"], "helps": "bob"}
    assert refusal(cat.post, f"{first}/moves", play) == (409, "not_opted_in")
    make(cat, first, "opt_in")
    plays = [(f"{first}/moves", play), (f"{second}/moves", play | {"helps": "cat"})]
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda each: cat.request("POST", *each).status, plays)) == [200, 409]
    views = [cat.get(first), cat.get(second)]
    assert all(
        card not in view["you"]["chaos_cards"] and len(view["you"]["chaos_cards"]) == 3 for view in views
    )
    left = [next(m["chaos_plays_left"] for m in view["managers"] if m["id"] == "cat") for view in views]
    assert sorted(left) == [2, 3]
    topped_up = cat.get(table.open("cat", "ann"))["you"]["chaos_cards"]
    assert (topped_up[:3], len(topped_up)) == (views[0]["you"]["chaos_cards"], 4)


def test_the_clock_plays_out_a_match_that_both_have_left(table):
    path = table.open(move_seconds=0.01, window_seconds=0.01)
    assert finished(table.spectator(), path)["result"]["winner"] in ("ann", "bob")
    log = table.spectator().get(f"{path}/record")["log"]
    assert {entry["by"] for entry in log} == {"clock"}
    assert "chaos" not in {entry["move"]["type"] for entry in log}


def test_no_change_of_preference_moves_a_deadline(table):
    path, ann = table.open(window_seconds=300), table.client("ann")
    table.play_until(path, "reveal")
    view = ann.get(path)
    left = datetime.fromisoformat(view["deadlines"]["ann"]) - datetime.fromisoformat(view["server_time"])
    assert 240 < left.total_seconds() <= 300
    make(ann, path, "auto_pass")
    assert list(ann.get(path)["deadlines"]) == ["bob"]
    make(ann, path, "auto_pass")
    assert ann.get(path)["deadlines"] == view["deadlines"]


def test_bots_play_parallel_matches_from_one_pile_and_lose_no_card(scoring):
    table = Table(scoring, *(f"bot{number}" for number in range(6)))
    fixtures = [table.fixture(*table.managers[seat : seat + 2]) for seat in (0, 2, 4, 1)]
    for fixture in fixtures:
        table.send(fixture)
    eventually(lambda: len(table.sent(FixtureFinished)) == 4, timeout=40)
    for fixture in fixtures:
        audit = audit_record(table.spectator().get(f"/v1/duels/{fixture.code}/record"))
        assert (audit["result_ok"], audit["hands_ok"], audit["refused"]) == (True, True, [])
    [row] = table.sql("SELECT chaos_pile FROM duel_tables WHERE room = %s", table.room)
    pile = msgspec.json.decode(row.chaos_pile, type=ChaosPile)
    assert pile.discards
    assert len(pile.deck) + len(pile.discards) + sum(map(len, pile.hands.values())) == 32


def test_messages_sent_again_change_nothing(table):
    fixture = table.fixture()
    for message in (fixture, table.dealt.table, table.drafted, fixture):
        table.send(message)
    table.open()
    eventually(lambda: len(table.sent(FixtureStarted)) == 2)
    assert table.sent(StarsDealt) == [table.dealt]
    assert table.sql("SELECT error FROM parked_messages WHERE retry_at IS NULL") == []


def test_a_match_that_cannot_be_read_stops_no_other_clock(table):
    broken = table.open().rpartition("/")[2]
    table.sql("INSERT INTO duel_log VALUES (%s, 1, 'nonsense')", broken)
    table.sql("UPDATE duels SET due_at = 1 WHERE code = %s", broken)
    assert finished(table.spectator(), table.open(move_seconds=0, window_seconds=0))
    assert table.sql("SELECT due_at FROM duels WHERE code = %s", broken)[0].due_at > time.time() - 60
    table.sql("DELETE FROM duels WHERE code = %s", broken)


def test_an_idle_room_is_forgotten_but_not_one_in_play(scoring):
    idle, recent, playing = (Table(scoring, *names) for names in (["bot1", "bot2"], ["bot1", "bot2"], "ab"))
    paths = {table: table.open() for table in (idle, recent, playing)}
    for table in (idle, recent):
        finished(table.spectator(), paths[table])
    idle.sql("UPDATE duel_tables SET used_at = '2000-01-01' WHERE room IN (%s, %s)", idle.room, playing.room)
    database = Database(scoring.database_url("scoring"), "scoring", 2)
    RETENTION.run(SimpleNamespace(database=database, settings=SimpleNamespace(retention_days=90)))
    database.close()
    assert [table.spectator().request("GET", path).status for table, path in paths.items()] == [404, 200, 200]


def test_a_match_and_its_clock_survive_every_process_being_killed(table):
    path, ann = table.open(), table.client("ann")
    table.play_until(path, "cards")
    make(ann, path, "card")
    before = timeless(ann.get(path))
    by_clock = table.open("cat", "dan", move_seconds=0.05, window_seconds=0.05)
    for name in table.stack.children():
        if name.startswith("scoring-"):
            table.stack.kill(name)
    table.stack.wait_ready()
    assert timeless(ann.get(path)) == before
    make(table.client("bob"), path, "card")
    assert ann.get(path)["duel"]["attack"]["card"] == before["you"]["chosen_card"]
    finished(ann, by_clock)
    assert audit_record(ann.get(f"{by_clock}/record"))["result_ok"]


def test_the_operators_deck_is_dealt_beside_ours(table):
    view = table.client("ann").get(table.open())
    assert [card["kind"] for card in view["you"]["chaos_cards"]] == ["home_advantage"] * 4
    assert {card["name"] for card in view["you"]["action_cards"]} <= {card.name for card in DECKS.actions}


def test_the_rules_are_open_to_all(scoring):
    rules = scoring.client().get("/v1/rules/totally-football")
    assert rules["chaos_cards"]["varcical"]["moments"] == ["reaction"]
    assert rules["zones"]["build_up"]["actions"]["shot"]["penalty"] == -2
