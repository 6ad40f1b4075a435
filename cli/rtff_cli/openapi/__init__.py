"""The OpenAPI document of all four services, built from their routes' declarations, and its pages."""

from rtff_cli.openapi.document import build_document
from rtff_cli.openapi.site import write_site

__all__ = ["build_document", "write_site"]
