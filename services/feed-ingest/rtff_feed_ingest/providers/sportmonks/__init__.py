"""Sportmonks v3: its requests, its errors and quota, and its saved replies."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from rtff_feed_ingest.providers.interface import Document, Provider, UnreadableMatch, has_keys, lists
from rtff_feed_ingest.providers.reconstruction import reconstruct
from rtff_feed_ingest.providers.sheets import tidy
from rtff_feed_ingest.providers.snapshots import Get, LiveProvider, ProviderError, Quota
from rtff_feed_ingest.providers.sportmonks.fixture import snapshot
from rtff_shared.match_log import Recording

FIXTURE = ("id", "state_id")
EVERYTHING = "participants;league;scores;periods;events;lineups.details;metadata"
RATING = 118
MOST_PAGES = 20


def recognises(document: Document) -> bool:
    content = document.content
    is_refusal = has_keys(content, "message") and content.keys() <= {"message", "link", "reset_code"}
    return is_refusal or has_keys(content, "rate_limit", "subscription") or bool(_fixtures(content))


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    fixtures = [each for document in documents for each in _fixtures(document.content)]
    if not fixtures:
        first = documents[0]
        if "message" in first.content:
            raise UnreadableMatch(f"{first.name}: this is an error, not a match: {_message(first.content)}")
        raise UnreadableMatch(f"{first.name}: this reply holds no fixture. Save the one to /fixtures/ID.")
    if not all(each.get("participants") for each in fixtures):
        raise UnreadableMatch(f"The Sportmonks reply has no teams. Ask for it with include={EVERYTHING}.")
    return reconstruct([snapshot(each) for each in fixtures], wanted)


def _fixtures(content: Any) -> list[Any]:
    inner = content["data"] if has_keys(content, "data") else content
    return [inner] if has_keys(inner, *FIXTURE) else list(inner) if lists(inner, *FIXTURE) else []


def _message(body: Any) -> str:
    return tidy(str(body.get("message") or "The reply has no `data`."), 300)


def check(body: Any, _now: float) -> None:
    """An empty result has a `message` in place of `data`, and so has an error."""
    if "data" not in body and not _message(body).startswith("No result"):
        raise ProviderError(_message(body))


def quotas(_headers: Mapping[str, str], body: Any, _now: float) -> list[Quota]:
    """Each kind of entity has an hourly quota of its own. Only the one for fixtures can run short."""
    limit = body.get("rate_limit")
    if not limit or limit.get("requested_entity", "Fixture") != "Fixture":
        return []
    return [Quota(int(limit["remaining"]), float(limit["resets_in_seconds"]))]


def upcoming(get: Get, leagues: Sequence[str], days: Sequence[date]) -> Iterator[Any]:
    for page in range(1, MOST_PAGES + 1):
        body = get(
            f"/fixtures/between/{days[0]}/{days[-1]}",
            include="participants;league",
            per_page=50,
            page=page,
            **_only(leagues),
        )
        yield from (each for each in _fixtures(body) if not each.get("placeholder"))
        if not (body.get("pagination") or {}).get("has_more"):
            return


def fixtures(get: Get, leagues: Sequence[str], ids: Sequence[str]) -> Iterator[Any]:
    """Matches in play must be read from /livescores, which has the others for a short while only."""
    in_play = _fixtures(get("/livescores", include=EVERYTHING, **_only(leagues)))
    found = {str(each["id"]): each for each in in_play}
    yield from (found[each] for each in ids if each in found)
    if others := [each for each in ids if each not in found]:
        yield from _fixtures(get(f"/fixtures/multi/{','.join(others)}", include=EVERYTHING))


def ratings(get: Get, team: str, season: str) -> dict[str, float]:
    squad = get(f"/squads/seasons/{season}/teams/{team}", include="details").get("data") or []
    return {
        str(member["player_id"]): float(each["value"]["average"])
        for member in squad
        for each in member.get("details") or ()
        if each["type_id"] == RATING and each["value"].get("average")
    }


def plan(get: Get) -> str:
    subscriptions = get("/livescores")["subscription"]
    return tidy(", ".join(each["plan"] for subscription in subscriptions for each in subscription["plans"]))


def _only(leagues: Sequence[str]) -> dict[str, str]:
    return {"filters": f"fixtureLeagues:{','.join(leagues)}"} if leagues else {}


provider = Provider("Sportmonks v3", recognises, read, "Data: Sportmonks.")
live = LiveProvider(
    slug="sportmonks",
    name="Sportmonks",
    url="https://api.sportmonks.com/v3/football",
    key_header="Authorization",
    batch=25,
    poll_seconds=15,
    delay_seconds=60,
    check=check,
    quotas=quotas,
    upcoming=upcoming,
    fixtures=fixtures,
    snapshot=snapshot,
    ratings=ratings,
    plan=plan,
)
