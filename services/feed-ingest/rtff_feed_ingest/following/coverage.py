"""Tells rooms how their match is being followed, whenever that changes."""

import math

from rtff_feed_ingest import matches
from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.following import delay, rationing, store
from rtff_feed_ingest.following.client import LONGEST_BUDGET
from rtff_feed_ingest.following.follower import Follower
from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.plans import Plan
from rtff_feed_ingest.following.rationing import NO_QUOTA, UNCHOSEN
from rtff_feed_ingest.following.subscriptions import Subscription
from rtff_shared.database import Db
from rtff_shared.messages.matches import Coverage

FAILING_AFTER = 120
"""Seconds without an answer."""
STUCK_AFTER = 600
"""Seconds of the same answer during play."""
# A paid plan's pause drifts with its quota, and is told in steps so that it is not told at every poll.
PAUSE_STEP = 30


def publish(db: Db, subscription: Subscription, now: float) -> None:
    slug = subscription.provider.slug
    plan, chosen = store.plan(db, slug).at(now), store.chosen(db, slug)
    if plan.is_free:
        pauses = rationing.pauses(chosen, plan, now)
    else:
        pause = _paid_pause(plan, subscription.poll_seconds, now)
        pauses = {each.match.id: pause for each in chosen if pause}
    for each in chosen:
        coverage = NO_QUOTA
        if each.match.id in pauses:
            is_failing = _is_failing(each.memory, now)
            coverage = Coverage("failing" if is_failing else "following", pauses[each.match.id])
        if coverage != each.match.coverage:
            _tell(db, subscription, each.match.id, coverage)
        if each.memory.phase == "finished" and pauses.get(each.match.id, math.inf) > rationing.PAUSES[-1]:
            _end_unpolled(db, subscription, each.match.id, now)
    others = UNCHOSEN if plan.is_free else Coverage("following", subscription.poll_seconds)
    for match_id in store.unchosen_without(db, slug, others):
        _tell(db, subscription, match_id, others)


def _paid_pause(plan: Plan, usual: float, now: float) -> float | None:
    """As the client spreads a short quota. None if it is spent."""
    if plan.quota_left is None:
        return usual
    if plan.quota_left <= 0:
        return None
    spread = min(plan.renews_at - now, LONGEST_BUDGET) / plan.quota_left
    return max(usual, spread // PAUSE_STEP * PAUSE_STEP)


def _is_failing(memory: Memory, now: float) -> bool:
    is_stuck = memory.phase == "playing" and memory.asked_at - memory.changed_at >= STUCK_AFTER
    return is_stuck or 0 < memory.unanswered_since <= now - FAILING_AFTER


def _tell(db: Db, subscription: Subscription, match_id: str, coverage: Coverage) -> None:
    with db.transaction():
        match = match_store.lock(db, match_id, unless_busy=True)
        if match and not match.progress.over and coverage != match.coverage:
            memory = store.recall(db, match_id)
            match.coverage = coverage
            matches.announce(db, match)
            delay.adjust(db, match, memory, subscription)
            store.remember(db, match_id, memory)


def _end_unpolled(db: Db, subscription: Subscription, match_id: str, now: float) -> None:
    """Its final whistle has been heard, and no poll will come in time to end it."""
    with db.transaction():
        match = match_store.lock(db, match_id, unless_busy=True)
        if match and not match.held:
            Follower(db, match, store.recall(db, match_id), subscription).hear_nothing(now)
