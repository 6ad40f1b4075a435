"""RTFF as a service: its matches, its games, their bots and their routes."""
