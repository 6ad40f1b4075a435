"""What a run counted, and what it found wrong."""

import threading
import traceback
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple


class Finding(NamedTuple):
    check: str
    text: str


class Evidence:
    def __init__(self, say):
        self.say = say
        self.faults = []
        self.counts = Counter()
        self.findings = []
        self.slowest_answer = 0.0
        self._lock = threading.Lock()

    def count(self, what, more=1):
        with self._lock:
            self.counts[what] += more

    def note_fault(self, fault, victim):
        self.faults.append((fault, victim))
        self.say(f"{fault} {victim}")

    def note_answer(self, seconds):
        with self._lock:
            self.slowest_answer = max(self.slowest_answer, seconds)

    def find(self, check, text):
        if not self.findings:
            self.say(f"FAILED, {check}: {text[:900]}")
        self.findings.append(Finding(check, text))

    def expect(self, check, what, found, expected):
        if found != expected:
            self.find(check, f"{what}{difference(found, expected)}")

    @contextmanager
    def guarding(self, what):
        """For a thread's work, whose failure would otherwise go unseen."""
        try:
            yield
        except Exception:
            self.find("progress", f"{what} stopped: {traceback.format_exc(limit=-4)}")

    def summary(self, most_of_a_check=3):
        lines = []
        for check, count in Counter(each.check for each in self.findings).items():
            texts = [each.text for each in self.findings if each.check == check]
            lines += [f"{check} ({count}):", *(f"  {text[:900]}" for text in texts[:most_of_a_check])]
        return "\n".join(lines)


def difference(found, expected):
    """The first place in which two JSON values differ."""
    if isinstance(found, dict) and isinstance(expected, dict):
        for name in (*expected, *found):
            if found.get(name) != expected.get(name):
                return f".{name}{difference(found.get(name), expected.get(name))}"
    elif isinstance(found, list) and isinstance(expected, list):
        for index, (one, other) in enumerate(zip(found, expected, strict=False)):
            if one != other:
                return f"[{index}] is {one!r}, not {other!r}"
        shorter = min(len(found), len(expected))
        odd = (found[shorter:] or expected[shorter:])[0]
        return f" has {len(found)} items, not {len(expected)}; the first odd one is {odd!r}"
    return f" is {found!r}, not {expected!r}"
