"""Reading and writing worlds."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic_core import from_json

from foulee_bridge.core.history import log_page, newest_seq, pack, replay, unpack
from foulee_bridge.core.store import Change, Loaded, LogPage
from foulee_bridge.server.sqlite._file import (
    PATIENCE_MS,
    check_pages,
    damaged,
    database_path,
    explain,
    open_as_current,
    open_to_write,
)
from foulee_bridge.table import World, read_log


class Database:
    """Every method raises `StorageError` on failure, having changed nothing."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.path = database_path(folder)
        # Counts of rows written. A killed bridge may have left changes, so the first checkpoint is due.
        self._seen, self._checkpointed = 0, -1
        with self._explained():
            self._db = open_as_current(self.path) if read_only else open_to_write(self.path)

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
        query = "SELECT event FROM events WHERE world = ? AND seq > ? ORDER BY seq"
        with self._explained(), self._checked(world):
            state, snapshot_bytes = World(), 0
            for (snapshot,) in self._db.execute("SELECT state FROM snapshots WHERE world = ?", (world,)):
                state, snapshot_bytes = unpack(snapshot)
            with closing(self._db.execute(query, (world, state.seq))) as rows:
                return replay(state, snapshot_bytes, (body for (body,) in rows))

    def changes(self, world: str, after: int = 0) -> Iterator[Change]:
        query = "SELECT request, event, result FROM events WHERE world = ? AND seq > ? ORDER BY seq"
        with self._explained(), self._checked(world):
            for seq, (request, body, result) in enumerate(self._db.execute(query, (world, after)), after + 1):
                event = read_log(body)
                if event.seq != seq or not isinstance(from_json(result), dict | None):
                    raise damaged(self.path, world)
                yield Change(world, request, event, body, result)

    def has_history(self, world: str) -> bool:
        with self._explained():
            return self._db.execute("SELECT 1 FROM events WHERE world = ?", (world,)).fetchone() is not None

    def result_of(self, world: str, request: str) -> bytes | None:
        query = "SELECT result FROM events WHERE world = ? AND request = ?"
        try:
            row = self._db.execute(query, (world, request)).fetchone()
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
        return None if row is None else bytes(row[0])

    def commit(self, changes: Sequence[Change]) -> None:
        """Put all of these on disk with one sync, or none of them."""
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._insert(changes)
                # The connection's own commit would compile this statement anew each time.
                self._db.execute("COMMIT")
        except sqlite3.Error as error:
            raise explain(error, self.path) from error

    def replace_world(self, world: str, title: str | None, changes: Iterable[Change], state: World) -> None:
        """Make these changes the world's whole history, and the `state` that they come to its snapshot."""
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for table in ("events", "mentions", "snapshots"):
                self._db.execute(f"DELETE FROM {table} WHERE world = ?", (world,))
            self.name_world(world, title)
            self._insert(changes)
            self.save_snapshot(world, state)

    def save_snapshot(self, world: str, state: World) -> int:
        """Returns the size of its JSON."""
        snapshot, size = pack(state)
        with self._explained():
            self._db.execute("REPLACE INTO snapshots VALUES (?, ?)", (world, snapshot))
        return size

    def log(self, world: str, token: str | None, before: int | None, limit: int) -> LogPage:
        source = "events WHERE logged"
        if token is not None:
            source = "mentions CROSS JOIN events USING (world, seq) WHERE token = :token"
        query = f"SELECT event FROM {source} AND world = :world AND seq <= :seq ORDER BY seq DESC"
        values = {"world": world, "token": token, "seq": newest_seq(before)}
        with self._explained(), self._checked(world), closing(self._db.execute(query, values)) as rows:
            return log_page((body for (body,) in rows), token, before, limit)

    def check(self) -> None:
        """Read every page of the file, and every world from its first event, whatever its snapshot."""
        with self._explained():
            check_pages(self._db, self.path)
        for world in self.worlds():
            with self._checked(world):
                replay(World(), 0, (change.body for change in self.changes(world)))

    def copy_to(self, path: Path) -> None:
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def checkpoint(self) -> None:
        """Call this often. Once changes pause, it moves them from the `-wal` file into the database itself.

        A copy of that one file is then whole. It waits for no reader, and tries again at the next call.
        """
        written = self._db.total_changes
        is_quiet, self._seen = written == self._seen, written
        if not is_quiet or written == self._checkpointed:
            return
        with self._explained():
            self._db.execute("PRAGMA busy_timeout = 0")
            try:
                is_busy, *_ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")
        if not is_busy:
            self._checkpointed = written

    def _insert(self, changes: Iterable[Change]) -> None:
        execute = self._db.execute
        for change in changes:
            world, request, event, body, result = change
            row = (world, event.seq, request, len(event.entries), body, result)
            execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", row)
            for token in change.tokens:
                execute("INSERT INTO mentions VALUES (?, ?, ?)", (world, token, event.seq))

    @contextmanager
    def _checked(self, world: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError) as error:
            raise damaged(self.path, world) from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise explain(error, self.path) from error
