"""Gunicorn, as every API and stream process runs it."""

import gc
import json
import logging
import os
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from rtff_cli.launcher.limits import raise_file_limit

MOST_STREAMS_OPENING = 300


class WebServer(BaseApplication):
    """One gevent worker, so that a process's metrics are whole. More capacity is more processes."""

    def __init__(self, address: str, make_app: Callable[[], Any], serves_streams: bool = False) -> None:
        self._make_app = make_app
        self._settings = {
            "bind": address,
            "workers": 1,
            "worker_class": "gevent",
            "worker_connections": raise_file_limit(),
            "backlog": 8192,
            # Longer than nginx keeps an idle connection, so nginx never reuses one that is being closed.
            "keepalive": 75,
            "graceful_timeout": 5,
            "timeout": 60,
            # Only the front door can reach these processes.
            "forwarded_allow_ips": "*",
            # Whatever nginx lets through must fit, or gunicorn would refuse it with a page of HTML.
            "limit_request_line": 0,
            "limit_request_field_size": 0,
            "limit_request_fields": 4096,
            "control_socket_disable": True,
            "loglevel": "warning",
            "logger_class": _JsonLogger,
            "worker_exit": _leave_at_once,
        }
        if serves_streams:
            # An open stream leaves gunicorn. A crowd that waits in the kernel's queue costs no memory,
            # and is served sooner than if all were begun at once. An idle connection would hold a place.
            self._settings |= {"worker_connections": MOST_STREAMS_OPENING, "keepalive": 0}
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Called in the worker, after gevent has patched the standard library.
        app = self._make_app()
        # With thousands of games or streams in memory, a full collection is a pause that every phone sees.
        gc.freeze()
        gc.set_threshold(50_000, 20, 1000)
        return app


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created, UTC).isoformat().replace("+00:00", "Z")
        line = {"event": "gunicorn", "level": record.levelname.lower(), "timestamp": when}
        return json.dumps({**line, "message": super().format(record)})


class _JsonLogger(Logger):
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        for handler in self.error_log.handlers:
            handler.setFormatter(_JsonLines())


def _leave_at_once(_arbiter: Any, worker: Any) -> None:
    """Its requests are over. Finalising the interpreter under living greenlets only fills the log."""
    if worker.booted and worker.pid == os.getpid():
        worker.wsgi.extensions["runtime"].close()
        os._exit(0)
