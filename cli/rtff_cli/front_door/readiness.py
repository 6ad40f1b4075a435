"""When the front door may open."""

import http.client
import json
from contextlib import closing

from prometheus_client.parser import text_string_to_metric_families

# The workers that store the games' descriptions.
DESCRIBED_WORKERS = ("lobby-worker", "draft-worker")


def get(address: str, path: str) -> tuple[int, bytes]:
    return ask(address, "GET", path)


def ask(address: str, method: str, path: str, timeout: float = 3) -> tuple[int, bytes]:
    """The status and body from a process at HOST:PORT. Status 0 is no answer."""
    try:
        with closing(http.client.HTTPConnection(address, timeout=timeout)) as connection:
            connection.request(method, path)
            response = connection.getresponse()
            return response.status, response.read()
    except (OSError, http.client.HTTPException):
        return 0, b""


def is_ready(address: str) -> bool:
    return get(address, "/readyz")[0] == 200


def has_a_match(feed_address: str) -> bool:
    status, body = get(feed_address, "/v1/matches")
    return status == 200 and bool(json.loads(body)["items"])


def knows_the_games(worker_address: str) -> bool:
    """Whether scoring's descriptions have reached this worker's service."""
    status, body = get(worker_address, "/metrics")
    metrics = text_string_to_metric_families(body.decode() if status == 200 else "")
    return any(each.name == "rtff_described_games" and each.samples[0].value > 0 for each in metrics)
