"""Runs each own match's clock between its whistles, notices silent phones, and ends a forgotten match."""

import time

from rtff_feed_ingest import matches
from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.own_matches import scorers, store
from rtff_feed_ingest.own_matches.model import OwnMatch, OwnState
from rtff_feed_ingest.progress import Progress
from rtff_shared.database import Db
from rtff_shared.match_log import Clock, FullTime
from rtff_shared.runtime import Runtime

CLOCK_TIMER = "own_match_clocks"
TICK_SECONDS = 5
FORGOTTEN_AFTER_SECONDS = 3 * 3600
# Any longer, and somebody has missed a whistle.
LONGEST_PERIOD_SECONDS = 75 * 60


def follow(state: OwnState, progress: Progress, moment: float) -> None:
    """Starts or stops the stopwatch as the log says, and moves it on if the log has overtaken it."""
    if not progress.in_play or progress.suspended:
        state.clock_at, state.running_since = progress.at, None
    elif state.running_since is None or progress.at > state.clock(time.time()):
        state.clock_at, state.running_since = progress.at, moment


def run_clocks(runtime: Runtime) -> None:
    with runtime.database.connection() as db:
        for match_id in store.needing_attention(db):
            with db.transaction():
                if own := store.lock(db, match_id, unless_busy=True):
                    attend_to(db, own, time.time())


def attend_to(db: Db, own: OwnMatch, now: float) -> None:
    match, state = own.match, own.state
    if match.progress.over:
        return
    is_news = scorers.mark_silent_as_away(db, own, now)
    if state.position != match.position:
        # The operator has entered something.
        follow(state, match.progress, now)
        state.last_tap_at, is_news = now, True
    if match.status == "live" and now > state.last_tap_at + FORGOTTEN_AFTER_SECONDS:
        _end(db, own)
        follow(state, match.progress, now)
        is_news = True
    else:
        _tick(db, own, now)
    if is_news or state.position != match.position:
        store.write(db, own, is_news=is_news)


def _tick(db: Db, own: OwnMatch, now: float) -> None:
    """The log runs behind the stopwatch by the delay, to leave room for what is about to be tapped."""
    match, until = own.match, own.complete_until(now)
    progress = match.progress
    at = min(own.state.clock(until), int(progress.period_started_at) + LONGEST_PERIOD_SECONDS)
    if own.state.running_since is not None and at >= progress.at + TICK_SECONDS:
        matches.append(db, match, [Clock(matches.new_id("tick"), at)], occurred=[until], complete_until=until)
    # The margin keeps a second replica from doubling the heartbeats.
    elif until > match.complete_until + 0.25 * bool(progress.period) and match_store.has_games(db, own.id):
        matches.append(db, match, (), complete_until=until)


def _end(db: Db, own: OwnMatch) -> None:
    match = own.match
    if match.progress.period >= 2:
        matches.append(db, match, [FullTime(matches.new_id("forgotten"), match.progress.at)])
    else:
        matches.abandon(db, match, "Its scorers stopped before the second half.")
