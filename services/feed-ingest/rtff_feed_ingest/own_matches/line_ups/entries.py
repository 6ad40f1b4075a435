"""Reads one line of a line-up into its footballers, each with whatever is written beside the name."""

from dataclasses import dataclass, field

import regex

from rtff_feed_ingest.own_matches.line_ups import words
from rtff_shared.match_log import Position

BRACKETS = regex.compile(r"\(([^()]*)\)")
_LONGEST_CELL = 200
_OUTSIDE_BRACKETS = r"\([^()]*\)(*SKIP)(*FAIL)|"
# These part the lines of a formation, and the others part the footballers in one.
_BETWEEN_ROWS = regex.compile(_OUTSIDE_BRACKETS + r"[;؛]| \p{Pd}+ |[–—]")
_BETWEEN_NAMES = regex.compile(_OUTSIDE_BRACKETS + r"[,،、|/•:\t]| (?:and|&|·) ")
_NUMBER = r"(?:#|(?i:no|nr)\.? ?|[№] ?)?(\d{1,3})"
_NUMBER_BEFORE = regex.compile(rf"^{_NUMBER}(?!\d)[º番번]?\W*")
_NUMBER_IN_BRACKETS = r"\(#?\d{1,3}\)"
_SUFFIX_AFTER_MARK = regex.compile(rf"(?:, ?({words.SUFFIX}\b\.?)|\(({words.SUFFIX}\.?)\))")
_LAST_WORD_A_NOTE = regex.compile(r"(?i)(?<=\w )(goalkeeper|keeper|goalie|captain)\W*$")
_NUMBER_AFTER = regex.compile(rf"(?:[ \p{{Pd}}]+|(?<=\p{{L}})(?=[#\d])){_NUMBER}$")
_DECORATION = regex.compile(r"^[^\w#№']+|[^\w.']+$")
_LAST_STOP = regex.compile(rf"(?<!\b(?:\p{{Lu}}|{words.SUFFIX}))\.+$")
_BENCH = regex.compile(words.BENCH, regex.IGNORECASE)
_NOT_PLAYING = regex.compile(words.NOT_PLAYING, regex.IGNORECASE)


@dataclass
class Entry:
    name: str = ""
    number: int | None = None
    position: Position | None = None
    starter: bool = True
    plays: bool = True
    unread_notes: list[str] = field(default_factory=list, compare=False)

    def take_details(self, other: "Entry") -> None:
        self.number = self.number if other.number is None else other.number
        self.position = other.position or self.position
        self.starter &= other.starter
        self.plays &= other.plays


def rows_of(line: str) -> list[list[Entry]]:
    """The line's footballers, in the groups that semicolons or dashes make."""
    rows = [
        [_entry(piece) for cell in _BETWEEN_NAMES.split(row) for piece in _split_at_numbers(cell)]
        for row in _BETWEEN_ROWS.split(_SUFFIX_AFTER_MARK.sub(r" \1\2", line))
    ]
    _join_details([entry for row in rows for entry in row if entry != Entry()])
    return [named for row in rows if (named := [entry for entry in row if entry.name])]


def _split_at_numbers(cell: str) -> list[str]:
    """For "1 Ames 2 Bell 3 Cole", in which nothing but the numbers parts the names."""
    if len(regex.findall(_NUMBER_IN_BRACKETS, cell)) >= 3:
        if regex.match(rf" *{_NUMBER_IN_BRACKETS}", cell):
            return regex.split(rf" (?={_NUMBER_IN_BRACKETS})", cell)
        return regex.split(r"(?<=\)) (?!\()", cell)
    bare = BRACKETS.sub("", cell).strip()
    if len(regex.findall(r"\d+", bare)) < 3:
        return [cell]
    return regex.split(r" (?=#?\d)" if _NUMBER_BEFORE.match(bare) else r"(?<=\d) (?!\()", cell)


def _join_details(entries: list[Entry]) -> None:
    """A number or position in a cell of its own belongs to a name beside it, as in "1, Ames, GK"."""
    numbers_lead = bool(entries) and not entries[0].name
    waiting, last = Entry(), None
    for entry in entries:
        if entry.name:
            entry.take_details(waiting)
            waiting, last = Entry(), entry
        elif last is None or (numbers_lead and entry.number is not None and last.number is not None):
            waiting.take_details(entry)
        else:
            last.take_details(entry)


def _entry(cell: str) -> Entry:
    if len(cell) > _LONGEST_CELL:
        # It will be refused as a name, and the patterns below are slow on a long run of signs.
        return Entry(cell)
    entry, cell = Entry(), _LAST_WORD_A_NOTE.sub(r"(\1)", cell)
    for note in BRACKETS.findall(cell):
        _read_note(entry, note.strip())
    text = _bare(BRACKETS.sub(" ", cell))
    # Twice, since the number and the position come in either order.
    for _ in range(2):
        text = _take_number(entry, _take_position(entry, text))
    if position := words.POSITIONS.get(text.casefold()):
        entry.position = position
    elif _BENCH.fullmatch(text):
        entry.starter = False
    elif regex.search(r"\p{L}", text) and text.casefold() not in words.CAPTAIN:
        entry.name = text
    return entry


def _bare(text: str) -> str:
    return _LAST_STOP.sub("", _DECORATION.sub("", " ".join(text.split()))).strip()


def _read_note(entry: Entry, note: str) -> None:
    """Any other note, such as who replaced him and when, says nothing of this footballer."""
    parts = regex.findall(r"[\w]+", note.casefold().replace(".", ""))
    known = words.POSITIONS_IN_BRACKETS.keys() | words.CAPTAIN | {"no", "and"}
    if _NOT_PLAYING.fullmatch(note):
        entry.plays = False
    elif _BENCH.fullmatch(note):
        entry.starter = False
    elif "'" not in note and all(part in known or regex.fullmatch(r"\d{1,3}", part) for part in parts):
        for part in parts:
            entry.position = words.POSITIONS_IN_BRACKETS.get(part, entry.position)
            entry.number = int(part) if part.isdecimal() else entry.number
    elif words.KEEPER_AMONG_NOTES.search(note):
        entry.position = "GK"
    else:
        entry.unread_notes.append(f"({note})")


def _take_position(entry: Entry, text: str) -> str:
    parts = text.split()
    for end in (0, -1):
        word = parts[end].rstrip(".") if len(parts) > 1 else ""
        if position := words.ABBREVIATIONS.get("GK" if word.upper() == "GK" else word):
            entry.position = position
            del parts[end]
    return _bare(" ".join(parts))


def _take_number(entry: Entry, text: str) -> str:
    """Of two numbers, the one before the name only counts the list."""
    if before := _NUMBER_BEFORE.match(text):
        entry.number = int(before[1]) if entry.number is None else entry.number
        text = text[before.end() :]
    if after := _NUMBER_AFTER.search(text):
        entry.number, text = int(after[1]), text[: after.start()]
    return _bare(text)
