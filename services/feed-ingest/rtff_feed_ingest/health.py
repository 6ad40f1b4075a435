"""Whether a match's feed is alive. Silence means nothing before kick-off, and little at half time."""

from typing import Literal

from rtff_feed_ingest.store import StoredMatch

Health = Literal["waiting", "late", "flowing", "interval", "stale", "stopped", "held", "over"]

STALE_IN_PLAY_SECONDS = 150
STALE_IN_INTERVAL_SECONDS = 30 * 60
LATE_KICK_OFF_SECONDS = 15 * 60


def age(match: StoredMatch, now: float) -> float | None:
    """Seconds since the last event came in."""
    return None if match.last_event_at is None else max(round(now - match.last_event_at, 1), 0)


def health(match: StoredMatch, now: float) -> Health:
    if match.progress.over:
        return "over"
    if match.held:
        return "held"
    if match.coverage and match.coverage.state == "unchosen":
        return "waiting"
    if match.status == "scheduled":
        kickoff = match.kickoff
        return "late" if kickoff and now - kickoff.timestamp() > LATE_KICK_OFF_SECONDS else "waiting"
    if match.status != "live":
        return "stopped"
    silence = age(match, now) or 0
    if match.progress.in_play:
        two_polls = 2 * ((match.coverage and match.coverage.poll_seconds) or 0)
        return "stale" if silence > max(STALE_IN_PLAY_SECONDS, two_polls) else "flowing"
    return "stale" if silence > STALE_IN_INTERVAL_SECONDS else "interval"
