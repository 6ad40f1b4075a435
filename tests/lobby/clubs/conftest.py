import pytest

from rtff_shared.database import connect
from tests.support.clubs import found_club


class Club:
    """Ann is the admin of Bo and Cy."""

    def __init__(self, api, db):
        self._db = db
        self.code, (self.ann, self.bo, self.cy) = found_club(api, 3)
        self.path = f"/v1/clubs/{self.code}"

    def members(self, reader=None):
        return {each["name"]: each for each in (reader or self.ann).get(f"{self.path}/members")["items"]}

    def admins(self, reader):
        return [name for name, each in self.members(reader).items() if each["admin"]]

    def told(self, reader):
        return [item["text"] for item in reader.get(self.path)["news"]]

    def backdate(self, column, days, *people):
        self._db.execute(
            f"UPDATE club_members SET {column} = now() - %s * interval '1 day' WHERE guest = ANY(%s)",
            (days, [each.id for each in people]),
        )


@pytest.fixture(scope="module")
def db(stack):
    with connect(stack.database_url("lobby")) as db:
        yield db


@pytest.fixture
def club(api, db):
    return Club(api, db)
