"""Routes, and what they all share: tokens, validation, problems, idempotency, limits and documentation."""
