"""When a followed match is next worth a request."""

from datetime import UTC, date, datetime

from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.store import StoredMatch

LINE_UPS_FROM = 75 * 60
"""Seconds before kick-off."""
RATINGS_FROM = 6 * 3600
IDLE_POLLS = 4
# Any longer, and a match in play would look as if its feed had died.
LONGEST_IDLE_PAUSE = 120
DORMANT_AFTER = 3600
DORMANT_PAUSE_WITH_GAMES, DORMANT_PAUSE = 600, 6 * 3600
LONGEST_MATCH = 4 * 3600


def days_to_list(now: float, count: int) -> list[date]:
    """So many from today, and yesterday while one of its matches may still be in play."""
    times = (now - LONGEST_MATCH, *(now + each * 86_400 for each in range(count)))
    return sorted({datetime.fromtimestamp(each, UTC).date() for each in times})


def idle_pause(poll: float) -> float:
    """For a match without games, or before its kick-off."""
    return max(min(poll * IDLE_POLLS, LONGEST_IDLE_PAUSE), poll)


def next_look(match: StoredMatch, memory: Memory, has_games: bool, poll: float, now: float) -> float:
    kickoff = match.kickoff.timestamp() if match.kickoff else 0
    is_ahead = not match.progress.period
    if is_ahead and now < kickoff - LINE_UPS_FROM and memory.phase != "abandoned":
        return min(kickoff - LINE_UPS_FROM, now + DORMANT_PAUSE_WITH_GAMES if has_games else kickoff)
    # Postponed, suspended overnight or forgotten: the longer nothing changes, the less it is asked.
    quiet = now - max(memory.changed_at, kickoff if is_ahead else 0)
    if quiet > DORMANT_AFTER:
        return now + min(quiet / 6, DORMANT_PAUSE_WITH_GAMES if has_games else DORMANT_PAUSE)
    if not has_games or match.postponed:
        return now + idle_pause(poll)
    return min(max(kickoff, now + poll), now + idle_pause(poll)) if is_ahead else now + poll
