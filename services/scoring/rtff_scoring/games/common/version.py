"""What a client asks first: what this server is, and what it can do."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import TypedDict

from flask_smorest import Blueprint

from rtff_shared.http.auth import ANYBODY, allow
from rtff_shared.messages.descriptions import GameDescription

# What has come since 0.1.0. The client guide says where each begins. A name is never taken away.
FEATURES = (
    "clubs",
    "compact_stream",
    "forecasts",
    "house_rules",
    "own_matches",
    "receipts",
    "recovery",
    "reminders",
    "rounds",
)


class GameServer(TypedDict):
    version: str
    rulesets: dict[str, list[int]]
    """For each `kind` of room, the versions of its rules that are known here. A new game gets the last."""
    features: list[str]
    """What this server offers beyond release 0.1.0, such as `clubs` or `compact_stream`."""


def version_routes(descriptions: Sequence[GameDescription]) -> Blueprint:
    blp = Blueprint("Server", __name__)
    rulesets: dict[str, list[int]] = {}
    for each in sorted(descriptions, key=lambda each: each.rules_version):
        rulesets.setdefault(each.kind, []).append(each.rules_version)
    server = GameServer(version=version("rtff"), rulesets=rulesets, features=list(FEATURES))

    @blp.get("/v1/version")
    @allow(ANYBODY)
    @blp.response(200)
    def read_version() -> GameServer:
        """Read the server's version, rulesets and features."""
        return server

    return blp
