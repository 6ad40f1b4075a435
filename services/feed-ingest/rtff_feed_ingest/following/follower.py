"""Brings one locked match up to date with what its provider now says."""

import dataclasses

from msgspec.structs import replace

from rtff_feed_ingest import matches, monitoring, sheets, store
from rtff_feed_ingest.following import completeness, delay
from rtff_feed_ingest.following.difference import Difference, unknown_scorers
from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.new_play import NewPlay, is_behind
from rtff_feed_ingest.following.sent import new_id
from rtff_feed_ingest.following.slips import TOO_FAR, without_slips
from rtff_feed_ingest.following.subscriptions import Subscription
from rtff_feed_ingest.providers.reconciled import Reconciled
from rtff_feed_ingest.providers.snapshots import Snapshot, sides
from rtff_feed_ingest.store import StoredMatch
from rtff_shared import match_log as log
from rtff_shared.database import Db
from rtff_shared.problems import Problem


class Follower:
    def __init__(self, db: Db, match: StoredMatch, memory: Memory, subscription: Subscription) -> None:
        self._db, self._match, self._memory = db, match, memory
        self._subscription, self._final_wait = subscription, subscription.final_wait_seconds
        self._parked: dict[str, str] = {}

    def hear(self, snapshot: Snapshot, asked_at: float) -> None:
        match, memory = self._match, self._memory
        if snapshot.phase == "postponed" and match.progress.period:
            # It is to be finished another day, and meanwhile the provider may have wiped what was played.
            snapshot = dataclasses.replace(
                snapshot, phase="suspended", score=None, incidents=(), lists_events=False, counters={}
            )
        snapshot, slips = without_slips(snapshot, match.progress)
        self._parked |= dict.fromkeys(slips, TOO_FAR)
        # Another replica may have asked later and been answered sooner.
        if asked_at < memory.asked_at or is_behind(snapshot, match.progress):
            return
        self._note_corrections(asked_at)
        is_news = snapshot.phase != memory.phase or not memory.asked_at
        self._revise_sheet(snapshot, is_news)
        since = asked_at - memory.asked_at if memory.asked_at else 0
        reconciled = Reconciled(snapshot, match.sheet)
        had_counters = bool(memory.counted_sides)
        completeness.observe(memory, snapshot, reconciled, asked_at)
        delay.measure_lag(memory, snapshot, self._subscription, had_counters)
        delay.adjust(self._db, match, memory, self._subscription)
        if snapshot.phase == "unknown":
            self._parked[f"Status {snapshot.status}"] = "The match's status is unknown."
        self._send(self._events(snapshot, reconciled, since, is_news))
        self._park()
        memory.position = match.position

    def hear_nothing(self, now: float) -> None:
        """A provider that fails after the final whistle is not waited for any longer than one that works."""
        match, memory = self._match, self._memory
        is_overdue = memory.phase == "finished" and now - memory.phase_since >= self._final_wait
        if is_overdue and match.sheet.has_line_ups and match.status == "live" and not match.progress.in_play:
            self._send([log.FullTime(new_id(), match.progress.at)])

    def _note_corrections(self, now: float) -> None:
        store.recover_substitution_ids(self._db, self._match)
        standing = {each.id for each in self._match.progress.incidents}
        for line in store.read_log(self._db, self._match.id, self._memory.position):
            if line.by_operator:
                self._memory.accounts.note_correction(line.event, standing, now)
                if isinstance(line.event, log.SubstitutionUndone):
                    self._note_undone(line.event.undoes)

    def _note_undone(self, substitution_id: str) -> None:
        for line in store.logged(self._db, self._match.id, [substitution_id]):
            if isinstance(line.event, log.Substitution):
                self._memory.undone_by_hand.add(frozenset((line.event.off, line.event.on)))

    def _revise_sheet(self, snapshot: Snapshot, is_news: bool) -> None:
        """Only a change in what the provider says is acted on, so the operator's word lasts until then."""
        match, given = self._match, snapshot.sheet
        is_put_off = snapshot.phase in ("postponed", "suspended", "abandoned") and not snapshot.period
        postponed = is_put_off and not match.progress.period if is_news else match.postponed
        if sheets.swaps_sides(match.sheet, given):
            self._memory.swap_sides()
        matches.revise(self._db, match, given, postponed)
        starters = {each.id for each in given.footballers if each.starter}
        if not given.has_line_ups or starters == self._memory.starters:
            return
        try:
            changes = sheets.changes_to_xi(match.sheet, match.progress, given)
        except Problem as problem:
            self._parked["A changed XI"] = problem.detail
            return
        self._memory.starters = starters
        matches.change_xi(self._db, match, [each for each in changes if match.progress.can_substitute(*each)])

    def _events(
        self, snapshot: Snapshot, reconciled: Reconciled, since: float, is_news: bool
    ) -> list[log.MatchEvent]:
        match, memory, progress, phase = self._match, self._memory, self._match.progress, snapshot.phase
        resumes = progress.suspended and phase in ("playing", "interval", "finished")
        is_final = completeness.is_final(memory, delay.settling_time(match, memory), self._final_wait)
        # The half-time whistle awards clean sheets, so it waits for a goal that the scoreboard has.
        awaits_scorer = completeness.is_waiting(memory, completeness.MISSING_SCORER) and not is_final
        play = NewPlay(progress, snapshot, since, not awaits_scorer, progress.suspended and not resumes)
        events: list[log.MatchEvent] = [log.Resumed(new_id(), progress.at)] if resumes else []
        if play.has_begun and match.sheet.has_line_ups:
            difference = Difference(memory, snapshot, reconciled, progress, play)
            # An awarded match has a score that nobody scored.
            gives_up = phase != "abandoned" and (play.ends_a_period or not awaits_scorer)
            events += difference.events(gives_up)
            self._parked |= difference.parked
            complete_until = completeness.complete_until(memory, match.delay_seconds)
            memory.accounts.date_corrections(complete_until, play.clock(play.last))
        else:
            events += [event for _, event in play.whistles]

        reason = f"The match's status is “{snapshot.status}”."
        if is_final and phase == "abandoned":
            events.append(log.Abandoned(new_id(), play.end, reason))
        elif is_final and not match.sheet.has_line_ups:
            events.append(log.Abandoned(new_id(), play.end, "The provider never gave the line-ups."))
        elif is_final:
            events.append(log.FullTime(new_id(), play.end))
        elif phase in ("suspended", "abandoned") and is_news and play.has_begun and not progress.suspended:
            events.append(log.Suspended(new_id(), play.end, reason))
        elif play.end > (events[-1].at if events else progress.at):
            events.append(log.Clock(new_id(), play.end))
        return events

    def _send(self, events: list[log.MatchEvent]) -> None:
        match = self._match
        before = match.complete_until
        until = max(completeness.complete_until(self._memory, match.delay_seconds), before)
        if not events and not (match.delay_seconds and until > before):
            return
        self._add_unknown_scorers(events)
        # An action may have happened at any time since the feed was last complete. Saying the earliest puts
        # every waiting command after it, so none can profit from what its manager had already seen.
        only_time = (log.Clock, log.FullTime, log.Abandoned)
        occurred = [until if isinstance(each, only_time) else before for each in events]
        matches.append(self._db, match, events, occurred=occurred, complete_until=until)

    def _add_unknown_scorers(self, events: list[log.MatchEvent]) -> None:
        named = {each.footballer for each in events if isinstance(each, log.Action)}
        sheet = self._match.sheet
        home, away = (
            replace(team, footballers=(log.Footballer(id, "Unknown scorer", "FW", False, 0),) * (id in named))
            for team, id in zip((sheet.home, sheet.away), unknown_scorers(sides(sheet)), strict=True)
        )
        if home.footballers or away.footballers:
            matches.revise(self._db, self._match, replace(sheet, home=home, away=away), self._match.postponed)

    def _park(self) -> None:
        """What the provider has since put right leaves the list by itself."""
        memory, match_id = self._memory, self._match.id
        for what in self._parked.keys() - memory.parked:
            monitoring.park(self._db, match_id, what, self._parked[what], what)
        memory.parked |= self._parked.keys()
        for what in () if memory.doubts else memory.parked - self._parked.keys():
            monitoring.unpark(self._db, match_id, what)
            memory.parked.remove(what)
