"""A snapshot: gzipped JSON lines, the world without its tokens and then each token.

Going a token at a time keeps a large world from being held in memory twice.
"""

import zlib
from gzip import GzipFile
from io import BytesIO

from foulee_bridge.table import World


def pack(state: World) -> tuple[bytes, int]:
    """Gives the snapshot, and the size of its JSON."""
    packed = BytesIO()
    with GzipFile(fileobj=packed, mode="wb", compresslevel=1, mtime=0) as lines:
        lines.write(state.but(tokens={}).to_json())
        for key, token in state.tokens.items():
            lines.write(b"\n" + World(tokens={key: token}).to_json())
        size = lines.tell()
    return packed.getvalue(), size


def unpack(packed: bytes) -> tuple[World, int]:
    """Gives the world, and the size of its JSON.

    A snapshot is only a short cut, so a damaged one gives the empty world that the events start from.
    """
    try:
        with GzipFile(fileobj=BytesIO(packed)) as lines:
            state = World.model_validate_json(lines.readline())
            for line in lines:
                state.tokens.update(World.model_validate_json(line).tokens)
            return state, lines.tell()
    except (ValueError, TypeError, OSError, EOFError, zlib.error):
        return World(), 0
