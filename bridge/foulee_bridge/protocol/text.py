"""Text from a file that a person may have saved with any editor."""


def text_of(content: bytes) -> str:
    """As its byte order mark says; else as UTF-8; else as Windows' Western "ANSI"."""
    # Imported here, as play never needs it.
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
