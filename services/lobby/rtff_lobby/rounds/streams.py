"""The streams of a round, which is named by its club's code and its id with a slash between."""

from rtff_lobby.clubs.crowd import CrowdSource, ViewFor
from rtff_lobby.clubs.model import Club
from rtff_lobby.rounds import store, view
from rtff_shared.database import Db


class RoundSource(CrowdSource):
    def __init__(self) -> None:
        super().__init__(store.TOPIC, view.render, view.read)

    def read_for_all(self, db: Db, club: Club, key: str, since: int) -> ViewFor:
        shared = view.SharedView(db, club, key.partition("/")[2])
        return lambda theirs, _caller, _since: shared.for_reader(theirs)
