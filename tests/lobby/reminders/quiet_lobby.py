"""The lobby in process, with no worker, so that a test decides when notifications are sent."""

from functools import partialmethod

from rtff_lobby.reminders import queue
from rtff_lobby.reminders.queue import Reminder
from rtff_lobby.reminders.sender import Sender
from tests.support.push_service import push_service
from tests.support.waiting import eventually


class Person:
    def __init__(self, http, session):
        self._http, self.id, self.token = http, session["id"], session["token"]

    def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self._http.open(path, method=method, json=body, headers=headers)

    def _succeed(self, method, path, body=None):
        reply = self.request(method, path, body)
        assert reply.status_code < 300, reply.text
        return reply.json if reply.data else None

    get = partialmethod(_succeed, "GET")
    post = partialmethod(_succeed, "POST")
    put = partialmethod(_succeed, "PUT")
    patch = partialmethod(_succeed, "PATCH")
    delete = partialmethod(_succeed, "DELETE")


class QuietLobby:
    def __init__(self, service):
        self.service, self.sql = service, service.sql
        self.http = service.service.api_app(service.runtime).test_client()
        self.restart()

    def restart(self):
        self.sender = Sender()

    def guest(self, name="Ann"):
        return Person(self.http, self.http.post("/v1/guests", json={"name": name}).json)

    def another_device(self, person):
        code = person.post("/v1/guests/me/transfers")["code"]
        return Person(self.http, self.http.post("/v1/guests/transfers", json={"code": code}).json)

    def subscriber(self, name="Ann"):
        person = self.guest(name)
        return person, push_service().subscribe(person)

    def remind(self, person, kind="result", about="this", **more):
        self.service.do(queue.add, [Reminder(person.id, kind, about, "Title", about, "/j/CODE", **more)])

    def begin_sending(self):
        while self.sender.send_due(self.service.runtime) == 0:
            pass

    def send(self):
        """Returns once every push service has answered."""
        self.begin_sending()
        eventually(lambda: self.sender.in_flight.total() == 0, interval=0.005)

    def let_pass(self, seconds):
        self.sql(
            "UPDATE reminders SET due_at = due_at - gap, queued_at = queued_at - gap,"
            " expires_at = expires_at - gap FROM make_interval(secs => %s) AS gap",
            seconds,
        )
