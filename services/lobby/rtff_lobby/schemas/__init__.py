"""What the lobby's routes take (`bodies`) and give (`replies`)."""
