"""The OpenAPI document, and its page."""

import gc
import re

import jsonschema_rs
import pytest
import schemathesis
from playwright.sync_api import expect

from rtff_cli.openapi import build_document
from rtff_cli.openapi.generators import nodes, reached_from
from rtff_shared.http.inputs import BodySchema
from rtff_shared.problems import ErrorCode
from tests.api.contract import operations
from tests.shared import tally
from tests.support.routes import served_routes
from tests.web.devices import TV, Device, chromium

# No operation can answer with the first, and none should with the second.
NOT_OF_AN_OPERATION = {"method_not_allowed", "internal"}


@pytest.fixture(scope="module")
def document():
    return build_document()


def test_it_is_valid_openapi_3_1(document):
    assert document["openapi"].startswith("3.1.")
    schemathesis.openapi.from_dict(document).validate()
    # OpenAPI's own schema does not look inside the schemas of bodies and parameters.
    inline = [each["schema"] for each in nodes(document) if "schema" in each]
    for schema in (*inline, *document["components"]["schemas"].values()):
        jsonschema_rs.meta.validate(schema)


def test_every_reference_leads_somewhere_and_every_component_is_used(document):
    used = {each["$ref"] for each in nodes(document) if "$ref" in each}
    components = document["components"]
    assert used == {
        f"#/components/{kind}/{name}"
        for kind in components.keys() - {"securitySchemes"}
        for name in components[kind]
    }


def test_it_has_every_route_and_stream_of_the_four_services_under_a_name_of_its_own(document):
    served = {tuple(route.split()) for route in served_routes()}
    documented = operations(document).values()

    assert {(each["method"], re.sub(r"{(\w+)}", r"<\1>", each["path"])) for each in documented} == served
    assert [each["operationId"] for each in documented if not each["summary"]] == []


def test_every_union_of_objects_is_named_and_has_a_discriminator_for_each_variant(document):
    schemas = document["components"]["schemas"]
    for node in nodes(document):
        variants = [each for each in node.get("oneOf", node.get("anyOf", ())) if "$ref" in each]
        if len(variants) > 1:
            assert node in schemas.values()
            assert [{"$ref": each} for each in node["discriminator"]["mapping"].values()] == variants


def test_a_reply_has_no_closed_list_of_words_but_for_sides_positions_and_tags(document):
    schemas = document["components"]["schemas"]
    closed = {
        word
        for name in reached_from([each["responses"] for each in operations(document).values()], schemas)
        if not name.startswith("Unknown")
        for node in nodes(schemas[name])
        for word in node.get("enum", ())
        if len(node["enum"]) > 1 and isinstance(word, str)
    }
    assert closed == {"home", "away", "GK", "DF", "MF", "FW"}
    assert "card_played" in schemas["GameNotice"]["properties"]["kind"]["x-extensible-enum"]


def test_a_default_is_told_in_words_and_as_the_example(document):
    speed = document["components"]["schemas"]["ReplayBody"]["properties"]["speed"]
    assert (speed["description"], speed["examples"], "default" in speed) == ("Default: `1.0`.", [1], False)


def test_every_body_is_read_with_strict_json_types():
    schemas = [
        argument["schema"]
        for view in served_routes().values()
        for argument in view._apidoc.get("arguments", {}).get("parameters", ())
        if argument["in"] == "json"
    ]
    classes = {schema if isinstance(schema, type) else type(schema) for schema in schemas}
    assert {issubclass(each, BodySchema) for each in classes} == {True}


def test_it_has_every_error_code_with_its_status(document):
    declared = {
        (each.code, str(each.status))
        for each in gc.get_objects()
        if type(each) is ErrorCode and each is not tally.FULL and each.code not in NOT_OF_AN_OPERATION
    }
    documented = {
        (code, status)
        for each in operations(document).values()
        for status, response in each["responses"].items()
        for code in response.get("x-error-codes", ())
    }
    assert documented == declared


def test_every_write_takes_an_idempotency_key(document):
    writes = [each for each in operations(document).values() if each["method"] != "GET"]
    key = {"$ref": "#/components/parameters/IdempotencyKey"}
    assert {key in each["parameters"] for each in writes} == {True}


def test_the_server_gives_it_to_any_origin(api, document):
    response = api.request("GET", "/v1/openapi.json")
    assert (response.json(), response.headers["Access-Control-Allow-Origin"]) == (document, "*")


def test_the_page_draws_it_and_tries_a_route_without_asking_another_origin(stack):
    with chromium() as browser:
        device = Device(browser, stack.url, TV)
        page = device.page
        page.set_default_timeout(90_000)
        page.goto("/docs#/Games/readRules")
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("double_down")
    assert device.faults == []
