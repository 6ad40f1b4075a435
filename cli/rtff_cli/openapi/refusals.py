"""Which problems an operation can answer with."""

from collections.abc import Iterable
from itertools import groupby

from rtff_cli.openapi.schemas import Schema
from rtff_shared import problems
from rtff_shared.http.routes import OPERATORS, WATCHERS, Route
from rtff_shared.problems import ErrorCode

PROBLEM: Schema = {
    "description": "An RFC 9457 problem. Some codes add members of their own.",
    "type": "object",
    "properties": {
        "type": {"type": "string", "format": "uri"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "description": "Stable. Each reply lists the codes that it can have."},
        "detail": {"type": "string", "description": "What went wrong this time, fit to show to a person."},
        "fields": {
            "type": "object",
            "additionalProperties": {"type": "string"},
            "description": "With `malformed`: what is wrong with each member of the body or query.",
        },
    },
    "required": ["type", "title", "status", "code", "detail"],
    "additionalProperties": True,
}


def refusals_of(route: Route) -> list[ErrorCode]:
    """Its own, and those of the front door, tokens, codes and validation."""
    found = [*route.errors, problems.BAD_REQUEST, problems.TOO_LARGE, problems.UNAVAILABLE]
    if "nobody" not in route.roles:
        found += [problems.UNAUTHENTICATED, problems.TOKEN_EXPIRED]
    if not set(WATCHERS) <= set(route.roles):
        found.append(problems.FORBIDDEN)
    if "<" in route.path:
        found.append(problems.NOT_FOUND)
    if "<code>" in route.path:
        found += [problems.UNKNOWN_CODE, problems.NOT_A_MEMBER, problems.RATE_LIMITED]
    if route.query or route.method != "GET":
        found.append(problems.MALFORMED)
    if route.method != "GET":
        found.append(problems.KEY_REUSED)
    if route.method != "GET" and route.roles != OPERATORS:
        found.append(problems.RATE_LIMITED)
    return found


def problem_responses(refusals: Iterable[ErrorCode], problem: Schema) -> dict[str, Schema]:
    ordered = sorted(
        {kind.code: kind for kind in refusals}.values(), key=lambda kind: (kind.status, kind.code)
    )
    responses = {}
    for status, group in groupby(ordered, key=lambda kind: kind.status):
        kinds = list(group)
        responses[str(status)] = {
            "description": "\n".join(f"- `{kind.code}`: {kind.title}" for kind in kinds),
            "x-error-codes": [kind.code for kind in kinds],
            "content": {"application/problem+json": {"schema": problem, "example": kinds[0]().as_json()}},
        }
        if status in (429, 503):
            responses[str(status)]["headers"] = {"Retry-After": {"$ref": "#/components/headers/RetryAfter"}}
    return responses
