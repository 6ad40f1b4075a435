"""An own match as one reader sees it."""

from datetime import UTC, datetime

from rtff_feed_ingest.own_matches import buttons, store, tap_store
from rtff_feed_ingest.own_matches.duties import Scorer
from rtff_feed_ingest.own_matches.model import OwnMatch
from rtff_feed_ingest.own_matches.schemas import OwnMatchClock, OwnMatchScorer, OwnMatchTap, OwnMatchView
from rtff_feed_ingest.own_matches.tap_store import StoredTap
from rtff_feed_ingest.own_matches.undoing import why_not_undo
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.tokens import Caller


def render(db: Db, match_id: str, caller: Caller, since: int | None = None) -> OwnMatchView:
    own = store.read(db, match_id)
    own.require_reader(caller)
    match, state, duties = own.match, own.state, own.duties
    progress, ids = match.progress, [each.id for each in match.sheet.footballers]
    you = own.scorers.get(caller.id)
    return {
        "seq": state.seq,
        "id": own.id,
        "you": caller.id or None,
        "match": match.sheet,
        "status": match.status,
        "score": list(progress.goals(match.sheet)),
        "delay_seconds": match.delay_seconds,
        "clock": _clock(own),
        "on_pitch": [each for each in ids if each in progress.on_pitch],
        "bench": [each for each in ids if progress.can_come_on(each)],
        "sent_off": list(progress.sent_off),
        "holders": own.holders,
        "scorers": [_scorer(own, each) for each in own.scorers.values()],
        "referee": duties.referee,
        "chosen_referee": state.chosen_referee,
        "sole_scorer": state.sole_scorer,
        "duties": {
            "footballers": duties.footballers_of(caller.id),
            "referee": duties.referee == caller.id,
            "host": caller.id in own.hosts,
            "can_score": you is not None and you.admitted,
        },
        "whistles": buttons.next_whistles(progress),
        "buttons": list(buttons.BUTTONS),
        "news": [_tap(own, caller.id, tap) for tap in tap_store.between(db, own.id, since, state.seq)],
    }


def _clock(own: OwnMatch) -> OwnMatchClock:
    progress, since = own.match.progress, own.state.running_since
    is_running = since is not None and not progress.over
    return {
        "period": progress.period,
        "in_play": progress.in_play and not progress.suspended,
        "at": own.state.clock_at if is_running else progress.at,
        "running_since": iso(datetime.fromtimestamp(since, UTC)) if since and is_running else None,
        "period_started_at": progress.period_started_at,
    }


def _scorer(own: OwnMatch, scorer: Scorer) -> OwnMatchScorer:
    return {
        "id": scorer.id,
        "name": scorer.name,
        "role": scorer.role,
        "admitted": scorer.admitted,
        "on_duty": scorer.on_duty,
        "away": scorer.away,
        "footballers": own.duties.footballers_of(scorer.id),
    }


def _tap(own: OwnMatch, guest: str, tap: StoredTap) -> OwnMatchTap:
    return {
        "seq": tap.seq,
        "id": tap.id,
        "by": tap.guest,
        "name": tap.name,
        "at": tap.events[0].at,
        "period": tap.period,
        "minute": tap.minute,
        "label": buttons.label_of(tap.events),
        "events": tap.events,
        "same_as": tap.same_as,
        "undone_by": tap.undone_by,
        "can_undo": not tap.undone_by and why_not_undo(own, guest, tap) is None,
    }
