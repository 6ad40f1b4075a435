"""The operator's view of every match, and the acts that put one right."""
