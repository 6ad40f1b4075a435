import random

import pytest

from rtff_lobby.names import MAX_NAME_LENGTH, look_alike, numbered
from rtff_shared.text import characters, is_one_emoji, tidy

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "sam "),
        ("Sam", "S\u200bam"),
        ("Sam", "\u202eSam"),
        ("Sam", "S\u0430m"),
        ("Sam", "Ｓａｍ"),
        ("Sam", "𝐒𝐚𝐦"),
        ("Sam Lee", "Sam\u00a0 Lee"),
        ("Jos\u00e9", "Jose\u0301"),
        ("Straße", "STRASSE"),
        ("Ian", "lan"),
        ("B0B", "BOB"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_these_look_the_same(one, other):
    assert look_alike(tidy(one), [tidy(other)])
    assert look_alike(tidy(other), [tidy(one)])


@pytest.mark.parametrize(
    ("one", "other"),
    [("Jose", "José"), ("Ian", "Lan"), ("Sam", "Sam 2"), ("明", "朋"), ("👍🏻", "👍🏿"), (SCOTLAND, WALES)],
)
def test_these_differ(one, other):
    assert look_alike(tidy(one), [tidy(other)]) is None


@pytest.mark.parametrize(
    "name", ["Ødegaard", "محمد", "علی\u200cرضا", "श्रेया", "손흥민", "👨\u200d👩\u200d👧", SCOTLAND, "<b>&amp;"]
)
def test_any_script_or_emoji_is_kept_whole(name):
    assert tidy(name) == name


def test_a_suggestion_is_free_and_fits():
    assert numbered("Sam", ["sam", "SAM 2"]) == "Sam 3"
    assert len(characters(numbered("é" * MAX_NAME_LENGTH, []))) <= MAX_NAME_LENGTH


def test_a_reaction_is_one_emoji():
    assert all(map(is_one_emoji, ["⚽", "🇳🇴", "👨\u200d👩\u200d👧", "3\ufe0f\u20e3"]))
    assert not any(map(is_one_emoji, ["a", "3", "⚽⚽"]))


def test_tidied_text_is_one_line_that_a_hidden_space_does_not_disguise():
    chance = random.Random(1)
    awkward = "ae3 \t\n\x1b\u0301\u200b\u200c\u200d\u202e\u2028\u2066\u3164\ufe0f\u20e3❤👩🏽مक明"
    for _ in range(1000):
        text = "".join(chance.choices(awkward, k=chance.randint(1, 8)))
        tidied = tidy(text)
        assert not set(tidied) & set("\t\n\x1b\u200b\u202e\u2028\u2066\u3164")
        assert look_alike(tidied, [tidy(f"{text}\u200b ")]) is not None
