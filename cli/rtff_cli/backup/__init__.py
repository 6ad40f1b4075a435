"""Backups: a zip of every table as one moment saw it, which any PostgreSQL version can take back."""
