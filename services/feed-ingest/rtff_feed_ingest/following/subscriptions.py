"""The live providers that have a key in the settings."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rtff_feed_ingest.providers.registry import live_providers
from rtff_feed_ingest.providers.snapshots import LiveProvider
from rtff_shared.settings import SettingError, number, words

SHORTEST_KEY = 8
LONGEST_DELAY = 600


@dataclass(frozen=True, kw_only=True)
class Subscription:
    provider: LiveProvider
    key: str = field(repr=False)
    url: str
    leagues: tuple[str, ...]
    poll_seconds: float
    delay_seconds: float
    is_delay_set: bool
    """Whether it is the operator's figure, and not our estimate."""
    final_wait_seconds: float
    timeout_seconds: float


def prefix_of(provider: LiveProvider) -> str:
    """How the names of its settings begin."""
    return f"RTFF_{provider.slug.upper().replace('-', '_')}"


def subscriptions(*, need_leagues: bool = True) -> list[Subscription]:
    return [found for each in live_providers() if (found := _subscription(each, need_leagues))]


def _subscription(provider: LiveProvider, need_leagues: bool) -> Subscription | None:
    prefix = prefix_of(provider)
    key = os.environ.get(f"{prefix}_KEY", "").strip()
    if not key:
        return None
    if len(key) < SHORTEST_KEY or not all("!" <= each <= "~" for each in key):
        raise SettingError(f"{prefix}_KEY must be {SHORTEST_KEY} or more ASCII characters, with no spaces")
    leagues = words(f"{prefix}_LEAGUES")
    if (need_leagues and not leagues) or not all(each.isascii() and each.isdecimal() for each in leagues):
        raise SettingError(
            f"{prefix}_LEAGUES must list {provider.name}'s numbers for the leagues to follow; "
            "`rtff feed check` shows today's"
        )
    delay = number(f"{prefix}_DELAY_SECONDS", provider.delay_seconds)
    if delay > LONGEST_DELAY:
        raise SettingError(f"{prefix}_DELAY_SECONDS must be {LONGEST_DELAY} at most")
    return Subscription(
        provider=provider,
        key=key,
        url=_address(f"{prefix}_URL", provider.url),
        leagues=leagues,
        poll_seconds=number(f"{prefix}_POLL_SECONDS", provider.poll_seconds, least=0.1),
        delay_seconds=delay,
        is_delay_set=bool(os.environ.get(f"{prefix}_DELAY_SECONDS", "").strip()),
        final_wait_seconds=number("RTFF_FINAL_WAIT_SECONDS", 600),
        timeout_seconds=number("RTFF_PROVIDER_TIMEOUT_SECONDS", 15, least=0.1),
    )


def _address(name: str, default: str) -> str:
    url = os.environ.get(name, "").strip().rstrip("/") or default
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or "?" in url or "@" in url:
        raise SettingError(f"{name} must look like {default}")
    return url
