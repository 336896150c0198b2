"""The one exception that the library raises."""


class RulesError(ValueError):
    """Bad or refused input. `code` is stable, and `details` holds what the English sentence names."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.details = details
