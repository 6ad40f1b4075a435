"""Reaching people who are not looking: Web Push, and calendar feeds."""
