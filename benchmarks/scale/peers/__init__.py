"""What RTFF is measured against. Their programs are fetched into a cache outside the repository."""
