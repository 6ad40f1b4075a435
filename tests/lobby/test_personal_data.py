"""A guest does everything, exports it and deletes themselves."""

import json
import zlib
from contextlib import suppress
from types import SimpleNamespace

import pytest
from psycopg import sql

from rtff_cli.backup.manifest import tables_of
from rtff_scoring.engine.totally_football.audit import audit_record
from rtff_shared.database import connect
from rtff_shared.personal_data import former_name
from tests.api.tour import PATIENT_DUELS
from tests.feed_ingest.own_matches.rooms import OwnRoom, goal
from tests.support.people import Match, finish_draft, guest, read_until, refusal
from tests.support.rounds import add_round, once
from tests.support.waiting import eventually

NAME, OLD_NAME, CHAT = "Qzrwix", "Jvxkop", "Wmbfuq"
ME = "/v1/guests/me"


def rows_holding(stack, *words):
    """The tables of any schema that have one of the words, in any case, packed or not."""
    found = set()
    with connect(stack.database_url()) as db:
        for table in tables_of(db):
            for row in db.execute(sql.SQL("SELECT * FROM {}").format(table.identifier)):
                for value in row:
                    with suppress(zlib.error, TypeError):
                        value = zlib.decompress(value)
                    if any(word.lower() in str(value).lower() for word in words):
                        found.add(table.member)
    return found


def room_of(host, other, drafted_at=None, **options):
    code = host.post("/v1/lobbies", options)["code"]
    other.request("POST", f"/v1/lobbies/{code}/members", None, {"Idempotency-Key": f"join {code}"})
    if drafted_at:
        host.post(f"/v1/lobbies/{code}/start")
        finish_draft([host, other], f"/v1/{drafted_at}/{code}")
    return code


def move(people, code):
    """True once the match is over."""
    for person in people:
        view = person.get(f"/v1/duels/{code}")
        if person.id in view["waiting"]:
            person.request("POST", f"/v1/duels/{code}/moves", view["legal"][0]["move"])
    return view["status"] == "finished"


def win_a_season(operator, leaver, bo):
    """The paths of the round that was won, of one that is still open, and of the club's other pages."""
    code = leaver.post("/v1/clubs", {"name": "The Bell"})["code"]
    path, match = f"/v1/clubs/{code}", Match(operator)
    bo.post(f"{path}/members")
    said = leaver.post(f"{path}/messages", {"text": CHAT})
    bo.post(f"{path}/messages/{said['seq']}/reports")
    won, to_come = (add_round(leaver, code, match_id=each.id) for each in (match, Match(operator)))
    for round in (won, to_come):
        leaver.post(f"{round}/entries", {"wishes": ["h9"], "autopick": True})
        bo.post(f"{round}/entries", {"wishes": ["a9"], "autopick": True})
    leaver.post(f"{won}/start")
    (table,) = once("playing", bo, won)["tables"]
    eventually(lambda: bo.get(f"/v1/games/{table['code']}")["seed_hash"])
    match.play(("h9", "goal"))
    once("finished", bo, won)
    leaver.post(f"{path}/seasons", {})
    return [won, to_come, f"{path}/news", f"{path}/seasons"]


def play_everything(stack):
    api, operator = stack.client(), stack.operator()
    own = OwnRoom(api)
    leaver, bo = own.ann, own.bo
    for name in (OLD_NAME, NAME):
        leaver.patch(ME, {"name": name})
        leaver.patch(f"{own.lobby}/members/me", {"name": name})
    own.kick_off().enter(leaver, *goal("h9", tap="mine"))
    own.enter(bo, *goal(own.duties(bo)[-1], tap="his"))
    leaver.delete(f"{own.path}/taps/his")
    leaver.post(f"{own.lobby}/messages", {"text": CHAT})
    bo.post(f"{own.lobby}/messages", {"text": "Good goal"})
    leaver.post(f"{ME}/recovery-code")

    match = Match(operator)
    left, waiting = room_of(bo, leaver, match_id=match.id), room_of(leaver, bo, match_id=match.id)
    leaver.delete(f"/v1/lobbies/{left}/members/me")
    game = room_of(leaver, bo, "drafts", match_id=match.id)
    match.play((bo.get(f"/v1/drafts/{game}")["picks"][0]["footballer"], "goal"))
    duel, live_duel = (room_of(leaver, bo, "star-drafts", **PATIENT_DUELS) for _ in range(2))
    for _ in range(3):
        move([leaver, bo], live_duel)
    eventually(lambda: move([leaver, bo], duel), timeout=200, interval=0)
    eventually(lambda: {bo.get(f"/v1/lobbies/{each}")["status"] for each in (game, duel)} == {"finished"})
    paths = [
        *(f"/v1/lobbies/{each}" for each in (own.code, left, waiting, game, duel, live_duel)),
        *(f"/v1/{kind}/{each}" for kind in ("drafts", "games") for each in (own.code, game)),
        *(f"/v1/{kind}/{each}" for kind in ("star-drafts", "duels") for each in (duel, live_duel)),
        own.path,
    ]
    records = [f"/v1/games/{game}/record", f"/v1/duels/{duel}/record"]
    club_paths = win_a_season(operator, leaver, bo)
    return SimpleNamespace(
        round=club_paths[0],
        leaver=leaver,
        bo=bo,
        own=own,
        game=game,
        waiting=waiting,
        live_duel=live_duel,
        records=records,
        paths=[*(f"{each}?since=0" for each in paths), *records, *club_paths],
    )


