"""Follows real matches by polling live providers."""
