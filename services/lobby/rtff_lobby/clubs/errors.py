"""A club's refusals. Where a room has the same one, it has the same code."""

from rtff_shared.problems import ErrorCode

BANNED = ErrorCode("banned", 403, "An admin has banned you from this club")
NOT_ADMIN = ErrorCode("not_admin", 403, "Only an admin of the club may do that")
INVITATION_RENEWED = ErrorCode("invitation_renewed", 403, "This invitation is out of date")
UNKNOWN_MEMBER = ErrorCode("unknown_member", 404, "Nobody in this club has this id")
NAME_TAKEN = ErrorCode("name_taken", 409, "Somebody in this club has a name that looks the same")
CLUB_FULL = ErrorCode("club_full", 409, "The club has no place left")
