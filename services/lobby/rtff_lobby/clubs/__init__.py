"""Clubs: lasting groups, their members, chat and seasons."""
