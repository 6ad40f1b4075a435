"""Finding and ending the processes of a child, even when it, or the launcher, is already dead."""

import os
import signal
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil

from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.folder import DataFolder, read_json

# Set for every child, to the data folder's path.
MARK = "RTFF_LAUNCHED_FROM"


class Trace(msgspec.Struct, frozen=True):
    """Enough to recognise a child later. A process id alone may by then be somebody else's."""

    name: str
    pid: int
    started: float
    stop_signal: int


def family(trace: Trace, data: Path) -> list[psutil.Process]:
    """The child, which leads a process group, and everything living that came from it."""
    with suppress(psutil.Error):
        leader = psutil.Process(trace.pid)
        if abs(leader.create_time() - trace.started) < 0.5 and _living(leader):
            return [leader, *leader.children(recursive=True)]
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if os.getpgid(pid) == trace.pid:
                process = psutil.Process(pid)
                if Path(process.cwd()).is_relative_to(data) or process.environ().get(MARK) == str(data):
                    found.append(process)
            elif trace.name == "postgres":
                # Each of PostgreSQL's processes leaves the group.
                process = psutil.Process(pid)
                if process.name() == "postgres" and Path(process.cwd()) == data / "postgres":
                    found.append(process)
    return found


def send(processes: Iterable[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.send_signal(number)


def end(traces: Iterable[Trace], data: Path, grace: float) -> None:
    """Ask the children to stop, then kill whatever of them is left after `grace` seconds."""
    families = [(trace, family(trace, data)) for trace in traces]
    everybody = [process for _, processes in families for process in processes]
    if grace:
        for trace, processes in families:
            leaders = [process for process in processes if process.pid == trace.pid]
            send(leaders or processes, trace.stop_signal)
        send(everybody, signal.SIGCONT)
        _wait(everybody, grace)
    send(everybody, signal.SIGKILL)
    _wait(everybody, 5)
    # One may have forked between the look and the signal.
    late = [process for trace, _ in families for process in family(trace, data)]
    send(late, signal.SIGKILL)
    _wait(late, 5)


def sweep(folder: DataFolder) -> None:
    """End what an earlier launcher left running. The caller holds the folder's lock."""
    with suppress(LaunchError):
        end(read_json(folder.children_file, list[Trace]) or [], folder.path, grace=5)
    folder.children_file.unlink(missing_ok=True)


def _living(process: psutil.Process) -> bool:
    try:
        # A leader is called a zombie while its other threads still hold its ports and files.
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.Error:
        return False


def _wait(processes: list[psutil.Process], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while (processes := list(filter(_living, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
