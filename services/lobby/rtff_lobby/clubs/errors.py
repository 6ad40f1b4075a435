"""A club's refusals. Where a room has the same one, it has the same code."""

from rtff_shared.problems import ErrorCode

BANNED = ErrorCode("banned", 403, "An admin has banned you from this club")
NOT_ADMIN = ErrorCode("not_admin", 403, "Only an admin of the club may do that")
INVITATION_RENEWED = ErrorCode("invitation_renewed", 403, "This invitation is out of date")

UNKNOWN_MEMBER = ErrorCode("unknown_member", 404, "Nobody in this club has this id")
UNKNOWN_SEASON = ErrorCode("unknown_season", 404, "The club has no season with this number")
CLUB_CODE = ErrorCode("club_code", 404, "This is the code of a club")

NAME_TAKEN = ErrorCode("name_taken", 409, "Somebody in this club has a name that looks the same")
CLUB_FULL = ErrorCode("club_full", 409, "The club has no place left")
LAST_ADMIN = ErrorCode("last_admin", 409, "A club needs an admin")
SEASON_EMPTY = ErrorCode("season_empty", 409, "No round of the running season has finished")
SEASON_OVER = ErrorCode("season_over", 409, "The season has ended")
ALREADY_IN_A_CLUB = ErrorCode("already_in_a_club", 409, "This room is a table of a club's round")
