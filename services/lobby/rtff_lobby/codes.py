"""Codes that survive being read out across a pub."""

import secrets

# No 0, 1, 5, B, G, L, S or Z, which pass for others; and no vowel, so no code is a word.
ALPHABET = "2346789CDFHJKMNPQRTVWXY"
ROOM_CODE_LENGTH = 6
TRANSFER_CODE_LENGTH = 8


def new_code(length: int = ROOM_CODE_LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def could_be_a_room_code(text: str) -> bool:
    return len(text) == ROOM_CODE_LENGTH and set(text) <= set(ALPHABET)


def new_manager_id() -> str:
    return secrets.token_hex(8)
