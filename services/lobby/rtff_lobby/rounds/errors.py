"""The refusals of rounds."""

from rtff_shared.problems import ErrorCode

UNKNOWN_ROUND = ErrorCode("unknown_round", 404, "This club has no round with this id")
ROUND_NOT_OPEN = ErrorCode("round_not_open", 409, "The round has begun, or is off")
TOO_MANY_ROUNDS = ErrorCode("too_many_rounds", 409, "The club has as many open rounds as it may")
UNKNOWN_FOOTBALLER = ErrorCode("unknown_footballer", 409, "The footballer is in neither line-up")
