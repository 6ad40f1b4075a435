"""Forecasts in the server: keeping form, telling the draft, and the chances of games in play."""
