"""`foulee export` and `foulee import`."""

import re
import time
from contextlib import closing, suppress
from pathlib import Path

from foulee_bridge._problem import Problem
from foulee_bridge.cli._terminal import printable
from foulee_bridge.core import StorageError
from foulee_bridge.server.sqlite import Database, database_path, export_world, import_world, lock_folder

_WORLDS_NAMED = 20
_LONGEST_WORLD_ID = 200


def export_to(data: Path, world: str | None, output: Path | None) -> str:
    if not database_path(data).exists():
        raise Problem(f"There is no Foulée data in {data}.")
    with closing(Database(data, read_only=True)) as store:
        worlds = sorted(store.worlds())
        if world is None and len(worlds) == 1:
            world = worlds[0]
        if world is None or world not in worlds:
            names = printable(", ".join(worlds[:_WORLDS_NAMED]))
            raise Problem(
                f"Name one of these worlds: {names}." if worlds else f"There is no world in {data}."
            )
        output = output or Path(_file_name(world))
        count = _write(store, world, output)
    return printable(f"Exported {world}, with its {count} changes, to {output}")


def import_from(data: Path, source: Path, new_id: str | None, *, replace: bool) -> str:
    if new_id is not None and not 0 < len(new_id.strip()) <= _LONGEST_WORLD_ID:
        raise Problem(f"--world must have 1 to {_LONGEST_WORLD_ID} characters, or no client could open it.")
    kept: list[Path] = []
    with source.open("rb") as file, lock_folder(data), closing(Database(data)) as store:

        def place(exported_id: str) -> str:
            world = new_id.strip() if new_id else exported_id
            if store.has_history(world):
                if not replace:
                    raise Problem(printable(f"The world {world} is already here: use --replace or --world."))
                kept.append(_set_aside(store, world))
            return world

        imported = printable(f"Imported {import_world(store, file, place)}.")
    return "\n".join([imported, *(f"The world that it replaced is in {path}" for path in kept)])


def _set_aside(store: Database, world: str) -> Path:
    """As an export; or, where the world is too damaged for one, in a copy of the whole database."""
    path = store.path.with_name(_file_name(world, f"-replaced-{time.time_ns()}"))
    try:
        _write(store, world, path)
    except StorageError:
        path = path.with_suffix(".sqlite3")
        store.copy_to(path)
    return path


def _file_name(world: str, mark: str = "") -> str:
    return re.sub(r"[^\w-]", "_", world, flags=re.ASCII) + f"{mark}.foulee.jsonl"


def _write(store: Database, world: str, path: Path) -> int:
    if path.exists():
        raise Problem(f"{path} already exists: move it away, or choose another --output.")
    with path.open("xb") as file:
        try:
            count = export_world(store, world, file)
            file.flush()
        except BaseException:
            with suppress(OSError):
                file.close()
            path.unlink()
            raise
    return count
