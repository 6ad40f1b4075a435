"""A club's seasons: standings, bests, head-to-head records and champions."""
