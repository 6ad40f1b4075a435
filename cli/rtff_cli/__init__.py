"""The `rtff` command."""
