"""Readers that turn a provider's files into a recording."""

from rtff_feed_ingest.providers.interface import UnreadableMatch
from rtff_feed_ingest.providers.registry import convert, convert_with_credit

__all__ = ["UnreadableMatch", "convert", "convert_with_credit"]
