"""The OpenAPI document as a judge of real traffic, and a client that submits everything to it."""

import json
import re
import uuid
from contextlib import contextmanager

import jsonschema_rs

from rtff_cli.client import Client
from rtff_cli.openapi.generators import OPEN_ENUM, UNKNOWN

HUGE = 10**399


def operations(document):
    return {
        operation["operationId"]: operation | {"method": method.upper(), "path": path}
        for path, item in document["paths"].items()
        for method, operation in item.items()
    }


def _closed(value):
    """Clients ignore members, words and variants that they do not know, but the server must send none."""
    if isinstance(value, list):
        return list(map(_closed, value))
    if not isinstance(value, dict):
        return value
    inner = {"enum" if key == OPEN_ENUM else key: _closed(each) for key, each in value.items()}
    if unknown := value.get("discriminator", {}).get("mapping", {}).get(UNKNOWN):
        inner["oneOf"].remove({"$ref": unknown})
    return {"additionalProperties": False} | inner if value.get("type") == "object" else inner


class Contract:
    """`succeeded` gathers the operations, and `events` the stream events, that have been judged."""

    def __init__(self, document):
        self.operations = operations(document)
        self.succeeded, self.events = set(), set()
        self._components = _closed(document["components"])
        # Some codes add members of their own.
        self._components["schemas"]["Problem"]["additionalProperties"] = True
        self._validators = {}

    def find(self, method, path):
        fitting = [
            each
            for each in self.operations.values()
            if each["method"] == method
            and re.fullmatch(re.sub(r"{\w+}", "[^/]+", each["path"]), path.partition("?")[0])
        ]
        return min(fitting, key=lambda each: each["path"].count("{"))

    def check_reply(self, operation, response):
        name = operation["operationId"]
        assert str(response.status) in operation["responses"], (name, response.status, response.data)
        promised = operation["responses"][str(response.status)]
        for header, reference in promised.get("headers", {}).items():
            if self._resolved(reference).get("required"):
                assert header in response.headers, (name, header)
        if "content" not in promised:
            assert response.data == b"", name
        else:
            media_type = response.headers["Content-Type"].partition(";")[0]
            content = promised["content"][media_type]
            if media_type.endswith("json"):
                self.validate(content["schema"], response.json())
        if response.status >= 400:
            assert response.json()["code"] in promised["x-error-codes"], (name, response.data)
        else:
            self.succeeded.add(name)

    def check_event(self, operation, event):
        union, _text = operation["responses"]["200"]["content"]["text/event-stream"]["schema"]["anyOf"]
        shape = self._resolved({"$ref": self._resolved(union)["discriminator"]["mapping"][event.name]})
        self.validate(shape["properties"]["data"]["contentSchema"], event.data)
        self.events.add((operation["operationId"], event.name))
        return event

    def validate(self, schema, value):
        key = json.dumps(schema)
        if key not in self._validators:
            whole = schema | {"components": self._components}
            self._validators[key] = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
        self._validators[key].validate(value)

    def numbers_in(self, schema):
        members = (self._resolved(schema) if "$ref" in schema else schema).get("properties", {})
        return [name for name, each in members.items() if re.search("integer|number", str(each.get("type")))]

    def queries_of(self, operation):
        given = (self._resolved(each) if "$ref" in each else each for each in operation.get("parameters", ()))
        return [each for each in given if each["in"] == "query"]

    def _resolved(self, reference):
        *_, kind, name = reference["$ref"].split("/")
        return self._components[kind][name]


def _with_a_huge_number(value, where=""):
    """Copies of a JSON value, each with one of its numbers replaced, and the name of that one."""
    if type(value) in (int, float):
        yield where, HUGE
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from (
                (name, value | {key: each}) for name, each in _with_a_huge_number(inner, f"{where}.{key}")
            )
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            for name, each in _with_a_huge_number(inner, where):
                yield name, [*value[:index], each, *value[index + 1 :]]


class JudgedClient(Client):
    """Checks each request and reply, and sends each write again as if its reply had been lost."""

    def __init__(self, url, contract):
        super().__init__(url)
        self.contract = contract
        self._tried = set()

    def _try_huge_numbers(self, operation, method, path, body):
        """Once for each number that a body has or could have, and for each member of a query."""
        content = operation.get("requestBody", {}).get("content", {}).get("application/json")
        numbers = self.contract.numbers_in(content["schema"]) if content else []
        bodies = [
            *_with_a_huge_number(body),
            *((f".{name}", (body or {}) | {name: HUGE}) for name in numbers),
        ]
        tries = [(name, path, each, (422,)) for name, each in bodies]
        for each in self.contract.queries_of(operation):
            statuses = (422,) if each["schema"].get("type") in ("integer", "number") else (200, 304, 422)
            tries.append((each["name"], f"{path.partition('?')[0]}?{each['name']}={HUGE}", body, statuses))
        for name, address, sent, statuses in tries:
            if (tried := (operation["operationId"], name)) not in self._tried:
                status = super().request(method, address, sent).status
                if status not in (401, 403, 404):
                    self._tried.add(tried)
                    assert status in statuses, (*tried, status)

    def request(self, method, path, body=None, headers=None, **options):
        operation = self.contract.find(method, path)
        self._try_huge_numbers(operation, method, path, body)
        headers = ({} if method == "GET" else {"Idempotency-Key": str(uuid.uuid4())}) | (headers or {})
        response = super().request(method, path, body, headers, **options)
        self.contract.check_reply(operation, response)
        if method != "GET" and response.status < 300:
            if body is not None:
                self.contract.validate(
                    operation["requestBody"]["content"]["application/json"]["schema"], body
                )
            again = super().request(method, path, body, headers)
            assert (again.status, again.data) == (response.status, response.data), operation["operationId"]
            # Some writes would give the same reply even without a key. This shows that the key was kept.
            other = super().request(method, f"{path}?another", body, headers)
            self.contract.check_reply(operation, other)
            assert other.json()["code"] == "idempotency_key_reused", operation["operationId"]
        return response

    @contextmanager
    def stream(self, path, last_event_id=None, timeout=60):
        operation = self.contract.find("GET", path)
        with super().stream(path, last_event_id, timeout) as events:
            yield (self.contract.check_event(operation, each) for each in events)
