"""The lobby's SQL. Locks are taken in one order: matches, then rooms by code."""
