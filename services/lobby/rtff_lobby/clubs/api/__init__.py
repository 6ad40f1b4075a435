"""The routes under `/v1/clubs`, but for those of rounds."""
