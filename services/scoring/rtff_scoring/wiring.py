"""The games that this service plays."""

from rtff_scoring.games.common.protocol import scoring_service
from rtff_scoring.games.rtff.wiring import RTFF
from rtff_scoring.games.totally_football.wiring import TOTALLY_FOOTBALL

GAMES = (RTFF, TOTALLY_FOOTBALL)

service = scoring_service(GAMES)
