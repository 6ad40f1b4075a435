"""Runs a whole stack on one machine, with private servers: the inside of `rtff up`."""
