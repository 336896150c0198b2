"""Reading and writing worlds."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from foulee_bridge.store._database import (
    check_pages,
    damaged,
    database_path,
    explain,
    open_to_read,
    open_to_write,
)
from foulee_bridge.store._snapshots import pack, unpack
from foulee_bridge.table import Entry, Event, World, evolve

# A place in the log is an event's seq and an entry's index in it, as one number.
_PLACES_PER_EVENT = 100_000
_LAST_PLACE = 2**62


class Record(NamedTuple):
    """One acknowledged change. `body` is the event as JSON, and `result` the reply's."""

    world: str
    request: str
    event: Event
    body: bytes
    result: bytes


class Loaded(NamedTuple):
    """A world, with the bytes of its snapshot and of the events replayed on top of that."""

    state: World
    snapshot_bytes: int
    replayed_bytes: int


class Store:
    """Every method raises `StorageError` on failure, having changed nothing."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.path = database_path(folder)
        with self._explained():
            self._db = open_to_read(self.path) if read_only else open_to_write(self.path)

    def close(self) -> None:
        self._db.close()

    def worlds(self) -> dict[str, str | None]:
        """Each world's title."""
        with self._explained():
            return dict(self._db.execute("SELECT world, title FROM worlds"))

    def name_world(self, world: str, title: str | None) -> None:
        with self._explained():
            self._db.execute("REPLACE INTO worlds VALUES (?, ?)", (world, title))

    def load(self, world: str) -> Loaded:
        with self._explained():
            state, snapshot_bytes, replayed_bytes = World(), 0, 0
            for (snapshot,) in self._db.execute("SELECT state FROM snapshots WHERE world = ?", (world,)):
                state, snapshot_bytes = unpack(snapshot)
            for record in self.records(world, after=state.seq):
                if record.event.seq != state.seq + 1:
                    raise damaged(self.path)
                state = evolve(state, record.event)
                replayed_bytes += len(record.body)
            return Loaded(state, snapshot_bytes, replayed_bytes)

    def records(self, world: str, after: int = 0) -> Iterator[Record]:
        query = "SELECT request, event, result FROM events WHERE world = ? AND seq > ? ORDER BY seq"
        with self._explained():
            for request, body, result in self._db.execute(query, (world, after)):
                yield Record(world, request, self._event(body), body, result)

    def result_of(self, world: str, request: str) -> bytes | None:
        query = "SELECT result FROM events WHERE world = ? AND request = ?"
        try:
            row = self._db.execute(query, (world, request)).fetchone()
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
        return None if row is None else bytes(row[0])

    def commit(self, records: Sequence[Record]) -> None:
        """Put all of these on disk with one sync, or none of them."""
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._insert(records)
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def replace_world(self, world: str, title: str | None, records: Iterable[Record]) -> None:
        """Make these records the world's whole history. An error from `records` leaves the old one."""
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for table in ("events", "mentions", "snapshots"):
                self._db.execute(f"DELETE FROM {table} WHERE world = ?", (world,))
            self.name_world(world, title)
            self._insert(records)

    def save_snapshot(self, world: str, state: World) -> int:
        """Returns the size of its JSON."""
        snapshot, size = pack(state)
        with self._explained():
            self._db.execute("REPLACE INTO snapshots VALUES (?, ?)", (world, snapshot))
        return size

    def log(
        self, world: str, token: str | None, before: int | None, limit: int
    ) -> tuple[list[Entry], int | None]:
        """A page of entries, newest first, and the `before` of the next page if there is one."""
        entries = self._entries(world, token, _LAST_PLACE if before is None else before)
        found = list(islice(entries, limit + 1))
        return [entry for _, entry in found[:limit]], found[limit - 1][0] if len(found) > limit else None

    def check(self) -> None:
        """Read every page of the file, and every world."""
        with self._explained():
            check_pages(self._db, self.path)
        for world in self.worlds():
            self.load(world)

    def _insert(self, records: Iterable[Record]) -> None:
        execute = self._db.execute
        for world, request, event, body, result in records:
            row = (world, event.seq, request, len(event.entries), body, result)
            execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", row)
            for token in {entry.token for entry in event.entries if entry.token is not None}:
                execute("INSERT INTO mentions VALUES (?, ?, ?)", (world, token, event.seq))

    def _entries(self, world: str, token: str | None, before: int) -> Iterator[tuple[int, Entry]]:
        source = "events WHERE logged"
        if token is not None:
            source = "mentions CROSS JOIN events USING (world, seq) WHERE token = :token"
        query = f"SELECT event FROM {source} AND world = :world AND seq <= :seq ORDER BY seq DESC"
        values = {"world": world, "token": token, "seq": before // _PLACES_PER_EVENT}
        with self._explained(), closing(self._db.execute(query, values)) as rows:
            for (body,) in rows:
                event = self._event(body)
                for place, entry in reversed(list(enumerate(event.entries, event.seq * _PLACES_PER_EVENT))):
                    if place < before and token in (None, entry.token):
                        yield place, entry

    def _event(self, body: bytes) -> Event:
        try:
            return Event.from_json(body)
        except ValueError as error:
            raise damaged(self.path) from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
