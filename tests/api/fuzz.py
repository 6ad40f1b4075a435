"""`python -m tests.api.fuzz [OPTION...]`: schemathesis on a throw-away stack. Options go to `st run`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.api.contract import operations
from tests.api.scenes import Scenes
from tests.support.servers import open_servers
from tests.support.stacks import logged_errors, running_stack

HOOKS = Path(__file__).with_name("fuzz_hooks.py")


def settings(stack):
    # A stream does not end by itself.
    lines = ["max-stream-events = 1", f"hooks = {json.dumps(str(HOOKS))}"]
    # Generated keys repeat, and a repeated key hides the route's own answer. The tour tests keys.
    lines.append('parameters."header.Idempotency-Key" = ""')
    # Its own list of refusals lacks 413, which the front door gives to a search of over 8 KB.
    refusals = [400, 401, 403, 404, 405, 406, 409, 413, 415, 422, 428, 429, "5xx"]
    lines.append(f"checks.negative_data_rejection.expected-statuses = {json.dumps(refusals)}")
    scenes = Scenes(stack)
    for name, operation in operations(stack.client().get("/v1/openapi.json")).items():
        token, parameters = scenes.of(operation)
        lines += [
            "[[operations]]",
            f'include-operation-id = "{name}"',
            f'headers.Authorization = "Bearer {token}"',
            *(f"parameters.{json.dumps(key)} = {json.dumps(value)}" for key, value in parameters.items()),
        ]
    return "\n".join(lines)


def schemathesis(stack, folder, *options, **how):
    (folder / "schemathesis.toml").write_text(settings(stack))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{stack.url}/v1/openapi.json"]
    # A schema cannot say that a cursor must be the server's, or an event's footballer on the sheet.
    usual = ["--checks=all", "--exclude-checks=positive_data_acceptance", "--generation-database=none"]
    return subprocess.run([*command, *usual, "--suppress-health-check=all", *options], cwd=folder, **how)


if __name__ == "__main__":
    with open_servers() as servers, running_stack(servers) as stack, tempfile.TemporaryDirectory() as folder:
        status = schemathesis(stack, Path(folder), *sys.argv[1:]).returncode
        print(logged_errors())
    sys.exit(status)