@pytest.fixture(scope="module")
def story(stack):
    story = play_everything(stack)
    story.export = story.leaver.get(f"{ME}/export")
    story.before = {path: story.bo.get(path) for path in story.paths}
    story.held_in = rows_holding(stack, NAME)
    with (
        story.bo.stream(f"{story.own.game}/stream") as events,
        story.bo.stream(f"{story.round}/stream") as board,
    ):
        next(events)
        next(board)
        story.leaver.delete(ME)
        story.streamed = read_until(events, lambda data: "managers" in data)[-1]
        story.board = read_until(board, lambda data: "entries" in data)[-1]
    with connect(stack.database_url()) as db:
        awaited = "SELECT FROM lobby.awaited_acks WHERE key = %s"
        eventually(lambda: not db.execute(awaited, (f"deleted/{story.leaver.id}",)).rowcount)
    return story


def test_an_export_has_what_each_service_holds_and_nobody_elses_words(story):
    export = story.export
    assert (export["id"], export["name"]) == (story.leaver.id, NAME)
    rooms = export["lobby"]["rooms"]
    assert (len(rooms["seats"]), len(rooms["results"])) == (6, 3)
    assert [each["text"] for each in rooms["chat_and_news"] if each["kind"] == "chat"] == [CHAT]
    assert CHAT in [each["text"] for each in export["lobby"]["clubs"]["chat_and_news"]]
    assert [(each["wishes"], each["place"]) for each in export["lobby"]["rounds"]] == [
        (["h9"], 1),
        (["h9"], None),
    ]
    assert "Good goal" not in json.dumps(export)
    assert [pick["footballer"] for pick in export["draft"]["drafts"][0]["picks"]] == ["h9", "h10"]
    games = {each["code"]: each for each in export["scoring"]["games"]}
    finished = games[story.game]
    assert (len(games), games[story.own.code]["result"]) == (3, None)
    assert sum(line["points"] for line in finished["ledger"]) == finished["result"]["total"]
    movers = [{step["entry"]["manager"] for step in each["moves"]} for each in export["scoring"]["duels"]]
    assert movers == [{story.leaver.id}] * 2
    own = export["feed"]["own_matches"]
    assert [each["id"] for each in own["made"]] == [story.own.id]
    assert [each["undone_by_you"] for each in own["taps"] if not each["made_by_you"]] == [True]
    assert {each["name"] for each in own["saved_teams"]} == {"Harbour", "Alder"}


def test_no_row_of_any_schema_holds_the_name_or_the_chat(stack, story):
    for table in ("archived_games", "archived_duels", "own_match_taps", "idempotent_replies", "outbox"):
        assert any(table in each for each in story.held_in), "the search would have found nothing anyway"
    assert rows_holding(stack, NAME, OLD_NAME, CHAT) == set()


def test_no_reply_holds_them_though_every_process_had_them_in_memory(story):
    for path in story.paths:
        assert NAME in json.dumps(story.before[path]), path
        reply = json.dumps(story.bo.get(path))
        assert [word for word in (NAME, OLD_NAME, CHAT) if word in reply] == [], path
    assert story.streamed["managers"][0]["name"] == former_name(story.leaver.id)
    assert story.board["entries"][0]["name"] == former_name(story.leaver.id)
    assert refusal(story.leaver.get, ME)[0] == 401


def test_the_others_keep_their_results_their_chat_and_their_games(story):
    bo, former = story.bo, former_name(story.leaver.id)
    for path in (*story.records, f"/v1/games/{story.game}?since=0"):
        before, after = ({**each, "server_time": ""} for each in (story.before[path], bo.get(path)))
        assert json.dumps(after) == json.dumps(before).replace(NAME, former)
    assert bo.get(story.round)["board"] == story.before[story.round]["board"]
    assert audit_record(bo.get(story.records[1]))["result_ok"]
    assert [each["text"] for each in bo.get(story.own.lobby)["news"] if each["kind"] == "chat"] == [
        "Good goal"
    ]
    assert bo.get(f"/v1/lobbies/{story.waiting}")["host"] == bo.id

    story.own.enter(bo, {"type": "full_time"})
    standings = eventually(
        lambda: (game := bo.get(story.own.game))["status"] == "finished" and game["standings"]
    )
    totals = {each["manager"]: each["total"] for each in standings}
    assert story.own.audited_totals() == [totals[person.id] for person in story.own.people]
    assert totals[story.leaver.id] > 0


def test_a_name_that_a_late_message_brings_back_is_forgotten_again(stack, api, operator):
    ann, bo = guest(api, "Ann"), guest(api, "Bo")
    code = room_of(ann, bo, "drafts", match_id=Match(operator).id)
    ann.delete(ME)
    with connect(stack.database_url("draft")) as db:
        eventually(lambda: db.execute("SELECT FROM deleted_guests WHERE guest = %s", (ann.id,)).rowcount)
        db.execute(
            """UPDATE drafts SET managers = jsonb_set(managers, '{0,name}', '"Ann"') WHERE code = %s""",
            (code,),
        )
        db.execute("UPDATE deleted_guests SET due_at = now()")
        db.execute("NOTIFY draft_wake, 'forget_again'")
    eventually(lambda: bo.get(f"/v1/drafts/{code}")["managers"][0]["name"] == former_name(ann.id))
