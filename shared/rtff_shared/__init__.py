"""What every service needs, and no game rule."""
