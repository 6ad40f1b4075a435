"""Liveness, readiness, metrics, draining and the front door's knock. No request from outside reaches them."""

import time

from flask import Blueprint, Response, current_app
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from rtff_shared import outages
from rtff_shared.http.context import get_db, get_runtime
from rtff_shared.problems import UNAVAILABLE

_TURNS_A_SECOND = 4
blp = Blueprint("probes", __name__)


@blp.get("/healthz")
def alive() -> dict[str, str]:
    return {"status": "alive"}


@blp.get("/readyz")
def ready() -> dict[str, str]:
    if missing := get_runtime().unreachable():
        raise UNAVAILABLE(f"The {missing} does not answer.")
    return {"status": "ready"}


@blp.get("/metrics")
def metrics() -> Response:
    return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)


@blp.post("/knock")
def knock() -> tuple[str, int]:
    if give_back := current_app.config.get("GIVE_BACK"):
        outages.note_knock(get_db(), give_back)
    return "", 204


@blp.get("/drain/<int(max=300):seconds>")
def drain(seconds: int) -> tuple[str, int]:
    """Before a stop, so that the other processes get these streams a few at a time. A hook can only GET."""
    for turns_left in range(seconds * _TURNS_A_SECOND, 0, -1):
        time.sleep(1 / _TURNS_A_SECOND)
        for source in current_app.config["SOURCES"]:
            source.end_a_share(turns_left)
    return "", 204
