"""A match that the test itself plays out, and rooms brought to a stage through the API."""

import uuid

HTML = "<img src=x onerror=alert(1)>"
HOME = "Holt Adeyemi Brandt Castell Dunne Ødegaard Ferris Gallo Hakimi Ito Jansen Keane"
AWAY = "Lund Mbeki Novak Okafor Petit Quist Rossi Sousa Tanaka Ulloa Vidal Weiss"
POSITIONS = ["GK", *["DF"] * 4, *["MF"] * 3, *["FW"] * 4]


def _team(name, prefix, surnames):
    return {
        "name": name,
        "footballers": [
            {
                "id": f"{prefix}{number}",
                "name": f"Jo {surname}",
                "position": position,
                "starter": number <= 11,
                "rating": 6 + number / 10,
            }
            for number, (surname, position) in enumerate(zip(surnames.split(), POSITIONS, strict=True), 1)
        ],
    }


class PushedMatch:
    """Footballers are h1 to h12 and a1 to a12; the twelfth is on the bench."""

    def __init__(self, operator, home_name="Harbour Town", **options):
        self.operator = operator
        self.at = 0
        self.sheet = {
            "id": uuid.uuid4().hex,
            "home": _team(home_name, "h", HOME),
            "away": _team("Real Montaña", "a", AWAY),
            **options,
        }
        self.id = operator.post("/v1/matches", self.sheet)["id"]

    def send(self, kind, after=5, **fields):
        self.at += after
        event = {"type": kind, "id": uuid.uuid4().hex, "at": self.at, **fields}
        self.operator.post(f"/v1/matches/{self.id}/events", {"events": [event]})
        return event["id"]

    def kick_off(self):
        self.send("period_started", after=0, period=1)

    def does(self, footballer, *actions):
        return [self.send("action", footballer=footballer, action=action) for action in actions]


def own_match(host):
    """Makes a match that its room scores, and gives its id."""
    home, away = (", ".join(surnames.split()[:11]) for surnames in (HOME, AWAY))
    teams = {"home": {"name": "Harbour Town", "line_up": home}, "away": {"name": "Dockers", "line_up": away}}
    return host.post("/v1/own-matches", teams)["id"]


class Table:
    """A room of these people, the first its host. `match_id` may be a function of the host that gives one."""

    def __init__(self, api, match_id, *names, **options):
        self.sessions = [api.post("/v1/guests", {"name": name}) for name in names]
        self.clients = {each["id"]: api.as_(each["token"]) for each in self.sessions}
        self.host, *others = self.clients.values()
        match_id = match_id(self.host) if callable(match_id) else match_id
        self.code = self.host.post("/v1/lobbies", {"match_id": match_id, **options})["code"]
        for each in others:
            each.post(f"/v1/lobbies/{self.code}/members")

    def start(self):
        self.host.post(f"/v1/lobbies/{self.code}/start")
        return self

    def draft(self, *squads, code=None):
        """Each manager, in the order of joining, takes the squad given. `code` names a later game's draft."""
        path = f"/v1/drafts/{code or self.code}"
        wanted = dict(zip(self.clients, map(list, squads), strict=True))
        view = self.host.get(path)
        while manager := view["on_clock"]:
            pick = {"pick": view["pick"], "footballer": wanted[manager].pop(0)}
            view = self.clients[manager].post(f"{path}/picks", pick)
        return self

    def seat(self, device, number=0):
        return device.sign_in(self.sessions[number]).open(f"/j/{self.code}")

    def game(self):
        return self.host.get(f"/v1/games/{self.code}")


def play_boost(phone, surname):
    """Every deal has one boost, which goes on one's own footballer. Gives the card's name."""
    card = phone.page.locator(".hand .boost").first
    name = card.text_content()
    card.click()
    phone.sheet.wait_for()
    phone.tap(surname)
    phone.tap(f"Play on {surname}")
    phone.sheet.wait_for(state="detached")
    return name
