"""One primary-key SELECT, and one INSERT, on the server, driver and pool that the services use."""

import os
import sys
from typing import Any

from rtff_cli.web_server import WebServer


def make_app() -> Any:
    # Imported in the worker, once gevent has patched the standard library.
    from flask import Flask, request
    from psycopg_pool import ConnectionPool

    app = Flask(__name__)
    pool = ConnectionPool(os.environ["DATABASE_URL"], kwargs={"autocommit": True}, min_size=8, open=True)
    app.extensions["runtime"] = pool

    @app.get("/rows/<code>")
    def read(code: str) -> dict[str, Any]:
        with pool.connection() as db:
            rows = db.execute("SELECT room, revision FROM games WHERE code = %s", (code,)).fetchall()
        return {"room": rows[0][0], "revision": rows[0][1]}

    @app.post("/rows/<code>")
    def write(code: str) -> dict[str, Any]:
        with pool.connection() as db:
            db.execute("INSERT INTO plain_rows (code, card) VALUES (%s, %s)", (code, request.json["card"]))
        return {"stored": True}

    return app


if __name__ == "__main__":
    WebServer(sys.argv[1], make_app).run()
