import pytest

from rtff_shared.personal_data import renamed, without_name


@pytest.mark.parametrize(
    ("text", "name", "kept", "expected"),
    [
        ("Sam v Sam 2 has begun.", "Sam", ["Sam 2"], "X v Sam 2 has begun."),
        ("Kane picked Harry Kane.", "Kane", ["Harry Kane"], "X picked Harry Kane."),
        ("Al and Alder share first place.", "Al", [], "X and Alder share first place."),
        ("Full time: (.*)\\1 wins.", "(.*)\\1", [], "Full time: X wins."),
        ("⚽ 2–1 Bo", "⚽", [], "X 2–1 Bo"),
    ],
)
def test_only_the_name_itself_leaves_a_sentence(text, name, kept, expected):
    assert without_name(text, name, "X", kept) == expected


def test_a_namesake_keeps_their_name():
    room = {"managers": [{"id": "abcdef", "name": "Sam"}, {"id": "other", "name": "Sam"}]}
    assert [each["name"] for each in renamed(room, "abcdef")["managers"]] == ["Former player abcd", "Sam"]
