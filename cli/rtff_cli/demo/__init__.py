"""`rtff demo`: whole games played by bots through the public API."""
