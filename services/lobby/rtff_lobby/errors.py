"""The lobby's refusals."""

from rtff_shared.problems import ErrorCode

REMOVED = ErrorCode("removed", 403, "The host has removed you from this room")
MUTED = ErrorCode("muted", 403, "You have been muted here")
CLOSED_TO_SPECTATORS = ErrorCode("closed_to_spectators", 403, "This is closed to spectators")
UNKNOWN_MESSAGE = ErrorCode("unknown_message", 404, "No message has this number")
UNKNOWN_MATCH = ErrorCode("unknown_match", 404, "No match has this id")
UNKNOWN_MEMBER = ErrorCode("unknown_member", 404, "Nobody in this room has this id")

NAME_TAKEN = ErrorCode("name_taken", 409, "Somebody in this room has a name that looks the same")
ROOM_FULL = ErrorCode("room_full", 409, "The room has no seat left")
ROOM_CLOSED = ErrorCode("room_closed", 409, "This room has closed")
ALREADY_STARTED = ErrorCode("already_started", 409, "The room has already started")
NOT_FINISHED = ErrorCode("not_finished", 409, "The room has not finished")
ALREADY_FINISHED = ErrorCode("already_finished", 409, "The room has finished")
CANNOT_MUTE = ErrorCode("cannot_mute", 409, "You cannot mute this guest")
CANNOT_MODERATE = ErrorCode("cannot_moderate", 409, "This member cannot be muted, removed or banned")
CANNOT_HOST = ErrorCode("cannot_host", 409, "Only a person who is in the room can be its host")

MATCH_OVER = ErrorCode("match_over", 409, "The match is over")
MATCH_TAKEN = ErrorCode("match_taken", 409, "The match already has its game")
MATCH_POSTPONED = ErrorCode("match_postponed", 409, "The match has been postponed")
MATCH_NEEDED = ErrorCode("match_needed", 409, "The next round needs a match")
NO_LINE_UPS = ErrorCode("no_line_ups", 409, "The line-ups are not known yet")
TOO_FEW_MANAGERS = ErrorCode("too_few_managers", 409, "A competition needs at least two managers")
TOO_FEW_FOOTBALLERS = ErrorCode("too_few_footballers", 409, "The match has too few starters for this room")
CANNOT_TAKE_OVER = ErrorCode("cannot_take_over", 409, "The room cannot take over the scoring")
NOT_NEXT_GAME = ErrorCode("not_next_game", 409, "That game is not the next to be played")

CHOOSING_A_MATCH = (UNKNOWN_MATCH, MATCH_OVER, MATCH_TAKEN)
STARTING = (
    ROOM_CLOSED,
    TOO_FEW_MANAGERS,
    MATCH_NEEDED,
    MATCH_OVER,
    MATCH_POSTPONED,
    NO_LINE_UPS,
    TOO_FEW_FOOTBALLERS,
)
