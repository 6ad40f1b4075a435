"""A match that has no feed: its room pastes the line-ups, and scores it."""
