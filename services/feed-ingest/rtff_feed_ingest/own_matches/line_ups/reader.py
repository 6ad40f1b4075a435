"""Tells the footballers in a pasted text from its title, formation, headings and staff."""

import unicodedata
from dataclasses import dataclass, field

import regex

from rtff_feed_ingest.own_matches.line_ups import words
from rtff_feed_ingest.own_matches.line_ups.entries import BRACKETS, Entry, rows_of
from rtff_feed_ingest.sheets import STARTERS
from rtff_shared.match_log import Position
from rtff_shared.text import tidy

# Full-width, half-width, circled and "bold" forms. NFKC on everything would respell Thai names.
_STYLED = regex.compile(r"[\uff00-\uffef\u2460-\u2473\ufb50-\ufdff\ufe70-\ufefc\U0001d400-\U0001d7ff]+")
_SPELLINGS = str.maketrans(
    {**dict.fromkeys("[{【", "("), **dict.fromkeys("]}】", ")"), **dict.fromkeys('*_~"“”«»', " ")}
    | {"’": "'", "‘": "'", "。": ".", "🧤": " (GK) ", "🔟": "10", "Ⓒ": " ", "ⓒ": " "}
)
_KEYCAP = regex.compile(r"\ufe0f?\u20e3")
_PICTURES = regex.compile(
    r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}][\ufe0f\u200d]*"
)
_LONE_NUMBER = regex.compile(r"(?m)^ *(\d{1,2})[ \r]*$")
_LINKS = regex.compile(r"https?://\S+|#\p{L}\w*")
_FORMATION = regex.compile(
    r"(?<![\w-])[1-6](?: ?\p{Pd} ?[1-6]){2,5}(?![\w-])|(?<=^|\(|\p{L}:? )[3-5][1-6]{2,4}(?=[):]|$)"
)
_ASIDES = rf"{words.NOT_PLAYING}|{words.OTHER_NEWS}"
_POSITIONS = "|".join(["in goal", *words.POSITIONS])
_BEFORE_HEADING = regex.compile(
    rf"(?i)(?:\b(?:{words.BENCH}|{_ASIDES}) ?(?:\([^()]*\) ?)?:)|(?<=[.;] )(?:{words.BENCH})\b"
    r"|(?<=, )(?:subs|substitutes)\b|(?<=\w )(?:subs|substitutes) \p{Pd} "
    rf"|(?<=[\p{{L}}).][,;.|] ?)(?<!\d\. ?)(?:{_POSITIONS})(?: ?:| \p{{Pd}} )|(?<=\p{{L}} )(?-i:GK|DF|MF|FW):"
)
_UNCLOSED_NOTE = regex.compile(r"(?i)\((?:gk|c)\b(?![^()]*\))")
_UNSPACED_POSITION = regex.compile(r"\b(?:GK|DF|MF|FW)(?=\p{Lo})")
_BENCH = regex.compile(rf"(?i)\W*(?:{words.BENCH})\b ?(?:\([^()]*\))?[ \t:\p{{Pd}}]*")
_ASIDE = regex.compile(rf"(?i)\W*(?:(?:{words.NOT_PLAYING})\b|(?:{words.OTHER_NEWS}) ?(?:[:\d]|$))(.*)")
_LABEL = regex.compile(r"((?:\([^()]*\)|[^:,;()])*)(?<!\d(?=:\d\d)):(.*)")
# A chat's "Dave: Harbour: XI:" is as many as a line has before its names.
_MOST_LABELS = 3
# Past this the line-up is refused whatever its title.
_MOST_ROWS = 60


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    title: str | None = None
    formation: tuple[int, ...] = ()
    """The outfield rows, from the back."""
    ignored: list[str] = field(default_factory=list)


def read(text: str, team_name: str = "") -> Reading:
    reader = _Reader(team_name)
    for line in _lines(text):
        reader.take(line)
    return reader.finish()


def _lines(text: str) -> list[str]:
    """Plain text, with each heading at the start of a line. Tabs stay, since they part cells."""
    text = _STYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).translate(_SPELLINGS)
    text = _with_lone_numbers_joined(_LINKS.sub(" ", _KEYCAP.sub("", text)))
    lines = []
    for raw in text.splitlines():
        written = _UNSPACED_POSITION.sub(r"\g<0> ", _UNCLOSED_NOTE.sub(r"\g<0>)", raw))
        pictures_part_names = sum(bool(part.strip()) for part in _PICTURES.split(written)) > 3
        cells = _PICTURES.sub("\t" if pictures_part_names else " ", written).split("\t")
        line = BRACKETS.sub(_unwrap_list, "\t".join(map(tidy, cells)).strip())
        lines += _BEFORE_HEADING.sub(r"\n\g<0>", line).strip().split("\n")
    return [line.strip() for line in lines]


def _with_lone_numbers_joined(text: str) -> str:
    """Copied from a web page, each shirt number is on a line of its own, above or below the name."""
    lone = list(_LONE_NUMBER.finditer(text))
    if len(lone) < STARTERS:
        return text
    last = text[lone[-1].end() :].strip()
    if last and not (_BENCH.match(last) or _ASIDE.match(last)):
        return regex.sub(rf"{_LONE_NUMBER.pattern}\s*", r"\1 ", text)
    return regex.sub(rf"(?<!\s)\s*{_LONE_NUMBER.pattern}", r" \1", text)


