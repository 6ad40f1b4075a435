"""The lobby's routes: `guests`, `rooms`, and the `members` of a room."""
