"""The processes that make up a stack, under `rtff up` and under Compose alike."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rtff_shared.service import Service

PACKAGES = {
    "lobby": "rtff_lobby",
    "draft": "rtff_draft",
    "scoring": "rtff_scoring",
    "feed": "rtff_feed_ingest",
}
SERVICES = tuple(PACKAGES)
PROCESSES = (
    "lobby-api",
    "lobby-streams",
    "lobby-worker",
    "draft-api",
    "draft-streams",
    "draft-worker",
    "scoring-api",
    "scoring-streams",
    "scoring-worker",
    "feed-api",
    "feed-streams",
    "feed-worker",
)
BEHIND_FRONT_DOOR = tuple(name for name in PROCESSES if not name.endswith("-worker"))


def service_of(process: str) -> str:
    return process.partition("-")[0]


def load_service(name: str) -> "Service":
    service: Service = import_module(f"{PACKAGES[name]}.wiring").service
    return service


def password_variable(service: str) -> str:
    """The setting in which `rtff migrate` finds a service's database password."""
    return f"RTFF_{service.upper()}_DATABASE_PASSWORD"
