"""Plain text and JSON, printed so that no console or pipe chokes on them."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TextIO

from ._language import unaccented


def write(text: str, stream: TextIO) -> None:
    """Print `text`, giving up its accents rather than failing where the stream's encoding lacks them."""
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = unaccented(text).encode(encoding, "replace").decode(encoding)
    print(text, file=stream, flush=True)


def as_json(fields: Mapping[str, object]) -> str:
    return json.dumps(fields, default=_plain_number)


def _plain_number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def table(rows: Sequence[Sequence[str]], alignment: str) -> str:
    """Indented columns, each aligned by its `<` or `>` in `alignment`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{side}{width}" for side, width in zip(alignment, widths, strict=True)]
    return "\n".join(f"  {'   '.join(map(format, row, formats))}".rstrip() for row in rows)
