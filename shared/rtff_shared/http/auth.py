"""Who is calling, and whether the route is for them."""

from collections.abc import Callable

from flask import g, request

from rtff_shared.http.context import get_runtime
from rtff_shared.http.documentation import View, with_attributes
from rtff_shared.problems import FORBIDDEN, TOKEN_REVOKED, UNAUTHENTICATED, Problem
from rtff_shared.tokens import NOBODY, Caller, Role, identify

ANYBODY: tuple[Role, ...] = ("nobody", "guest", "spectator", "operator")
WATCHERS: tuple[Role, ...] = ("guest", "spectator", "operator")
GUESTS: tuple[Role, ...] = ("guest",)
OPERATORS: tuple[Role, ...] = ("operator",)


def allow(roles: tuple[Role, ...]) -> Callable[[View], View]:
    """Every view needs this: without it nobody is let in."""
    return with_attributes(roles=roles)


def ends_own_token(view: View) -> View:
    """For a write whose retry must reach its stored reply. It calls `revocations.require_standing` itself."""
    return with_attributes(checks_own_token=True)(view)


def get_caller() -> Caller:
    caller: Caller = g.caller
    return caller


def authenticate(roles: tuple[Role, ...], checks_own_token: bool = False) -> None:
    runtime = get_runtime()
    try:
        caller = identify(runtime.settings, request.headers.get("Authorization"))
        if caller.subject and not checks_own_token and runtime.revocations.has_ended(caller):
            raise TOKEN_REVOKED()
    except Problem:
        # A phone with a stale token must still be able to list matches and get a new one.
        if "nobody" not in roles:
            raise
        caller = NOBODY
    if caller.role not in roles:
        kind = UNAUTHENTICATED if caller is NOBODY else FORBIDDEN
        raise kind(f"This route is for a token of this kind: {' or '.join(roles)}.")
    g.caller = caller
