"""A push service on loopback, and the browsers behind it. It checks and decrypts what it is sent."""

import json
import os
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from tests.support.waiting import eventually

REMINDERS = "/v1/guests/me/reminders"


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


class Browser:
    """`pushes` has what it was sent and `attempts` counts requests. `answers` are given first, in turn."""

    def __init__(self, origin, server_key):
        self.path = f"/push/{secrets.token_urlsafe()}"
        self._origin, self.server_key = origin, server_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(point), "auth": _text(self._auth)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}
        self.pushes, self.answers, self.attempts = [], [], 0
        self.is_answering = threading.Event()
        self.is_answering.set()

    def told(self, kind):
        return [each["body"] for each in self.pushes if each["kind"] == kind]

    def wait_for(self, kind):
        return eventually(lambda: [each for each in self.pushes if each["kind"] == kind])[-1]

    def receive(self, headers, body):
        self.attempts += 1
        self.is_answering.wait(60)
        if self.answers:
            return self.answers.pop(0)
        parts = dict(
            each.split("=", 1) for each in headers["Authorization"].removeprefix("vapid ").split(",")
        )
        claims = json.loads(urlsafe_b64decode(parts["t"].split(".")[1] + "=="))
        if not (
            Vapid02.verify(headers["Authorization"])
            and parts["k"] == self.server_key
            and claims["aud"] == self._origin
            and time.time() < claims["exp"] <= time.time() + 86_400
            and headers["Content-Encoding"] == "aes128gcm"
        ):
            return 403, {}
        told = json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))
        about = {"ttl": int(headers["TTL"]), "urgency": headers["Urgency"], "contact": claims["sub"]}
        self.pushes.append(told | about | {"at": time.time()})
        return 201, {}


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def browser(self, server_key=None):
        made = Browser(self.origin, server_key)
        self.browsers[made.path] = made
        return made

    def subscribe(self, person):
        browser = self.browser(person.get(REMINDERS)["push_key"])
        person.put(f"{REMINDERS}/subscription", browser.subscription)
        return browser


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        browser = self.server.browsers.get(self.path)
        status, headers = browser.receive(self.headers, body) if browser else (404, {})
        if status is None:
            return
        self.send_response(status)
        for name, value in {"Content-Length": "0", "Connection": "close", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


@cache
def push_service(_name="shared"):
    """With no name, the only one to which a test's stack may send."""
    return PushService()
