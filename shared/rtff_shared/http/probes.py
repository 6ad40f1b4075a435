"""Liveness, readiness, metrics and the front door's knock. No request from outside reaches them."""

from flask import Blueprint, Response, current_app
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from rtff_shared import outages
from rtff_shared.http.context import get_db, get_runtime
from rtff_shared.problems import UNAVAILABLE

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
