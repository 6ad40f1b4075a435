"""Waiting for something that happens in another process."""

import time


def eventually(check, *, timeout=20.0, interval=0.05):
    """Call `check` until it returns something true without failing an assertion, and return that."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            result = check()
            assert result, f"{getattr(check, '__name__', check)} still gave {result!r} after {timeout} s"
            return result
        except AssertionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(interval)
