"""How another command asks a running stack to scale: by a file in its data folder."""

import secrets
import time
from collections.abc import Callable, Mapping

from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.folder import DataFolder, Running, read_json, write_json
from rtff_cli.launcher.plan import check_counts


def ask_to_scale(folder: DataFolder, counts: Mapping[str, int]) -> Running:
    """Returns once the new processes are ready and the surplus has stopped."""
    check_counts(counts)
    request = folder.run / f"{time.time_ns()}-{secrets.token_hex(4)}.scale"
    reply = request.with_suffix(".reply")
    if folder.running():
        write_json(request, counts)
    while running := folder.running():
        if (failure := read_json(reply, str)) is not None:
            reply.unlink()
            if failure:
                raise LaunchError(failure)
            return folder.running() or running
        time.sleep(0.1)
    raise LaunchError(f"No stack is running in {folder.path}. Start one with `rtff up`.")


def answer_requests(folder: DataFolder, scale: Callable[[Mapping[str, int]], None]) -> None:
    for request in sorted(folder.run.glob("*.scale")):
        failure = ""
        try:
            scale(read_json(request, dict[str, int]) or {})
        except LaunchError as error:
            failure = error.message
        request.unlink()
        write_json(request.with_suffix(".reply"), failure)
