"""Guests, rooms, codes, chat and competitions."""
