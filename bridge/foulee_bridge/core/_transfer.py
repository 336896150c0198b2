"""Moving a world over the wire: an export goes out a page at a time, and an import comes in parts."""

from foulee_bridge.core.exports import change_line, closing_line, heading_line, lines_of, read_heading
from foulee_bridge.core.store import StorageError, Store
from foulee_bridge.protocol.replies import ExportPage
from foulee_bridge.table import Refusal

_PAGE_CHANGES = 200
# Half of the frame that websocket libraries usually take, leaving room for the quoting.
_PAGE_BYTES = 2**19
_MOST_MEGABYTES = 100


async def export_page(store: Store, world: str, title: str | None, after: int, last: int) -> ExportPage:
    """The lines for the changes that follow `after`, in a world that has `last` of them."""
    text = bytearray(b"" if after else heading_line(world, title))
    changes = await store.changes(world, after, _PAGE_CHANGES)
    due = range(after + 1, min(last, after + _PAGE_CHANGES) + 1)
    if [change.event.seq for change in changes[: len(due)]] != list(due):
        raise StorageError("Some of this world's history is missing.", why="storage_damaged")
    for number, change in enumerate(changes):
        line = change_line(change)
        if number and len(text) + len(line) > _PAGE_BYTES:
            break
        text += line
        after = change.event.seq
    if after >= last:
        return {"text": (text + closing_line(last)).decode(), "next": None}
    return {"text": text.decode(), "next": after}


class Upload:
    """The parts of an export that one client has sent so far."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def add(self, number: int, part: bytes) -> None:
        """A part sent again replaces itself and those after it. A refusal drops them all."""
        parts, self._parts = self._parts[:number], []
        if len(parts) < number:
            message = "An earlier part of that export is missing, so nothing was imported."
            raise Refusal("bad_request", message, why="import_interrupted")
        parts.append(part)
        if number == 0:
            read_heading(lines_of(part).readline())
        if sum(map(len, parts)) > _MOST_MEGABYTES * 10**6:
            message = f"An export sent this way is at most {_MOST_MEGABYTES} MB: use `foulee import`."
            raise Refusal("limit", message, why="large_export", most=_MOST_MEGABYTES)
        self._parts = parts

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)
