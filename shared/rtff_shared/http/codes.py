"""The codes that people type, and the limits on guessing them."""

import re

from rtff_shared.http.auth import get_caller
from rtff_shared.http.context import client_address
from rtff_shared.http.limits import WRONG_CODES_BY_ADDRESS, WRONG_CODES_BY_CALLER

_NOT_PART_OF_A_CODE = re.compile(r"[\s\-\u2010-\u2015]+")


def normalise_code(text: str) -> str:
    """Codes forgive case, spaces and hyphens."""
    return _NOT_PART_OF_A_CODE.sub("", text).upper()


def refuse_if_guessing() -> None:
    """For routes that a right code opens to a stranger: a guesser must not learn that it was right."""
    WRONG_CODES_BY_CALLER.check(get_caller().id or client_address())
    WRONG_CODES_BY_ADDRESS.check(client_address())


def count_wrong_code() -> None:
    if get_caller().role != "operator":
        WRONG_CODES_BY_CALLER.spend(get_caller().id or client_address())
        WRONG_CODES_BY_ADDRESS.spend(client_address())
