"""The rules of both games, and the API, streams and workers around them."""
