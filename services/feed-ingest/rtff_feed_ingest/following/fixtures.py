"""Takes a provider's fixtures into the database, each in a transaction of its own."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from rtff_feed_ingest import matches
from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.following import store
from rtff_feed_ingest.following.follower import Follower
from rtff_feed_ingest.following.rationing import UNCHOSEN
from rtff_feed_ingest.following.schedule import LINE_UPS_FROM, idle_pause, next_look
from rtff_feed_ingest.following.subscriptions import Subscription
from rtff_feed_ingest.providers.snapshots import Snapshot
from rtff_shared.database import Db
from rtff_shared.match_log import Sheet, Team


def take_listed(db: Db, subscription: Subscription, snapshot: Snapshot, now: float) -> None:
    """A list of fixtures has no detail and may be old, so it speaks only for matches that are far off."""
    provider, sheet = subscription.provider, snapshot.sheet
    match = match_store.find(db, sheet.id)
    if match is None:
        if snapshot.phase in ("finished", "abandoned"):
            return
        match, is_new = matches.save(
            db,
            replace(sheet, home=Team(sheet.home.name), away=Team(sheet.away.name)),
            source=provider.slug,
            postponed=snapshot.phase == "postponed",
            first_delay=subscription.delay_seconds,
            credit=f"Data: {provider.name}.",
        )
        if is_new:
            store.add(db, snapshot, match.kickoff.timestamp() - LINE_UPS_FROM if match.kickoff else now)
    elif match.source == provider.slug and not match.progress.over:
        is_far_off = match.postponed or not match.kickoff or now < match.kickoff.timestamp() - LINE_UPS_FROM
        is_unchosen = match.coverage == UNCHOSEN and not match.progress.period
        if (is_far_off or is_unchosen) and snapshot.phase in ("scheduled", "postponed"):
            take(db, subscription, match.id, snapshot, now)
        elif sheet.kickoff != match.sheet.kickoff or snapshot.phase not in ("scheduled", "postponed"):
            store.look_by(db, match.id, now + idle_pause(subscription.poll_seconds))


def take(db: Db, subscription: Subscription, match_id: str, snapshot: Snapshot | None, now: float) -> None:
    """`now` is when the provider was asked. Without a snapshot, it did not answer for this match."""
    match = match_store.lock(db, match_id)
    if match is None or match.held or match.progress.over:
        return
    memory = store.recall(db, match_id)
    follower = Follower(db, match, memory, subscription)
    memory.tried_at = max(memory.tried_at, now)
    memory.unanswered_since = 0 if snapshot else memory.unanswered_since or now
    if snapshot is None:
        follower.hear_nothing(now)
    else:
        sheet = _rated(snapshot.sheet, store.ratings(db, match.source, snapshot))
        follower.hear(dataclasses.replace(snapshot, sheet=sheet), now)
    has_games = match_store.has_games(db, match_id)
    store.remember(db, match_id, memory, next_look(match, memory, has_games, subscription.poll_seconds, now))


def _rated(sheet: Sheet, averages: Mapping[str, float]) -> Sheet:
    def rated(team: Team) -> Team:
        footballers = (replace(each, rating=averages.get(each.id, each.rating)) for each in team.footballers)
        return Team(team.name, tuple(footballers))

    return replace(sheet, home=rated(sheet.home), away=rated(sheet.away))
