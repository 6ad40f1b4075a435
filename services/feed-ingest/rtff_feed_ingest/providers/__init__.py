"""Readers that turn a provider's files into a recording."""
