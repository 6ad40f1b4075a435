"""Providers, the simulator, replays and each match's event log."""
