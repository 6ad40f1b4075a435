"""This service's refusals."""

from rtff_shared.problems import ErrorCode

UNKNOWN_MATCH = ErrorCode("unknown_match", 404, "No match has this id")
UNKNOWN_RECORDING = ErrorCode("unknown_recording", 404, "No recording has this id")
INVALID_EVENT = ErrorCode("invalid_event", 422, "An event is invalid, so none was taken")
MATCH_OVER = ErrorCode("match_over", 409, "The match is over")
MATCH_HELD = ErrorCode("match_held", 409, "The operator is holding this match's feed")
MATCH_SUSPENDED = ErrorCode("match_suspended", 409, "The match is suspended")
NOT_PUSHED = ErrorCode("not_pushed", 409, "This match has a feed of its own")
LINE_UPS_FIXED = ErrorCode("line_ups_fixed", 409, "The line-ups cannot change in this way")
WRONG_STATE = ErrorCode("wrong_state", 409, "The match is not in a state for this")

EVENT_ERRORS = (UNKNOWN_MATCH, INVALID_EVENT, MATCH_OVER, MATCH_SUSPENDED)
