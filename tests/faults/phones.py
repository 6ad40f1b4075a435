"""Clients on a bad network: they retry writes under one key, and resume their streams."""

import threading
import time
from contextlib import suppress

from rtff_cli.client import ApiError, Client, Unreachable, parse_events

PATIENCE_SECONDS = 180
# Longer than any freeze in the test, and than nginx waits for most services.
HANG_SECONDS = 30
_REPLIES_LOST = 0.1


class Phone(Client):
    """Judges every answer, and loses some replies to writes, so that it must ask again."""

    def __init__(self, url, evidence, chance):
        super().__init__(url, patience=PATIENCE_SECONDS, timeout=2 * HANG_SECONDS)
        self._evidence, self._chance, self._lost = evidence, chance, {}

    def request(self, method, path, body=None, headers=None, **options):
        evidence, began, what = self._evidence, time.monotonic(), f"{method} {path}"
        try:
            response = super().request(method, path, body, headers, **options)
        except Unreachable:
            evidence.count("broken connections")
            raise
        finally:
            evidence.note_answer(took := time.monotonic() - began)
            if took > HANG_SECONDS:
                evidence.find("answers", f"{what} hung for {took:.0f} s")
        evidence.count("requests")
        if response.status == 503:
            evidence.count("503s")
            if not response.headers.get("Retry-After", "").isdecimal():
                evidence.find("answers", f"{what} got a 503 without Retry-After")
        elif response.status >= 500:
            evidence.find("answers", f"{what} got {response.status}")
            raise Unreachable("The server failed.")
        elif key := (headers or {}).get("Idempotency-Key"):
            self._perhaps_lose(key, what, (response.status, response.data))
        return response

    def _perhaps_lose(self, key, what, reply):
        if key in self._lost:
            self._evidence.expect("retries", f"the reply to a repeated {what}", reply, self._lost.pop(key))
        elif reply[0] < 300 and self._chance.random() < _REPLIES_LOST:
            self._lost[key] = reply
            self._evidence.count("replies lost")
            raise Unreachable("The reply was lost.")


class Screen:
    """What a phone shows that follows one stream from its beginning, and never reads anything else."""

    def __init__(self, phone, path, evidence):
        self.phone, self.path = phone, path
        self.view, self.news = {"seq": 0}, []
        self.tables = {}
        """A game's standings at each `seq` that it was shown."""
        self._evidence = evidence
        self._closed, self._response, self._hanging_up = False, None, threading.Lock()
        self._stalled_until = 0.0
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def stall(self, seconds):
        """It stays connected, and reads nothing."""
        self._stalled_until = time.monotonic() + seconds

    def close(self):
        with self._hanging_up, suppress(OSError, RuntimeError, ValueError):
            self._closed = True
            if self._response is not None:
                self._response.shutdown()
        self._thread.join()

    def _follow(self):
        with self._evidence.guarding(f"the stream of {self.path}"):
            while not self._closed:
                try:
                    self._follow_one_connection()
                except Unreachable:
                    pass
                except ApiError as error:
                    if error.status != 503:
                        raise
                if not self._closed:
                    self._evidence.count("stream reconnections")
                    time.sleep(0.5)

    def _follow_one_connection(self):
        headers = {"Last-Event-ID": str(self.view["seq"])}
        response = self.phone.request("GET", f"{self.path}/stream", headers=headers, preload_content=False)
        try:
            if response.status != 200:
                raise ApiError(response)
            with self._hanging_up:
                if self._closed:
                    return
                self._response = response
            for event in parse_events(self.phone._chunks(response)):
                self._show(event)
                while time.monotonic() < self._stalled_until and not self._closed:
                    time.sleep(0.1)
        finally:
            with self._hanging_up:
                self._response = None
                response.close()
                response.release_conn()

    def _show(self, event):
        update = event.data
        if update["seq"] < self.view["seq"]:
            self._evidence.find("streams", f"{self.path} went from seq {self.view['seq']} to {update['seq']}")
        self.news += update.pop("news")
        changed = {each["id"]: each for each in update.pop("footballers_changed", ())}
        view = update if event.name == "state" else self.view | update
        if changed:
            view["footballers"] = [changed.get(each["id"], each) for each in view["footballers"]]
        if "standings" in view:
            self.tables[view["seq"]] = view["standings"]
        self.view = view
        self._evidence.count("stream events")
