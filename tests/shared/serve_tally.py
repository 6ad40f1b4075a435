"""`python -m tests.shared.serve_tally api|streams FD` runs the tally service as a real one is run."""

import sys

from rtff_cli.web_server import WebServer


def build():
    # Not at the top: gunicorn's worker must patch the standard library before these are loaded.
    from tests.shared.tally import service

    return service.api_app() if sys.argv[1] == "api" else service.streams_app()


if __name__ == "__main__":
    WebServer(f"fd://{sys.argv[2]}", build, serves_streams=sys.argv[1] == "streams").run()
