"""API-Football v3: its requests, its errors and quotas, and its saved replies."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from rtff_feed_ingest.providers.api_football.fixture import snapshot
from rtff_feed_ingest.providers.interface import Document, Provider, UnreadableMatch, has_keys, lists
from rtff_feed_ingest.providers.reconstruction import reconstruct
from rtff_feed_ingest.providers.sheets import tidy
from rtff_feed_ingest.providers.snapshots import FreePlan, Get, LiveProvider, NotInPlan, ProviderError, Quota
from rtff_shared.match_log import Recording

FIXTURE = ("fixture", "teams")
DAY = 86_400
MOST_PAGES = 4


def recognises(document: Document) -> bool:
    content = document.content
    return has_keys(content, "response", "errors") or has_keys(content, *FIXTURE) or bool(_fixtures(content))


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    fixtures = [each for document in documents for each in _fixtures(document.content)]
    if not fixtures:
        first = documents[0]
        if errors := _errors(first.content):
            raise UnreadableMatch(f"{first.name}: API-Football answered with an error: {errors}")
        raise UnreadableMatch(f"{first.name}: this reply holds no fixture. Save the one to /fixtures?id=ID.")
    return reconstruct([snapshot(each) for each in fixtures], wanted)


def _fixtures(content: Any) -> list[Any]:
    inner = content["response"] if has_keys(content, "response") else content
    return [inner] if has_keys(inner, *FIXTURE) else list(inner) if lists(inner, *FIXTURE) else []


def _errors(body: Any) -> str:
    errors = body.get("errors") or {}
    pairs = errors.items() if isinstance(errors, dict) else enumerate(errors, 1)
    return " ".join(f"{tidy(str(key))}: {tidy(str(text), 300)}" for key, text in list(pairs)[:3])


def check(body: Any, now: float) -> None:
    """Errors come with status 200, beside an empty result."""
    if errors := _errors(body):
        if "plan" in body["errors"]:
            raise NotInPlan(errors)
        waits = {"requests": min(DAY - now % DAY, 3600), "rateLimit": 60}
        raise ProviderError(errors, next((waits[key] for key in waits if key in body["errors"]), None))
    if not isinstance(body.get("response"), list | dict):
        raise ProviderError(tidy(str(body.get("message") or "The reply has no `response`."), 300))


def quotas(headers: Mapping[str, str], _body: Any, now: float) -> list[Quota]:
    """The day's quota is renewed at midnight UTC."""
    limit, day, minute = (
        int(text) if (text := headers.get(f"x-ratelimit-{name}", "")).isdecimal() else None
        for name in ("requests-limit", "requests-remaining", "remaining")
    )
    if day is None:
        return []
    return [Quota(day, DAY - now % DAY, limit), *([] if minute is None else [Quota(minute, 60)])]


def upcoming(get: Get, leagues: Sequence[str], days: Sequence[date]) -> Iterator[Any]:
    """By day, which costs the same for any number of leagues and needs no season."""
    for day in days:
        fixtures = get("/fixtures", date=day.isoformat())["response"]
        yield from (each for each in fixtures if not leagues or str(each["league"]["id"]) in leagues)


def fixtures(get: Get, _leagues: Sequence[str], ids: Sequence[str]) -> Iterator[Any]:
    query = {"id": ids[0]} if len(ids) == 1 else {"ids": "-".join(ids)}
    yield from get("/fixtures", **query)["response"]


def ratings(get: Get, team: str, season: str) -> dict[str, float]:
    """Each competition's average counts by the matches that he played in it."""
    averages = {}
    for page in range(1, MOST_PAGES + 1):
        body = get("/players", team=team, season=season, page=page)
        for entry in body["response"]:
            games = [each["games"] for each in entry["statistics"]]
            rated = [(float(each["rating"]), each["appearences"] or 1) for each in games if each["rating"]]
            if rated:
                played = sum(count for _, count in rated)
                averages[str(entry["player"]["id"])] = sum(mean * count for mean, count in rated) / played
        if page >= body["paging"]["total"]:
            break
    return averages


def plan(get: Get) -> str:
    return tidy(get("/status")["response"]["subscription"]["plan"])


provider = Provider("API-Football v3", recognises, read, "Data: API-Football.")
live = LiveProvider(
    slug="api-football",
    name="API-Football",
    url="https://v3.football.api-sports.io",
    key_header="x-apisports-key",
    batch=20,
    poll_seconds=30,
    delay_seconds=90,
    check=check,
    quotas=quotas,
    upcoming=upcoming,
    fixtures=fixtures,
    snapshot=snapshot,
    ratings=ratings,
    plan=plan,
    free_plan=FreePlan(requests_a_day=100, days_listed=2),
)
