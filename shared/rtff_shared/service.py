"""A service, as its `wiring` declares it, and the three kinds of process that run it."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flask import Flask
from flask_smorest import Blueprint
from prometheus_client import REGISTRY
from werkzeug.serving import make_server

from rtff_shared import revocations
from rtff_shared.attendance import Report, tell_the_lobby
from rtff_shared.custodian import Custodian
from rtff_shared.http.app import create_app
from rtff_shared.inbox import Handlers
from rtff_shared.messages import ServiceName
from rtff_shared.messages.identity import TokensRevoked
from rtff_shared.operations import FigureCollector, Figures, operator_routes
from rtff_shared.outages import GiveBack
from rtff_shared.personal_data import PersonalData
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Task, Timer, Worker


@dataclass(frozen=True)
class Service:
    name: ServiceName
    migrations: Path
    routes: Sequence[Blueprint] = ()
    handlers: Handlers = field(default_factory=dict)
    timers: Sequence[Timer] = ()
    tasks: Sequence[Task] = ()
    figures: Figures = field(default=lambda _: {})
    personal_data: Sequence[PersonalData] = ()
    report_sightings: Report = field(default=tell_the_lobby)
    give_back: GiveBack | None = None

    @property
    def all_routes(self) -> list[Blueprint]:
        return [*self.routes, operator_routes(self.name, self.figures)]

    def api_app(self, runtime: Runtime | None = None) -> Flask:
        app = create_app(runtime or Runtime.open(self.name), self.all_routes, report=self.report_sightings)
        app.config["GIVE_BACK"] = self.give_back
        return app

    def streams_app(self) -> Flask:
        return create_app(
            Runtime.open(self.name), self.routes, serves_streams=True, report=self.report_sightings
        )

    def worker(self, runtime: Runtime) -> Worker:
        custodian = Custodian(self.name, self.personal_data)
        handlers: Handlers = {TokensRevoked: revocations.note, **custodian.handlers, **self.handlers}
        return Worker(runtime, handlers, [custodian.timer, *self.timers], self.tasks)

    def run_worker(self) -> None:
        runtime = Runtime.open(self.name)
        if runtime.settings.worker_address:
            REGISTRY.register(FigureCollector(runtime, self.figures))
            host, _, port = runtime.settings.worker_address.rpartition(":")
            logging.getLogger("werkzeug").setLevel(logging.WARNING)
            probes = make_server(host, int(port), create_app(runtime), threaded=True)
            threading.Thread(target=probes.serve_forever, daemon=True).start()
        try:
            self.worker(runtime).run_until_signalled()
        finally:
            runtime.close()
