"""The state as clients see it."""
