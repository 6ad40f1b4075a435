"""A game's stream comes to show just what a read does, whatever happens to the processes between."""

from random import Random

import msgspec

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
