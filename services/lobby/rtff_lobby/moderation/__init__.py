"""Keeping order in any chat, whether a room's or a club's: a guest's own mutes, and reports."""
