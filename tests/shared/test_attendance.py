from collections import Counter
from types import SimpleNamespace

from rtff_shared.attendance import Attendance
from rtff_shared.tokens import Caller


def test_requests_are_reported_once_and_a_stream_in_each_cycle_and_once_after_it_closes():
    attendance = Attendance(None, None)
    callers = Caller("guest", id="ann"), Caller("spectator", room="ROOM")
    source = SimpleNamespace(subscribers={"ROOM": [SimpleNamespace(caller=each) for each in callers]})

    def cycle():
        return Counter(each for turn in range(5) for each in attendance.gather([source], turn))

    for _ in range(3):
        attendance.note("GAME", "bo")
    assert cycle() == {("GAME", "bo"): 1, ("ROOM", "ann"): 1}
    assert cycle() == {("ROOM", "ann"): 1}
    source.subscribers.clear()
    assert (cycle(), cycle()) == ({("ROOM", "ann"): 1}, {})
