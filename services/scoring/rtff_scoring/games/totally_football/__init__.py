"""Totally Football as a service: its rooms' tables, its matches, their clocks and their routes."""
