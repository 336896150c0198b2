"""The error that a person is meant to read."""


class Problem(Exception):
    """Something stops the work, and the message says in one sentence what to do about it."""
