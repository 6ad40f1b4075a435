"""Liveness, readiness and metrics. Every process has them; the front door passes none on."""

from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from rtff_shared.problems import UNAVAILABLE
from rtff_shared.runtime import Runtime


def add_probes(app: Flask, runtime: Runtime) -> None:
    @app.get("/healthz")
    def alive() -> dict[str, str]:
        return {"status": "alive"}

    @app.get("/readyz")
    def ready() -> dict[str, str]:
        if missing := runtime.unreachable():
            raise UNAVAILABLE(f"The {missing} does not answer.")
        return {"status": "ready"}

    @app.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)
