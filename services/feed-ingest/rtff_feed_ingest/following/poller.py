"""Decides what to ask a live provider next, asks it, and says when it may be asked again."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

from rtff_feed_ingest import monitoring
from rtff_feed_ingest.following import coverage, fixtures, rationing, store
from rtff_feed_ingest.following.client import LONGEST_WAIT, Client, expected_shape
from rtff_feed_ingest.following.plans import Plan
from rtff_feed_ingest.following.schedule import days_to_list
from rtff_feed_ingest.following.subscriptions import Subscription, subscriptions
from rtff_feed_ingest.providers.snapshots import NotInPlan, ProviderError, Snapshot
from rtff_shared.database import TRANSIENT_ERRORS, Database, Db
from rtff_shared.logs import log
from rtff_shared.problems import Problem
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

DAYS_LISTED = 3
LIST_EVERY, LIST_RETRY = 3600, 120
FREE_LIST_EVERY, FREE_LIST_RETRY = 12 * 3600, 1800
RATINGS_LAST, RATINGS_RETRY = 3 * 86_400, 1800
LONGEST_BACK_OFF = 300
# A turn ends by itself after this many time-outs, should its replica die. Overrunning costs only a request.
TURN_TIMEOUTS = 2
HIGHEST_RATING = 10


def timers() -> list[Timer]:
    return [Timer(each.provider.slug, min(each.poll_seconds, 2), Poller(each)) for each in subscriptions()]


class Poller:
    """Every replica runs one for each provider. All that it must remember is in the database."""

    def __init__(self, subscription: Subscription, clock: Callable[[], float] = time.time) -> None:
        self._subscription, self._clock = subscription, clock

    def __call__(self, runtime: Runtime) -> float:
        has_asked = self.take_turn(runtime.database)
        with runtime.database.connection() as db:
            pause = store.next_due(db, self._subscription.provider.slug) - self._clock()
        return max(pause, 0 if has_asked else 0.05)

    def take_turn(self, database: Database) -> bool:
        """Does the most urgent thing that is due. False if nothing is, or if it is too soon to ask."""
        has_asked = self._ask(database)
        with database.connection() as db:
            coverage.publish(db, self._subscription, self._clock())
        return has_asked

    def _ask(self, database: Database) -> bool:
        subscription, slug, now = self._subscription, self._subscription.provider.slug, self._clock()
        with database.connection() as db:
            row = store.take_turn(db, slug, now, now + TURN_TIMEOUTS * subscription.timeout_seconds)
            if row is None:
                return False
            plan = store.plan(db, slug).at(now)
        with closing(Client(subscription, self._clock)) as client:
            turn = _Turn(database, subscription, plan, client, now)
            failures, wait = 0, 0.0
            try:
                if not turn.work(row.list_at <= now or row.leagues != list(subscription.leagues)):
                    with database.connection() as db:
                        store.end_turn(db, slug, now, row.failures)
                    return False
            except NotInPlan as error:
                turn.was_refused = True
                # The first refusal teaches what the plan is. Any other is a failure.
                if plan.is_free or not subscription.provider.free_plan:
                    turn.faults.insert(0, str(error))
                    wait = subscription.poll_seconds
            except ProviderError as error:
                turn.faults.insert(0, str(error))
                failures = row.failures + 1
                back_off = min(subscription.poll_seconds * 2 ** min(row.failures, 16), LONGEST_BACK_OFF)
                wait = max(back_off, min(error.wait or 0, LONGEST_WAIT))
        quota, free = next(iter(client.quotas), None), subscription.provider.free_plan
        plan = plan.after(client.requests, quota, turn.was_refused, free, now)
        with database.transaction() as db:
            store.keep_plan(db, slug, plan)
            store.end_turn(db, slug, self._clock() + max(wait, client.pause(plan.is_free)), failures)
            if turn.has_listed:
                every = FREE_LIST_EVERY if plan.is_free else LIST_EVERY
                store.list_again(db, slug, subscription.leagues, now + every)
            self._report(db, client, " ".join(turn.faults[:3]))
        return True

    def _report(self, db: Db, client: Client, error: str) -> None:
        name = self._subscription.provider.name
        if error:
            log.warning("provider_failed", provider=name, error=error)
        quota = next(iter(client.quotas), None)
        monitoring.note_provider(
            db,
            name,
            quota_left=quota.left if quota else None,
            quota_limit=quota.limit if quota else None,
            resets_at=datetime.fromtimestamp(self._clock() + quota.resets_in, UTC) if quota else None,
            error=error or None,
        )


class _Turn:
    def __init__(
        self, database: Database, subscription: Subscription, plan: Plan, client: Client, now: float
    ) -> None:
        self.faults: list[str] = []
        """What went wrong with single fixtures, which stops no other."""
        self.was_refused = self.has_listed = False
        self._plan, self._free = plan, subscription.provider.free_plan if plan.is_free else None
        self._database, self._subscription, self._get, self._now = database, subscription, client.get, now
        self._provider, self._slug = subscription.provider, subscription.provider.slug

    def work(self, must_list: bool) -> bool:
        """In this order, so that a short quota goes to the matches that have a room."""
        if self._free:
            return self._work_on_rations(must_list, self._free.days_listed)
        with self._database.connection() as db:
            batch = store.worth_asking(db, self._slug, self._now, self._provider.batch)
            unrated = store.team_without_ratings(db, self._slug, self._now)
        is_due = bool(batch) and batch[0].is_due
        if is_due and (batch[0].is_chosen or not (must_list or unrated)):
            self._poll({each.fixture: each.match_id for each in batch})
        elif must_list:
            self._list(DAYS_LISTED, LIST_RETRY)
        elif unrated:
            self._rate(unrated.team, unrated.season)
        return bool(is_due or must_list or unrated)

    def _work_on_rations(self, must_list: bool, days: int) -> bool:
        """One chosen match at a time, and no season averages."""
        with self._database.connection() as db:
            chosen = store.chosen(db, self._slug)
        pauses = rationing.pauses(chosen, self._plan, self._now)
        times = {each.match.id: each.due(pauses[each.match.id]) for each in chosen if each.match.id in pauses}
        if due := [each for each in chosen if times.get(each.match.id, math.inf) <= self._now]:
            first = min(due, key=lambda each: times[each.match.id])
            self._poll({first.fixture: first.match.id})
            return True
        is_playing = any(each.is_being_played for each in chosen)
        if must_list and (self._plan.quota_left or 0) > (rationing.RESERVE if is_playing else days):
            self._list(days, FREE_LIST_RETRY)
            return True
        if must_list:
            with self._database.connection() as db:
                store.list_again(db, self._slug, self._subscription.leagues, self._plan.renews_at)
        return False

    def _poll(self, match_ids: dict[str, str]) -> None:
        subscription, unheard = self._subscription, dict(match_ids)
        try:
            for snapshot in self._read(
                self._provider.fixtures(self._get, subscription.leagues, [*match_ids])
            ):
                if snapshot.fixture in unheard:
                    with self._own_transaction(snapshot.fixture) as db:
                        fixtures.take(db, subscription, unheard[snapshot.fixture], snapshot, self._now)
                        del unheard[snapshot.fixture]
            if unheard and not self.faults:
                self.faults.append(f"The reply lacks fixture {', '.join(unheard)}.")
        finally:
            for fixture, match_id in unheard.items():
                with self._own_transaction(fixture) as db:
                    fixtures.take(db, subscription, match_id, None, self._now)

    def _list(self, days: int, retry: float) -> None:
        leagues = self._subscription.leagues
        with self._database.connection() as db:
            store.list_again(db, self._slug, leagues, self._now + retry)
        listed = self._provider.upcoming(self._get, leagues, days_to_list(self._now, days))
        try:
            for snapshot in self._read(listed):
                with self._own_transaction(snapshot.fixture) as db:
                    fixtures.take_listed(db, self._subscription, snapshot, self._now)
        except NotInPlan:
            # The days come in order, so those that the plan allows have been taken.
            self.has_listed = True
            raise
        self.has_listed = True

    def _rate(self, team: str, season: str) -> None:
        averages, lasts = {}, RATINGS_RETRY
        try:
            with expected_shape():
                given = self._provider.ratings(self._get, team, season)
            averages = {who: round(mean, 2) for who, mean in given.items() if 0 < mean <= HIGHEST_RATING}
            lasts = RATINGS_LAST
        except ProviderError as error:
            # A plan that has no season statistics must not slow the matches down.
            if error.wait or isinstance(error, NotInPlan):
                raise
            self.faults.append(f"Ratings of team {team}: {error}")
        finally:
            with self._database.connection() as db:
                store.keep_ratings(db, self._slug, season, team, averages, self._now + lasts)

    def _read(self, contents: Iterable[Any]) -> Iterator[Snapshot]:
        with expected_shape():
            for content in contents:
                try:
                    with expected_shape():
                        snapshot = self._provider.snapshot(content)
                except ProviderError as error:
                    self.faults.append(str(error))
                else:
                    yield snapshot

    @contextmanager
    def _own_transaction(self, fixture: str) -> Iterator[Db]:
        with self._database.connection() as db:
            try:
                with db.transaction():
                    yield db
            except TRANSIENT_ERRORS:
                raise
            except Problem as problem:
                self.faults.append(f"Fixture {fixture}: {problem.detail}")
            except Exception:
                log.exception("fixture_failed", provider=self._provider.name, fixture=fixture)
                self.faults.append(f"Fixture {fixture} could not be followed; the log says why.")
