"""Sets aside the times in a reply that are over an hour of play past the match's clock."""

from dataclasses import replace

from rtff_feed_ingest.events import LONGEST_STEP
from rtff_feed_ingest.following.new_play import stadium_clock
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.providers.snapshots import LONGEST_STOPPAGE, UNTIMED, Snapshot
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE, PERIODS, When

TOO_FAR = "It is more than an hour of play past the clock."


def without_slips(snapshot: Snapshot, progress: Progress) -> tuple[Snapshot, list[str]]:
    """The rest of the reply, and in words what was left out."""

    def played(period: int) -> float:
        return progress.at - progress.period_started_at if period == progress.period else 0

    def is_slip(period: int, second: float) -> bool:
        # Readers cut any later minute down to this one, which no real period reaches.
        limit = 60 * (LAST_MINUTE[period] - FIRST_MINUTE[period] + LONGEST_STOPPAGE - 1)
        return second > played(period) + LONGEST_STEP or second >= limit

    period = max(snapshot.period, progress.period, 2 * (snapshot.phase == "finished"))
    if period not in PERIODS:
        return snapshot, []
    slips, clock = [], snapshot.clock
    if clock and is_slip(snapshot.period or period, clock[0]):
        slips.append("The match's clock")
        clock = None
    lengths = {each: length for each, length in snapshot.lengths.items() if not is_slip(each, length)}
    if not slips:  # The running period's length may be its clock.
        slips += [f"The length of period {each}" for each in snapshot.lengths.keys() - lengths.keys()]
    if snapshot.phase == "playing":
        now = stadium_clock(When(period, max(played(period), clock[0] if clock else 0)))
    else:
        now = max(stadium_clock(When(period, played(period))), 60 * LAST_MINUTE[period])
    late = [
        each
        for each in snapshot.incidents
        if each.when != UNTIMED and stadium_clock(each.when) > now + LONGEST_STEP
    ]
    incidents = [each for each in snapshot.incidents if each not in late]
    return replace(snapshot, clock=clock, lengths=lengths, incidents=incidents), slips + [
        each.text for each in late
    ]
