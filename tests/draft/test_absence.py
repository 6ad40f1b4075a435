"""The clock of a manager who has left, or has missed a pick."""

from datetime import UTC, datetime

from msgspec.structs import replace

from rtff_draft import store, turns
from rtff_draft.model import Queue
from rtff_draft.view import draft_source, render_draft
from rtff_shared.messages.presence import DraftPauseChanged, ManagersLeft
from rtff_shared.tokens import Caller
from tests.draft.test_draft_clock import MATCH, opened, run_out_of_time, seen


def clock(service):
    """What the view and the timer both make of it: `short`, `full`, or else the two figures."""
    shown = (datetime.fromisoformat(seen(service)["deadline"]) - datetime.now(UTC)).total_seconds()
    due = service.do(store.seconds_until_due)
    if max(shown, due) <= turns.AWAY_SECONDS + 0.01:
        return "short"
    return "full" if min(shown, due) > 30 else (shown, due)


def miss(service):
    run_out_of_time(service)
    service.run_timer(turns.CLOCK_TIMER)


def test_a_missed_pick_makes_the_next_clock_short_until_the_manager_looks_again(draft_service):
    draft_service.deliver(MATCH, opened(managers="ab"))
    first, second = seen(draft_service)["order"][:2]
    miss(draft_service)
    assert (seen(draft_service)["away"], clock(draft_service)) == ([first], "full")
    miss(draft_service)
    assert (seen(draft_service)["on_clock"], clock(draft_service)) == (second, "short")

    def look(manager):
        source = draft_source(store.TOPICS["stars"], render_draft)
        return source.read(draft_service.runtime.database, "CODE", Caller("guest", id=manager), None)["away"]

    assert (look(first), clock(draft_service)) == ([second], "short")
    assert (look(second), clock(draft_service)) == ([], "full")


def test_autopick_is_not_a_miss(draft_service):
    draft_service.deliver(MATCH, opened())
    first = seen(draft_service)["on_clock"]
    draft_service.do(lambda db: turns.set_queue(db, store.lock(db, "CODE"), first, Queue((), True)))
    miss(draft_service)
    assert (seen(draft_service)["pick"], seen(draft_service)["away"]) == (2, [])


def test_leaving_cuts_the_running_clock_and_joining_again_gives_the_same_deadline_back(draft_service):
    draft_service.deliver(MATCH, opened())
    before = seen(draft_service)
    left = ManagersLeft("CODE", (before["on_clock"],), 5)
    draft_service.deliver(left, ManagersLeft("CODE", (), 4))
    assert clock(draft_service) == "short"
    draft_service.deliver(ManagersLeft("CODE", (), 6), left)
    assert (clock(draft_service), seen(draft_service)["deadline"]) == ("full", before["deadline"])


def test_word_of_a_leaver_may_come_before_the_draft_and_holds_through_a_pause(draft_service):
    draft_service.deliver(ManagersLeft("CODE", ("a",), 5), MATCH, opened(managers="a"))
    assert (seen(draft_service)["host"], clock(draft_service)) == ("a", "short")
    for step in (turns.pause, turns.resume):
        draft_service.do(lambda db, step=step: step(db, store.lock(db, "CODE")))
    assert clock(draft_service) == "short"
    assert [each.paused for each in draft_service.sent(DraftPauseChanged)] == [True, False]


def test_even_the_shortest_clock_is_cut(draft_service):
    draft_service.deliver(
        MATCH, replace(opened(managers="a"), pick_seconds=5), ManagersLeft("CODE", ("a",), 5)
    )
    assert draft_service.do(store.seconds_until_due) <= 2.5
