"""The words around the names in a line-up, in the languages that it is most often pasted in."""

import regex

from rtff_shared.match_log import Position

_ABBREVIATIONS: dict[Position, str] = {
    "GK": "GK",
    "DF": "DF DEF CB LB RB LCB RCB LWB RWB",
    "MF": "MF MID CM DM AM LM RM CDM CAM",
    "FW": "FW FWD ST CF LW RW ATT",
}
_IN_FULL: dict[Position, str] = {
    "GK": "goalkeeper goalkeepers keeper goalie goal portero goleiro gardien torwart tor tw portiere doelman"
    " ingoal вратарь вр حارس 门将 門將 골키퍼",
    "DF": "defender defenders defence defense defensa defensas abwehr",
    "MF": "midfielder midfielders midfield mittelfeld",
    "FW": "forward forwards striker strikers attack attackers delantero delanteros sturm",
}
_INITIALS: dict[str, Position] = {
    "g": "GK",
    "por": "GK",
    "po": "GK",
    "в": "GK",
    "d": "DF",
    "m": "MF",
    "f": "FW",
}

ABBREVIATIONS = {word: position for position, words in _ABBREVIATIONS.items() for word in words.split()}
"""Beside a name these count only in capitals, since Cam and St Juste are names."""
POSITIONS = {word: position for position, words in _IN_FULL.items() for word in words.split()} | {
    word.lower(): position for word, position in ABBREVIATIONS.items() if word != "CAM"
}
POSITIONS_IN_BRACKETS = POSITIONS | _INITIALS | {"cam": ABBREVIATIONS["CAM"]}
KEEPER_AMONG_NOTES = regex.compile(r"(?i)(?:^|[,;/] ?)(?:gk|(?:goal)?keeper|in goal|حارس \w+) ?(?:[,;/]|$)")
CAPTAIN = frozenset({"c", "vc", "cap", "capt", "captain", "skipper"})
SUFFIX = r"(?i:[js]n?r)"
COLUMN_NAMES = frozenset({"no", "number", "shirt", "name", "player", "players", "pos", "position"})

BENCH = (
    r"(?:(?:unused|used) )?(?:sub(?:'?s)?|substitutes?|substitutions)"
    r"(?: (?:not used|used|from|bench|are|(?:for )?today|tonight))?"
    r"|(?:on the |the )?bench|reserves|replacements|suplentes|banquillo|banco|reservas|rempla[cç]ants"
    r"|ersatz(?:bank|spieler)?|auswechselspieler|bank|panchina|riserve|wissels|yedekler|rezerwowi"
    r"|запасные|запас|запасні|замены|αναπληρωματικοί|البدلاء|الاحتياط"
    r"|替补|替補|控え(?:選手)?|サブ|ベンチ|リザーブ|교체|후보"
)
NOT_PLAYING = (
    r"(?:(?:head|assistant|team) )?(?:coach|manager)|gaffer|physio|referee|ref|entrenador|dt|t[eé]cnico"
    r"|treinador|entra[iî]neur|trainer|allenatore|тренер|المدرب|主教练|監督|감독"
)
OTHER_NEWS = r"goals|scorers|booked|bookings|sent off|attendance|venue|kick[- ]?off|ko|injured|unavailable"
CHATTER = regex.compile(r"(?i)!$|^\W*(?:come on|c'mon|good luck|let's|see you|meet at|bring|please|up the) ")

TITLE = regex.compile(
    r"\bXI\b|(?<=\w )vs?\.?(?= \w)|\bA?FC\b|\bU\d\d|\p{L} \d+\p{Pd}\d+ \p{L}"
    r"|(?i:^(?:home|away)$|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? \d+\w* \p{L})"
    r"|(?i:\b(?:line[- ]?ups?|starting|starters|team ?(?:news|sheet)?|squad|formation|eleven|match ?day"
    r"|today|tonight|united|rovers|wanderers|athletic|league|division|cup"
    r"|alineaci[oó]n|titulares|escala[cç][aã]o|aufstellung"
    r"|startelf|formazione|compo(?:sition)?|opstelling|состав|التشكيلة|تشكيلة)\b|首发|スタメン|선발)"
)
