"""The code that restores a guest on any device. Only its hash is stored."""

import hashlib
import re
import unicodedata
from datetime import datetime

from rtff_lobby import codes
from rtff_shared.database import Db
from rtff_shared.problems import UNKNOWN_CODE

# 72 bits, so a slow hash would add nothing.
CODE_LENGTH = 16
_GROUP = 4
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
# None of these is in a code, and each is how handwriting makes one that is look.
_MISREAD = str.maketrans("BGZU", "862V")
_REPLACE = """
    INSERT INTO recovery_codes (guest, code_hash) VALUES (%s, %s)
    ON CONFLICT (guest) DO UPDATE SET code_hash = excluded.code_hash, made_at = now()
"""


def replace(db: Db, guest: str) -> str:
    code = codes.new_code(CODE_LENGTH)
    db.execute(_REPLACE, (guest, _hashed(code)))
    return "-".join(code[start : start + _GROUP] for start in range(0, CODE_LENGTH, _GROUP))


def withdraw(db: Db, guest: str) -> None:
    db.execute("DELETE FROM recovery_codes WHERE guest = %s", (guest,))


def made_at(db: Db, guest: str) -> datetime | None:
    row = db.execute("SELECT made_at FROM recovery_codes WHERE guest = %s", (guest,)).fetchone()
    return row.made_at if row else None


def owner_of(db: Db, typed: str) -> str:
    row = db.execute(
        "SELECT guest FROM recovery_codes WHERE code_hash = %s", (_hashed(as_made(typed)),)
    ).fetchone()
    if row is None:
        raise UNKNOWN_CODE("This recovery code is wrong, or a newer one has replaced it.")
    return str(row.guest)


def as_made(typed: str) -> str:
    """Forgives case, spaces, punctuation and full-width letters."""
    code = _NOT_A_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKC", typed)).upper().translate(_MISREAD)
    if len(code) != CODE_LENGTH:
        raise UNKNOWN_CODE(f"A recovery code has {CODE_LENGTH} letters and digits, and this has {len(code)}.")
    if stray := next((each for each in code if each not in codes.ALPHABET), None):
        raise UNKNOWN_CODE(f"A recovery code never has “{stray}” in it.")
    return code


def _hashed(code: str) -> bytes:
    return hashlib.sha256(code.encode()).digest()
