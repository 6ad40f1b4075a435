import pytest

from rtff_lobby.reminders.wording import placing


@pytest.mark.parametrize(
    ("place", "places", "total", "words"),
    [
        (1, [1], 0, "You scored 0 points."),
        (1, [1, 2], 12.25, "You won, with 12¼ points."),
        (1, [1, 1], 1, "You share first place, with 1 point."),
        (2, [1, 2, 2], -0.5, "You came joint 2nd of 3, with −½ point."),
        (13, list(range(1, 61)), 3.75, "You came 13th of 60, with 3¾ points."),
        (21, list(range(1, 61)), -2, "You came 21st of 60, with −2 points."),
    ],
)
def test_a_result_is_exact_to_the_quarter(place, places, total, words):
    assert placing(place, places, total, is_correction=False) == f"Full time. {words}"
