"""Each game as a service, around its engine. No game imports another."""
