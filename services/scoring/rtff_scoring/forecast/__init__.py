"""Form, expected points and the chance of winning. `docs/forecasts.md` has the method."""
