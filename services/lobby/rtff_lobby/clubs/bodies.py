from rtff_lobby.schemas.bodies import VisibleText
from rtff_shared.http.inputs import BodySchema

MAX_TITLE_LENGTH = 60


class NewClub(BodySchema):
    name = VisibleText(MAX_TITLE_LENGTH, required=True)
