"""The compact stream, from a worker's fold to a phone's."""

from itertools import groupby
from random import Random

import pytest

from rtff_feed_ingest.providers import convert
from rtff_scoring.engine.rtff import Lock, Match, bot_move
from rtff_shared.match_log import Action, Clock
from rtff_shared.streams import delivery, frames
from rtff_shared.streams.source import KEEP_ALIVE_SECONDS
from tests.scoring.engine.rtff.live import RESERVE_SEED, THE_SHEET, LiveGame
from tests.scoring.games.rtff.relayed import RelayedGame, as_json
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, RECORDING, goal

BUDGET = 150_000
HALF_TIME_SECONDS = 15 * 60


def lasting(view):
    return {name: value for name, value in as_json(view).items() if name not in ("news", "server_time")}


def assert_level(game, phone):
    read = game.read(phone.caller.id, since=0)
    assert lasting(phone.game.view) == lasting(read)
    assert phone.game.news == as_json(read["news"])


def test_the_folded_stream_equals_a_read_whenever_it_is_written_to_and_after_every_wait(monkeypatch):
    catch_ups = gathered = 0
    for number in range(10):
        live, dice = LiveGame(number, corrections=number % 2), Random(number)
        game = RelayedGame(monkeypatch, THE_SHEET, live.managers, live.seed, RESERVE_SEED)
        commands = [each for each, refusal in zip(live.commands, live.refusals, strict=True) if not refusal]
        events = list(live.match.events)
        for viewer in (*live.managers[:2], "onlooker"):
            game.connect(viewer)
        game.announce()
        while events or commands:
            for _ in range(dice.choice((1, 1, 1, 3))):
                if commands and commands[0].after <= game.match.state.position:
                    game.store(commands.pop(0))
                elif events:
                    game.store(events.pop(0))
                # Between a commit and its update, so that the phone is ahead of the worker.
                if dice.random() < 0.05:
                    phone = dice.choice(game.phones)
                    game.connect(phone.caller.id, earlier=phone)
                    game.announce(compact_only=dice.random() < 0.7)
            written = [len(each.frames) for each in game.phones]
            seq = game.state.seq
            if dice.random() < 0.05:
                game.relay(is_lost=True)
            elif dice.random() < 0.3:
                game.relay(hands=False)
            game.relay()
            if is_waited := dice.random() < 0.3:
                game.wait(delivery.GATHER_SECONDS)
            for phone, before in zip(game.phones, written, strict=True):
                if is_waited or len(phone.frames) > before:
                    assert_level(game, phone)
                gathered += phone.game.view["seq"] < seq
        catch_ups += game.catch_ups
    assert min(catch_ups, gathered) > 30


def test_a_push_is_written_at_once_only_if_it_changes_the_game_or_is_a_big_moment(monkeypatch):
    game = RelayedGame(monkeypatch, RECORDING.match, ["ann", "ben"], "seed")
    game.store(
        Lock(after=0, at=0, squads={"ann": tuple(OUTFIELD[:2]), "ben": tuple(OUTFIELD[2:4])}), KICK_OFF
    )
    ann, onlooker = game.connect("ann"), game.connect("onlooker")
    game.announce()
    game.relay()

    def written_after(*events, seconds=0):
        onlooker.frames.clear()
        game.store(*events)
        game.relay()
        game.wait(seconds)
        return onlooker.frames

    assert not written_after(Action("a", 1, OUTFIELD[9], "pass"), Clock("b", 2), seconds=6)
    assert len(written_after(seconds=1)) == 1
    assert_level(game, onlooker)
    assert len(written_after(goal(3, OUTFIELD[9]))) == 1
    [frame] = written_after(Action("c", 4, OUTFIELD[2], "pass"))
    assert frame is ann.frames[-1]
    assert len(frame) < 100
    assert len(written_after(Clock("d", 64))) == 1
    assert not written_after(seconds=60)
    assert_level(game, ann)


def bytes_a_phone(monkeypatch, recording):
    """Bots play five seats. The sixth never plays a card, so it has the most legal moves to follow."""
    dice, whole = Random(1), Match(recording.match, recording.log)
    managers = [dice.randbytes(8).hex() for _ in range(6)]
    # The twelve who do most, which no draft can outdo.
    starters = [each.id for each in recording.match.footballers if each.starter]
    picks = sorted(starters, key=lambda each: -len(whole.by_footballer[each].actions))[:12]
    game = RelayedGame(monkeypatch, recording.match, managers, dice.randbytes(32).hex())
    game.store(Lock(after=0, at=0, squads={each: tuple(picks[n::6]) for n, each in enumerate(managers)}))
    phones = [game.connect(each) for each in managers]
    game.announce()
    second = 0
    for at, events in groupby(recording.log, lambda event: event.at):
        while second < at:
            second += 1
            game.wait(1)
            if second % 60 < 5 and (move := bot_move(game.state, managers[second % 60])):
                game.store(move)
                game.relay()
        game.store(*events)
        game.relay()
    for phone in phones:
        assert_level(game, phone)
    assert game.state.status == "finished"
    assert game.state.accepted > 20
    comments = [frames.COMPACT_KEEP_ALIVE] * ((second + HALF_TIME_SECONDS) // KEEP_ALIVE_SECONDS)
    return [
        sum(len(b"%x\r\n%b\r\n" % (len(each), each)) for each in phone.frames + comments) for phone in phones
    ]


@pytest.mark.parametrize("name", ["2058017", "2058005"], ids=["the 2018 final", "with extra time"])
def test_a_whole_real_match_is_within_the_budget(monkeypatch, matches, name):
    sent = bytes_a_phone(monkeypatch, convert([matches / "wyscout" / name], name))
    print(sent)
    assert max(sent) <= BUDGET
