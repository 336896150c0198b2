"""The error that a person is meant to read."""


class Problem(Exception):
    """Something stops the work, and the message says in one sentence what to do about it."""

    def __init__(self, english: str, french: str | None = None) -> None:
        super().__init__(english)
        self.french = french or english
