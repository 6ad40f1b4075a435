"""Whole stacks for tests."""

import os
import re
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rtff_cli.launcher.plan import Plan
from rtff_cli.launcher.stack import Stack
from rtff_cli.processes import SERVICES
from tests.support.databases import empty_database
from tests.support.push_service import push_service

_TROUBLE = re.compile(
    r'"level": ?"(error|critical)"|^Traceback|^[\w.]+(Error|Exception)\b|\[(emerg|alert|crit)\]'
)
_running = []
# Without bytecode on disk, each of a stack's processes would compile the checkout anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@contextmanager
def running_stack(servers, *, env=None, services=None, **plan):
    """With `servers` None it has a PostgreSQL and a RabbitMQ of its own. Other arguments are `Plan`'s."""
    with ExitStack() as cleanup:
        settings = {"RTFF_RATE_LIMITS": "0", "RTFF_PUSH_SERVICES": push_service().origin}
        if servers:
            database = cleanup.enter_context(empty_database(servers))
            plan |= {"database_url": database.admin_url, "amqp_url": database.amqp_url}
            settings["RTFF_AMQP_PREFIX"] = database.amqp_prefix
        if "data" not in plan:
            plan["data"] = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="rtff-stack-")))
        stack = Stack(Plan(env=settings | (env or {}), services=tuple(services or SERVICES), **plan))
        cleanup.enter_context(stack)
        _running.append(stack)
        cleanup.callback(_running.remove, stack)
        yield stack


def logged_errors():
    """The latest errors in the log of each running stack's children."""
    return "\n".join(
        f"{log.stem}: {line[-3000:]}"
        for stack in _running
        for log in sorted(stack.folder.logs.glob("*.log"))
        for line in list(filter(_TROUBLE.search, log.read_text(errors="replace").splitlines()))[-3:]
    )
