"""A round's tables in scoring, with the test choosing the order of the messages."""

import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import msgspec
import pytest

from rtff_scoring.games.rtff import archive, reading, rounds
from rtff_shared.match_log import Action, FullTime, PeriodStarted
from rtff_shared.messages.games import DraftLocked, GameFinished, GameOpened, InRound, Manager, TableTotals
from rtff_shared.messages.matches import MatchAdvanced
from rtff_shared.tokens import OPERATOR
from tests.support.lone_service import LoneService, scheduled_match

KICK_OFF = PeriodStarted(id="start", at=0, period=1)
GOAL = Action(id="goal", at=5, footballer="h9", action="goal")
PASS = Action(id="pass", at=9, footballer="h9", action="pass")


class Ground:
    def __init__(self, scoring):
        match = scheduled_match()
        self.scoring, self.id, self._batches = scoring, match.sheet.id, 0
        scoring.deliver(match)

    def open(self, name, **timing):
        code, in_round = name + self.id, InRound(self.id, 2, True, **timing)
        managers = (Manager("ann", "Ann"),)
        self.scoring.deliver(GameOpened(code, code, self.id, managers, ("ann",), "", 60, round=in_round))
        return code

    def lock(self, code):
        self.scoring.deliver(DraftLocked(code, self.id, {"ann": ("h9", "h8")}, time.time()))

    def play(self, *events):
        self._batches += 1
        self.scoring.deliver(MatchAdvanced(self.id, self._batches, events, time.time(), time.time()))

    def total(self, code):
        view = self.scoring.do(reading.read_game, code, OPERATOR, None)
        return msgspec.to_builtins(view["standings"])[0]["total"]

    def results(self):
        while self.scoring.run_timer(archive.ARCHIVE_TIMER) is not None:
            pass
        sent = self.scoring.sent(GameFinished)
        return {each.code: each.results[0].total for each in sent if self.id in each.code}


@pytest.fixture
def ground(quiet_database):
    with closing(LoneService(quiet_database, "scoring")) as scoring:
        yield Ground(scoring)


def test_a_table_whose_lock_comes_late_loses_nothing_even_after_full_time(ground):
    quick, slow, slowest = (ground.open(name) for name in ("quick", "slow", "slowest"))
    ground.lock(quick)
    ground.play(KICK_OFF, GOAL)
    assert ground.total(slow) == 0
    ground.lock(slow)
    assert ground.total(slow) == ground.total(quick) > 0

    ground.play(FullTime(id="end", at=60))
    assert ground.results().keys() == {quick, slow}
    ground.lock(slowest)
    assert ground.results() == dict.fromkeys((quick, slow, slowest), ground.total(quick))


def test_the_tables_of_a_late_round_all_score_from_the_opening_of_its_first(ground):
    ground.play(KICK_OFF, GOAL)
    first = ground.open("first", after_kick_off=True)
    ground.play(PASS)
    second = ground.open("second", after_kick_off=True)
    for code in (first, second):
        ground.lock(code)
        lines = ground.scoring.do(reading.read_ledger, code, OPERATOR)
        assert [line.action for line in lines] == ["pass"]


def test_totals_are_told_when_they_may_have_changed_and_again_after_a_while(ground):
    code, report, signals = ground.open("table"), rounds.TotalsReporter(), []
    broker = SimpleNamespace(signal=lambda _, body: signals.append(body))

    def told():
        signals.clear()
        report(replace(ground.scoring.runtime, broker=broker))
        heard = [each for body in signals for each in msgspec.json.decode(body, type=list[TableTotals])]
        return [each.totals for each in heard if each.code == code]

    ground.lock(code)
    ground.play(KICK_OFF, GOAL)
    assert (told(), told()) == ([{"ann": ground.total(code)}], [])
    ground.scoring.sql("UPDATE round_tables SET reported_at = reported_at - interval '1 minute'")
    assert told() == [{"ann": ground.total(code)}]