def _unwrap_list(brackets: regex.Match[str]) -> str:
    is_list = brackets[1].count(",") > 2 or (":" in brackets[1] and _BENCH.match(brackets[1]))
    return f" {brackets[1]}" if is_list else brackets[0]


class _Reader:
    def __init__(self, team_name: str) -> None:
        self._team_name = tidy(team_name).casefold()
        self._reading = Reading()
        self._rows: list[list[Entry]] = []
        self._on_bench = False
        self._position: Position | None = None
        self._awaits_staff_name = False
        self._gap_after_row = 0

    def take(self, line: str) -> None:
        if not regex.search(r"\w", line):
            self._gap_after_row = self._gap_after_row or len(self._rows)
        elif bench := _BENCH.match(line):
            self._on_bench, self._position, self._awaits_staff_name = True, None, False
            self._take_footballers(line[bench.end() :])
        elif (aside := _ASIDE.match(line)) or self._awaits_staff_name or words.CHATTER.search(line):
            self._awaits_staff_name = bool(aside and not regex.search(r"\w", aside[1]))
            self._reading.ignored.append(line)
        else:
            self._take_plain(line)

    def finish(self) -> Reading:
        while len(self._rows) < _MOST_ROWS and self._starts_with_title():
            self._note_title(self._rows.pop(0)[0].name)
            self._gap_after_row -= 1
        reading = self._reading
        reading.entries = [entry for row in self._rows for entry in row]
        sizes = [size for row in self._rows if (size := sum(entry.starter for entry in row))]
        if not reading.formation and 4 <= len(sizes) <= 6 and sizes[0] == 1 and sum(sizes) == STARTERS:
            reading.formation = tuple(sizes[1:]) if sizes[1] >= 3 else ()
        return reading

    def _take_plain(self, line: str, labels_left: int = _MOST_LABELS) -> None:
        rest = _FORMATION.sub(self._take_formation, line)
        label, after = found.groups() if (found := _LABEL.match(rest)) else (rest, "")
        if position := words.POSITIONS.get(regex.sub(r"\W", "", label).casefold()):
            self._position = position
            self._take_footballers(after)
        elif found and labels_left and rows_of(label) and (rows_of(after) or not regex.search(r"\w", after)):
            self._note_title(label)
            self._position = None
            self._take_plain(after, labels_left - 1)
        elif not self._rows and self._is_title(rest, has_formation=rest != line):
            self._note_title(rest)
        else:
            self._take_footballers(rest)

    def _take_formation(self, found: regex.Match[str]) -> str:
        rows = tuple(map(int, regex.findall(r"\d", found[0])))
        rows = rows[1:] if rows[0] == 1 and sum(rows) == STARTERS else rows
        if sum(rows) != STARTERS - 1:
            return found[0]
        self._reading.formation = rows
        return " "

    def _is_title(self, line: str, has_formation: bool) -> bool:
        entries = [entry for row in rows_of(line) for entry in row]
        if entries and all(entry.name.casefold().rstrip(".") in words.COLUMN_NAMES for entry in entries):
            return True
        if len(entries) > 3 or any(entry.position for entry in entries):
            return False
        is_the_team = len(entries) == 1 and entries[0].name.casefold() == self._team_name
        return has_formation or is_the_team or bool(words.TITLE.search(line))

    def _take_footballers(self, line: str) -> None:
        for row in rows_of(line):
            for entry in row:
                entry.starter &= not self._on_bench
                self._reading.ignored += entry.unread_notes
                entry.position = entry.position or self._position
                # "GK:" heads one name, and whoever follows without a heading is not a keeper too.
                self._position = None if self._position == "GK" else self._position
            self._reading.ignored += [entry.name for entry in row if not entry.plays]
            if playing := [entry for entry in row if entry.plays]:
                self._rows.append(playing)

    def _starts_with_title(self) -> bool:
        """A title with no telling word shows itself by being written unlike the names below it."""
        rows = [row for row in self._rows if row[0].starter]
        if len(rows) < 2 or len(rows[0]) > 1 or rows[0][0].position:
            return False
        first, others = rows[0][0], [entry for row in rows[1:] for entry in row]
        if first.number is None and all(entry.number is not None for entry in others[-STARTERS + 1 :]):
            return True
        if len(others) < STARTERS:
            return False
        keeper_leads = others[-STARTERS].position == "GK"
        is_set_apart = self._gap_after_row > 0 and self._gap_after_row == len(others) + 1 - STARTERS
        heads_a_list = len(rows[1]) >= STARTERS or (len(rows) <= 7 and len(rows[1]) == 1)
        # Fewer capitals are somebody's initials.
        shouts = first.name.isupper() and sum(map(str.isalpha, first.name)) > 2
        shouts_alone = shouts and not any(entry.name.isupper() for entry in others)
        return keeper_leads or is_set_apart or shouts_alone or (heads_a_list and len(others) == STARTERS)

    def _note_title(self, text: str) -> None:
        title = regex.sub(r"^\W+|[^\w)]+$", "", tidy(regex.sub(r"\(\s*\)", "", text)))
        if title and self._reading.title is None:
            self._reading.title = title
        elif title:
            self._reading.ignored.append(title)
