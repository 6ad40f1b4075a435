"""The `rtff` command, run as an operator runs it."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import psutil

from rtff_cli.client import Client
from rtff_cli.launcher.child import python_module
from rtff_cli.launcher.folder import DataFolder, read_json
from rtff_cli.launcher.leftovers import Trace
from tests.support.waiting import eventually


def rtff(*arguments, env=None, expect=0, **options):
    command = python_module("rtff_cli", *map(str, arguments))
    options = {"text": True, "env": {**os.environ, **(env or {})}, **options}
    done = subprocess.run(command, capture_output=True, timeout=200, **options)
    assert done.returncode == expect, (done.stdout, done.stderr)
    return done


def refusal(*arguments, **options):
    """The one line with which a command fails."""
    lines = rtff(*arguments, expect=1, **options).stderr.splitlines()
    assert len(lines) == 1, lines
    return lines[0]


class Up:
    """A running `rtff up`."""

    def __init__(self, process, data):
        self.process = process
        self.folder = DataFolder(data)
        self.output = ""
        while "Ctrl-C" not in self.output:
            line = process.stdout.readline()
            assert line, f"rtff up ended: {self.output}"
            self.output += line
        self.running = self.folder.running()
        self.operator = Client(self.running.local_url, self.running.operator_token)

    def pid(self, name):
        return next(
            each.pid for each in read_json(self.folder.children_file, list[Trace]) if each.name == name
        )

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def end(self, number):
        """Signal the launcher. Returns its exit status, and whatever it had started that outlives it."""
        family = self.family()
        self.process.send_signal(number)
        return self.process.wait(timeout=90), living(family)


@contextmanager
def up(data, *arguments, env=None):
    command = python_module("rtff_cli", "up", "--port", "0", "--data", str(data), *map(str, arguments))
    settings = {**os.environ, "RTFF_RATE_LIMITS": "0", **(env or {})}
    with subprocess.Popen(
        command, env=settings, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            started = Up(process, data)
            try:
                yield started
            finally:
                started.operator.close()
        finally:
            process.send_signal(signal.SIGTERM)


def living(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def wait_until_well(data):
    command = python_module("rtff_cli", "status", "--data", str(data))
    eventually(lambda: subprocess.run(command, capture_output=True).returncode == 0, timeout=90, interval=0.5)
