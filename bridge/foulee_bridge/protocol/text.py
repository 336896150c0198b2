"""Text from a file that a person may have saved with any editor."""


def text_of(content: bytes) -> str:
    """As its byte order mark says; else as UTF-8; else as Windows' Western "ANSI"."""
    # Imported here, as play never needs it.
    import logging

    from bs4.dammit import UnicodeDammit

    # Of a file that is no text at all, the caller has something clearer to say.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
