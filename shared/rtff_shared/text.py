"""Tidies what people type, so that what is stored is what others see."""

import unicodedata
from functools import lru_cache

import regex

# Line breaks, spaces of every width, and the letters and symbols that are drawn as a gap.
_GAPS = regex.compile(r"[\s\u2800\u3164\uffa0\U0001d159]+")
# Only these three tag sequences are drawn. With any other, a black flag hides its tags.
HOME_NATION_FLAG = "|".join(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in nation) + "\U000e007f"
    for nation in ("gbeng", "gbsct", "gbwls")
)
_PICTURE = r"\p{Extended_Pictographic}"
_JOINING_LETTER = r"[[\p{L}\p{M}]--[\p{Latin}\p{Greek}\p{Cyrillic}\p{Default_Ignorable_Code_Point}]]"
_MEANINGFUL = "|".join(
    (
        HOME_NATION_FLAG,
        rf"(?<={_PICTURE}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?={_PICTURE})",
        rf"(?<={_PICTURE})[\ufe0e\ufe0f]",
        r"(?<=[0-9#*])\ufe0f(?=\u20e3)",
        # Persian and the Indic scripts are misspelt without their joiners.
        rf"(?<={_JOINING_LETTER})[\u200c\u200d]",
        r"(?<=[\p{Han}\p{Mongolian}])\p{Variation_Selector}",
    )
)
# Bidi controls are among these, so no name or message can turn the text around it.
UNSEEN = r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}\ufffc]"
_UNSEEN_UNLESS_MEANINGFUL = regex.compile(f"({_MEANINGFUL})|{UNSEEN}", regex.V1)
_LOOSE_MARKS = regex.compile(r"(?<=^| )\p{M}+")
# No script stacks more marks than this; a taller pile would cover the lines around it.
_PILE_OF_MARKS = regex.compile(r"(\p{M}{5})\p{M}+")
_CHARACTER = regex.compile(r"\X")
_EMOJI = regex.compile(rf"{_PICTURE}|\p{{Regional_Indicator}}{{2}}|[0-9#*]\ufe0f?\u20e3")
# The longest emoji, a couple with two skin tones, has ten.
MOST_CODE_POINTS_A_CHARACTER = 10
# Letters that Unicode does not take apart, and then the spellings that keyboards without them use.
_BARE = str.maketrans(dict(zip("đðøłıħŧ", "ddoliht", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})
_SPELT_OUT = str.maketrans({"đ": "dj", "ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def tidy(text: str) -> str:
    """One line in NFC, without what cannot be seen. Emoji sequences stay whole."""
    text = _UNSEEN_UNLESS_MEANINGFUL.sub(lambda found: found[1] or "", _GAPS.sub(" ", text))
    text = _LOOSE_MARKS.sub("", unicodedata.normalize("NFC", text))
    return " ".join(_PILE_OF_MARKS.sub(r"\1", text).split())


def characters(text: str) -> list[str]:
    """As a reader counts them: a family emoji, a flag or an accented letter is one."""
    return _CHARACTER.findall(text)


def is_one_emoji(text: str) -> bool:
    return len(characters(text)) == 1 and _EMOJI.match(text) is not None


@lru_cache(maxsize=20_000)
def spellings(text: str) -> tuple[str, ...]:
    """The ways in which it may be typed without case, accents or signs."""
    lower = unicodedata.normalize("NFKC", text).casefold()
    parted = (unicodedata.normalize("NFKD", each) for each in (lower, lower.translate(_SPELT_OUT)))
    return tuple(regex.sub(r"[^\p{L}\p{N} ]", "", each).translate(_BARE) for each in parted)
