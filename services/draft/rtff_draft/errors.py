"""The draft's refusals."""

from rtff_shared.problems import ErrorCode

PICK_ALREADY_MADE = ErrorCode("pick_already_made", 409, "That pick has already been made")
NOT_YOUR_TURN = ErrorCode("not_your_turn", 409, "It is not your turn")
NOT_DRAFTING = ErrorCode("not_drafting", 409, "You are watching this draft, and have no pick in it")
FOOTBALLER_TAKEN = ErrorCode("footballer_taken", 409, "That footballer has been drafted")
NOT_DRAFTABLE = ErrorCode("not_draftable", 409, "That footballer is not on offer in this draft")
DRAFT_PAUSED = ErrorCode("draft_paused", 409, "The host has paused the draft")
DRAFT_OVER = ErrorCode("draft_over", 409, "The draft is over")

PICKING = (
    PICK_ALREADY_MADE,
    DRAFT_OVER,
    NOT_DRAFTING,
    DRAFT_PAUSED,
    NOT_YOUR_TURN,
    FOOTBALLER_TAKEN,
    NOT_DRAFTABLE,
)
