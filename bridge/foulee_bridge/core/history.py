"""Reading a world and its log back from what a store keeps: a snapshot, and events as JSON.

A snapshot is gzipped JSON lines, the world without its tokens and then each token. Going a token at a time
keeps a large world from being held in memory twice.
"""

import zlib
from collections.abc import Iterable
from gzip import GzipFile
from io import BytesIO
from itertools import islice

from foulee_bridge.core.store import Change, Loaded, LogPage
from foulee_bridge.table import Event, World, evolve, read_event, read_log

# A place in the log is an event's seq and an entry's index in it, as one number.
_PLACES_PER_EVENT = 100_000
_LAST_PLACE = 2**62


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
            state = World.parse_json(lines.readline())
            for line in lines:
                state.tokens.update(World.parse_json(line).tokens)
            return state, lines.tell()
    except (ValueError, TypeError, OSError, EOFError, zlib.error):
        return World(), 0


def replay(state: World, snapshot_bytes: int, bodies: Iterable[bytes]) -> Loaded:
    """Apply the events that follow a snapshot. Raises `ValueError` if one is damaged or missing."""
    replayed_bytes = 0
    for body in bodies:
        event = read_event(state, body)
        if event.seq != state.seq + 1:
            raise ValueError(f"event {state.seq + 1} is missing")
        state = evolve(state, event)
        replayed_bytes += len(body)
    return Loaded(state, snapshot_bytes, replayed_bytes)


def over_holes(world: str, held: Iterable[Change], wanted: range, snapshot: World) -> list[Change]:
    """The `wanted` changes of a history that has lost some before its snapshot, in a form that replays.

    Up to the snapshot they keep only their lines of the log, and the last of those is given the whole world.
    """
    changes = {change.event.seq: change for change in held if change.event.seq in wanted}
    for seq in range(wanted.start, min(wanted.stop, snapshot.seq + 1)):
        old = changes.get(seq) or Change(world, f"lost {seq}", Event(seq=seq, at=0), b"", b"{}")
        whole = snapshot if seq == snapshot.seq else None
        event = Event(seq=seq, at=old.event.at, entries=old.event.entries, world=whole)
        changes[seq] = old._replace(event=event, body=event.to_json())
    return [changes[seq] for seq in sorted(changes)]


def newest_seq(before: int | None) -> int:
    """Of the events that a page of the log can draw on."""
    return (_LAST_PLACE if before is None else before) // _PLACES_PER_EVENT


def log_page(bodies: Iterable[bytes], token: str | None, before: int | None, limit: int) -> LogPage:
    """From events with entries, going back from `newest_seq`. Raises `ValueError` if one is damaged."""
    entries = (
        (place, entry)
        for event in map(read_log, bodies)
        for place, entry in reversed(list(enumerate(event.entries, event.seq * _PLACES_PER_EVENT)))
        if (before is None or place < before) and token in (None, entry.token)
    )
    found = list(islice(entries, limit + 1))
    return LogPage([entry for _, entry in found[:limit]], found[limit - 1][0] if len(found) > limit else None)
