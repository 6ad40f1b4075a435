"""A game's stream comes to show just what a read does, whatever happens to the processes between."""

import re
from random import Random

import msgspec

from rtff_cli.compact_stream import CompactGame
from rtff_cli.front_door.readiness import get
from rtff_shared.match_log import Footballer, Substitution
from rtff_shared.messages.matches import MatchUpdated
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, RECORDING, goal, play_something
from tests.support.waiting import eventually


def test_every_screen_keeps_level_with_reads_through_a_whole_match(scoring, watch):
    match, dice = scoring.match(), Random(1)
    game = match.game(ann_holds="time_warp")
    readers = (game.ann, game.ben, game.spectator)
    screens = [watch(each, game) for each in readers]
    log = list(RECORDING.log)
    while log:
        size = dice.choice((1, 1, 2, 5, 40))
        match.push(*log[:size])
        del log[:size]
        if dice.random() < 0.2:
            play_something(dice.choice(readers[:2]), game, dice)
        for reader, screen in zip(readers, screens, strict=True):
            screen.follow_to(reader.get(game.path))
    everything = game.ann.get(game.path, since=0)["news"]
    assert sum(each["kind"] == "card_played" for each in everything) > 6
    assert [screen.news for screen in screens] == [everything] * 3


def test_a_resumed_stream_is_sent_what_it_missed(scoring, watch):
    match = scoring.match()
    game = match.game()
    match.push(*RECORDING.log[:100])
    since = game.ann.get(game.path)["seq"]
    match.push(*RECORDING.log[100:400])
    missed = [line for line in game.ledger() if line["seq"] > since]
    assert len(missed) > 20
    assert watch(game.ann, game, since).news == missed


def test_a_name_added_to_the_sheet_reaches_an_open_stream(scoring, watch):
    match = scoring.match()
    game = match.game()
    match.push(KICK_OFF)
    screen = watch(game.ann, game)
    late = Footballer("late", "Late Addition", "FW", starter=False, rating=5)
    home = msgspec.structs.replace(match.sheet.home, footballers=(*match.sheet.home.footballers, late))
    scoring.tell(MatchUpdated(msgspec.structs.replace(match.sheet, home=home), 2, "live"))
    match.push(Substitution("sub", 5, OUTFIELD[0], "late"), goal(9, "late"))
    screen.follow_to(game.ann.get(game.path))
    assert screen.view["standings"][0]["squad"] == ["late", OUTFIELD[1]]
    assert screen.news[-1]["footballer"] == "late"


def test_workers_come_and_go_and_no_screen_misses_a_line(scoring, watch):
    stack, match = scoring.stack, scoring.match()
    games = [match.game() for _ in range(8)]
    screens = [watch(game.ann, game) for game in games]
    batches = (RECORDING.log[start : start + 30] for start in range(0, 900, 30))

    def shards_by_worker():
        rows = scoring.db.execute(
            "SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid"
            " WHERE datname = current_database() AND locktype = 'advisory' AND classid = 2 GROUP BY pid"
        )
        return sorted(row[0] for row in rows)

    def play_on(shares):
        match.push(*next(batches))
        eventually(lambda: shards_by_worker() == shares)
        match.push(*next(batches))
        for game, screen in zip(games, screens, strict=True):
            screen.follow_to(game.ann.get(game.path))

    stack.scale({"scoring-worker": 3})
    play_on([21, 21, 22])
    stack.kill("scoring-worker.1", restart=False)
    play_on([32, 32])
    stack.revive("scoring-worker.1")
    stack.scale({"scoring-worker": 1})
    play_on([64])
    for game, screen in zip(games, screens, strict=True):
        assert screen.news == game.ann.get(game.path, since=0)["news"]


def test_a_compact_stream_resumes_and_outlives_a_new_sheet_and_a_reader_of_the_other_format(scoring, watch):
    match, dice, phone = scoring.match(), Random(2), CompactGame()
    game = match.game(ann_holds="time_warp")

    def follow_to_a_read(events):
        read = game.ann.get(game.path, since=0)
        del read["server_time"]
        while {**phone.view, "server_time": None, "news": phone.news} != {**read, "server_time": None}:
            phone.take(next(events))

    def play_on(start, end, events):
        for batch in range(start, end, 20):
            match.push(*RECORDING.log[batch : batch + 20])
            play_something(game.ann, game, dice)
        # A big moment, so that nothing is left to be gathered.
        match.push(goal(RECORDING.log[end].at, OUTFIELD[9]))
        follow_to_a_read(events)

    path = f"{game.path}/stream?format=compact"
    with game.ann.stream(path, 0) as events:
        play_on(0, 100, events)
        other = watch(game.ben, game)
        play_on(100, 200, events)
        other.follow_to(game.ben.get(game.path))
    match.push(*RECORDING.log[200:300])
    with game.ann.stream(path, phone.view["seq"]) as events:
        follow_to_a_read(events)
        late = Footballer("late", "Late Addition", "FW", starter=False, rating=5)
        home = msgspec.structs.replace(match.sheet.home, footballers=(*match.sheet.home.footballers, late))
        scoring.tell(MatchUpdated(msgspec.structs.replace(match.sheet, home=home), 2, "live"))
        play_on(300, 400, events)
    assert game.ann.request("GET", f"{game.path}/stream?format=tiny").json()["code"] == "malformed"


def test_a_view_is_compressed_and_keeps_its_etag(scoring):
    game = scoring.match().game()
    plain = game.ann.request("GET", game.path)
    packed = game.ann.request("GET", game.path, headers={"Accept-Encoding": "gzip"})
    assert (packed.headers["Content-Encoding"], packed.json()["sheet"]) == ("gzip", plain.json()["sheet"])
    assert int(packed.headers["Content-Length"]) < len(plain.data) / 3
    again = {"Accept-Encoding": "gzip", "If-None-Match": packed.headers["ETag"]}
    unchanged = game.ann.request("GET", game.path, headers=again)
    assert (unchanged.status, unchanged.headers["ETag"]) == (304, plain.headers["ETag"])
    assert all("Accept-Encoding" in each.headers["Vary"] for each in (plain, packed, unchanged))


def test_the_phones_of_a_game_are_led_to_one_streams_process(scoring, watch):
    stack, match = scoring.stack, scoring.match()
    stack.scale({"scoring-streams": 2})

    def open_streams():
        pages = (get(stack.address(f"scoring-streams.{n}"), "/metrics")[1] for n in (1, 2))
        return [float(re.search(rb'rtff_streams_open{topic="game"} (.*)', page)[1]) for page in pages]

    eventually(lambda: open_streams() == [0, 0])
    # nginx takes a moment to reload.
    while not all(open_streams()):
        game = match.game(locked=False)
        for reader in (game.ann, game.ben, game.spectator):
            watch(reader, game)
    for _ in range(4):
        before, game = open_streams(), match.game(locked=False)
        for reader in (game.ann, game.ben, game.spectator):
            watch(reader, game)
        assert sorted(now - was for now, was in zip(open_streams(), before, strict=True)) == [0, 3]
    stack.scale({"scoring-streams": 1})
