from rtff_shared.problems import ErrorCode

INVALID_LINE_UP = ErrorCode("invalid_line_up", 422, "A line-up cannot be used")
NOT_A_SCORER = ErrorCode("not_a_scorer", 403, "You are not one of this match's scorers")
NOT_YOUR_DUTY = ErrorCode("not_your_duty", 403, "Somebody else must enter that")
CANNOT_UNDO = ErrorCode("cannot_undo", 409, "That cannot be undone")
TOO_MANY_SCORERS = ErrorCode("too_many_scorers", 409, "No more spectators can offer to score")
