"""The draft's timer and messages, with the test choosing when each comes."""

from functools import partial

import pytest
from msgspec.structs import replace

from rtff_draft import store, turns
from rtff_draft.model import Queue
from rtff_draft.pools import Boards, Deal, LineUps
from rtff_draft.view import render_draft
from rtff_shared.inbox import NotYet
from rtff_shared.messages.games import DraftLocked, GameOpened, HostChanged, Manager
from rtff_shared.messages.tables import DealtCard, StarBoard
from rtff_shared.problems import Problem
from rtff_shared.tokens import OPERATOR
from tests.support.lone_service import RTFF, TOTALLY_FOOTBALL, scheduled_match
from tests.support.people import race

MATCH = scheduled_match()


def opened(code="CODE", managers="abc"):
    people = tuple(Manager(each, each.upper()) for each in managers)
    return GameOpened(code, code, MATCH.sheet.id, people, tuple(managers), managers[0], pick_seconds=60)


def seen(service, code="CODE"):
    return service.do(render_draft, code, OPERATOR)


def run_out_of_time(service):
    service.sql("UPDATE drafts SET due_at = now() WHERE due_at IS NOT NULL")


def test_two_timers_racing_a_pick_make_it_once(draft_service):
    draft_service.deliver(MATCH, opened(managers="abcdefghijk"))
    timer = partial(draft_service.run_timer, turns.CLOCK_TIMER)
    for pick in range(1, 23):
        run_out_of_time(draft_service)
        race(timer, timer)
        assert len(seen(draft_service)["picks"]) == pick
    (locked,) = draft_service.sent(DraftLocked)
    assert len({footballer for squad in locked.squads.values() for footballer in squad}) == 22


def test_a_tap_racing_the_timer_is_one_pick(draft_service):
    draft_service.deliver(MATCH, opened(managers="abcdefghijk"))

    def tap(db, before):
        draft, footballer = store.lock(db, "CODE"), before["available"][-1].id
        try:
            draft.check_pick(before["on_clock"], before["pick"], footballer)
        except Problem as refused:
            return refused.kind.code
        turns.pick(db, draft, footballer, "manager")
        return "picked"

    for pick in range(1, 23):
        run_out_of_time(draft_service)
        tapped, _ = race(
            partial(draft_service.do, tap, seen(draft_service)),
            partial(draft_service.run_timer, turns.CLOCK_TIMER),
        )
        last = seen(draft_service)["picks"][-1]
        assert (last.pick, tapped, last.by) in [
            (pick, "picked", "manager"),
            (pick, "pick_already_made", "clock"),
        ]


def test_the_clock_takes_the_footballer_who_was_selected(draft_service):
    draft_service.deliver(MATCH, opened())
    before = seen(draft_service)
    worst = before["available"][-1].id
    draft_service.do(store.save_queue, "CODE", before["on_clock"], Queue(selected=worst))
    run_out_of_time(draft_service)
    draft_service.run_timer(turns.CLOCK_TIMER)
    assert [(each.footballer, each.by) for each in seen(draft_service)["picks"]] == [(worst, "clock")]


def test_after_an_outage_only_the_pick_on_the_clock_is_lost(draft_service):
    draft_service.deliver(MATCH, opened())
    draft_service.sql(
        "UPDATE drafts SET deadline = now() - interval '1 hour', due_at = now() - interval '1 hour'"
    )
    assert draft_service.run_timer(turns.CLOCK_TIMER) == 0
    assert draft_service.run_timer(turns.CLOCK_TIMER) > 30
    assert seen(draft_service)["pick"] == 2


def test_a_forgotten_pause_ends_itself_and_costs_no_pick(draft_service):
    draft_service.deliver(MATCH, opened())
    draft_service.do(lambda db: turns.pause(db, store.lock(db, "CODE")))
    assert draft_service.run_timer(turns.CLOCK_TIMER) > 500
    run_out_of_time(draft_service)
    draft_service.run_timer(turns.CLOCK_TIMER)
    draft = seen(draft_service)
    assert (draft["paused"], draft["pick"], draft["news"][-1]["kind"]) == (None, 1, "resumed")


def test_the_order_is_drawn_afresh_for_each_draft(draft_service):
    codes = [f"CODE{number}" for number in range(5)]
    draft_service.deliver(MATCH, *(opened(code, "abcdefghijk") for code in codes))
    assert len({tuple(seen(draft_service, code)["order"]) for code in codes}) == len(codes)


def test_messages_that_are_early_late_or_repeated_leave_the_latest_standing(draft_service):
    with pytest.raises(NotYet):
        draft_service.deliver(opened())
    live = replace(MATCH, version=2, status="live", sent_off=("h1",))
    draft_service.deliver(HostChanged("CODE", "c", 9), HostChanged("CODE", "b", 8), live, MATCH, opened())
    before = seen(draft_service)
    assert (before["host"], before["match"]["status"], before["available"][-1].id) == ("c", "live", "h1")
    draft_service.deliver(opened(), live)
    assert seen(draft_service) == before


def test_a_draft_that_opens_after_full_time_is_cancelled(draft_service):
    draft_service.deliver(replace(MATCH, status="finished"), opened())
    assert seen(draft_service)["status"] == "cancelled"
    assert draft_service.run_timer(turns.CLOCK_TIMER) is None


def test_old_drafts_are_forgotten_but_not_a_match_still_to_come(draft_service):
    over = replace(scheduled_match(), status="finished")
    draft_service.deliver(MATCH, over, opened("OLD"), opened("NEW"))
    draft_service.sql("UPDATE drafts SET created_at = now() - interval '91 days' WHERE code = 'OLD'")
    for table in ("hosts", "matches"):
        draft_service.sql(f"UPDATE {table} SET updated_at = now() - interval '91 days'")
    draft_service.run_timer("retention", retention_days=0)
    assert seen(draft_service, "OLD")["status"] == "open"

    draft_service.run_timer("retention")

    assert draft_service.sql("SELECT code FROM drafts UNION ALL SELECT room FROM hosts") == [("NEW",)] * 2
    assert draft_service.sql("SELECT id FROM matches") == [(MATCH.sheet.id,)]


def test_equal_ratings_go_to_the_lowest_id_and_a_sent_off_substitute_goes_last():
    home = replace(
        MATCH.sheet.home, footballers=[replace(each, rating=9) for each in MATCH.sheet.home.footballers]
    )
    away = replace(
        MATCH.sheet.away, footballers=[replace(each, rating=9) for each in MATCH.sheet.away.footballers]
    )
    sheet = replace(MATCH.sheet, home=home, away=away)
    line_ups = LineUps(
        replace(MATCH, sheet=sheet, substitutions=(("a1", "a12"),), sent_off=("a12",)), RTFF.preferences
    )
    ranked = [each.id for each in line_ups.best_first(taken=["a10"])]
    assert (ranked[:2], ranked[-1]) == (["a11", "a2"], "a1")


def test_a_second_star_keeper_is_a_last_resort():
    cards = DealtCard("k1", 9, True, {}), DealtCard("k2", 8, True, {}), DealtCard("s", 1, False, {})
    deal = Boards(Deal({}, (StarBoard(cards, ("a", "b", "a")),)), TOTALLY_FOOTBALL.preferences)
    assert deal.best_first(taken=["k1"], held=[])[0].id == "k2"
    assert deal.best_first(taken=["k1"], held=["k1"])[0].id == "s"
