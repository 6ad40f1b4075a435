"""A club's rounds: who is in, the tables that they are seated at, and one board across them all."""
