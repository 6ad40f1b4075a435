"""Tries a provider's key, with no server: its plan, its quota and today's matches."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime

from rtff_feed_ingest.following.client import Client, expected_shape
from rtff_feed_ingest.following.schedule import days_to_list
from rtff_feed_ingest.following.subscriptions import Subscription, prefix_of
from rtff_feed_ingest.providers.snapshots import ProviderError, Quota, Snapshot


def report(subscription: Subscription) -> Iterator[str]:
    """Lines for the operator. Raises `ProviderError` if the key does not work."""
    provider, plan, today = subscription.provider, "", []
    with closing(Client(subscription, time.time)) as client:
        with expected_shape():
            listed = list(provider.upcoming(client.get, subscription.leagues, days_to_list(time.time(), 1)))
        quota = next(iter(client.quotas), None)
        with suppress(ProviderError), expected_shape():
            plan = provider.plan(client.get) if provider.plan else ""
    for content in listed:
        with suppress(ProviderError), expected_shape():
            today.append(provider.snapshot(content))

    yield f"{provider.name}: the key works."
    yield f"Plan: {plan or 'not given'}"
    yield f"Quota: {_quota(quota) if quota else 'not given'}"
    if provider.free_plan and quota and quota.limit and quota.limit <= provider.free_plan.requests_a_day:
        yield "On this plan only the matches that a room chooses are followed: one or two a day."
    where = f"leagues {', '.join(subscription.leagues)}" if subscription.leagues else "all leagues"
    yield f"Today's matches in {where}: {len(today)}"
    yield from map(_line, sorted(today, key=lambda each: (each.sheet.kickoff or "", each.fixture)))
    if len(today) < len(listed):
        yield f"{len(listed) - len(today)} more cannot be read."
    if not subscription.leagues:
        yield f"Put the numbers of the leagues to follow in {prefix_of(provider)}_LEAGUES."


def _quota(quota: Quota) -> str:
    of_limit = f" of {quota.limit}" if quota.limit else ""
    hours, minutes = divmod(round(quota.resets_in / 60), 60)
    return f"{quota.left}{of_limit} requests left, renewed in {hours} h {minutes} min"


def _line(snapshot: Snapshot) -> str:
    sheet = snapshot.sheet
    kickoff = (
        f"{datetime.fromisoformat(sheet.kickoff).astimezone():%a %H:%M %Z}" if sheet.kickoff else "no time"
    )
    league = f"league {snapshot.league}, {sheet.competition or 'unnamed'}"
    return f"  {kickoff}  {snapshot.title} ({league}): {snapshot.phase}"
