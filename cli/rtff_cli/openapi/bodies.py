"""Teaches apispec the request schemas' docstrings, and the parts that msgspec reads."""

from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from apispec.ext.marshmallow.openapi import OpenAPIConverter

from rtff_cli.openapi.docstrings import prose
from rtff_cli.openapi.names import component_name
from rtff_cli.openapi.structs import Json, describe
from rtff_shared.http.inputs import StructField, UnionSchema


class BodyConverter(OpenAPIConverter):
    def resolve_nested_schema(self, schema: Any) -> Any:
        if isinstance(schema, UnionSchema):
            return describe(self.spec, schema.one_of, in_request=True)
        return super().resolve_nested_schema(schema)  # type: ignore[no-untyped-call]

    def schema2jsonschema(self, schema: Any) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if description := prose(resolve_schema_cls(schema)):
            described["description"] = description
        return described

    def field2property(self, field: Any) -> Json:
        described = super().field2property(field)
        if isinstance(field, StructField):
            described |= describe(self.spec, field.documented_as, in_request=True)
        return described


class BodyPlugin(MarshmallowPlugin):
    Converter = BodyConverter

    def __init__(self) -> None:
        super().__init__(schema_name_resolver=lambda schema: component_name(resolve_schema_cls(schema)))
