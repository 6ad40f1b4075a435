"""Matches and games in memory: the engine's state, kept level with what is stored."""
