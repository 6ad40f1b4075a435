"""Liveness, readiness and metrics. Every process has them; the front door passes none on."""

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from rtff_shared.http.context import get_runtime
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
