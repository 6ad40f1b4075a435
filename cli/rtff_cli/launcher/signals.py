"""Being told to stop, for a command that runs a stack."""

import signal
from collections.abc import Callable
from types import FrameType

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def interrupt_once(say: Callable[[str], None]) -> None:
    """From now on the first stop signal raises KeyboardInterrupt, and later ones are ignored."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        # A second Ctrl-C must not cut the clearing up short.
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)
        say("Stopping ...")
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is no reason to stop.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
