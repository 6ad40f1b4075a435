"""Which problems an operation can answer with."""

from itertools import groupby
from typing import Any

from rtff_cli.openapi.structs import SCHEMAS, Json
from rtff_shared import problems
from rtff_shared.http.auth import OPERATORS, WATCHERS
from rtff_shared.problems import ErrorCode


def problem_responses(view: Any, path: str, is_validated: bool) -> dict[str, Json]:
    distinct = {kind.code: kind for kind in _refusals(view, path, is_validated)}
    ordered = sorted(distinct.values(), key=lambda kind: (kind.status, kind.code))
    responses = {}
    for status, group in groupby(ordered, key=lambda kind: kind.status):
        kinds = list(group)
        content = {"schema": {"$ref": f"{SCHEMAS}Problem"}, "example": kinds[0]().as_json()}
        responses[str(status)] = {
            "description": "\n".join(f"- `{kind.code}`: {kind.title}" for kind in kinds),
            "x-error-codes": [kind.code for kind in kinds],
            "content": {"application/problem+json": content},
        }
        if status in (429, 503):
            responses[str(status)]["headers"] = {"Retry-After": {"$ref": "#/components/headers/RetryAfter"}}
    return responses


def _refusals(view: Any, path: str, is_validated: bool) -> list[ErrorCode]:
    """The view's own, and those of the front door, tokens, codes and validation."""
    found = [*getattr(view, "errors", ()), problems.BAD_REQUEST, problems.TOO_LARGE, problems.UNAVAILABLE]
    if "nobody" not in view.roles:
        found += [problems.UNAUTHENTICATED, problems.TOKEN_EXPIRED, problems.TOKEN_REVOKED]
    if not set(WATCHERS) <= set(view.roles):
        found.append(problems.FORBIDDEN)
    if "{" in path:
        found.append(problems.NOT_FOUND)
    if "{code}" in path:
        found += [problems.UNKNOWN_CODE, problems.NOT_A_MEMBER, problems.RATE_LIMITED]
    if is_validated:
        found.append(problems.MALFORMED)
    if hasattr(view, "is_transactional"):
        found += [problems.MALFORMED, problems.KEY_REUSED]
        if view.roles != OPERATORS:
            found.append(problems.RATE_LIMITED)
    return found
