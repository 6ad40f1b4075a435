"""What the services' Flask apps share: tokens, validation, problems, idempotency and limits."""
