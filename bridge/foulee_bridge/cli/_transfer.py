"""`foulee export` and `foulee import`."""

import re
import time
from contextlib import closing, suppress
from pathlib import Path

from foulee_bridge._problem import Problem
from foulee_bridge.cli._pairing import printable
from foulee_bridge.server.sqlite import Database, database_path, export_world, import_world, lock_folder

_WORLDS_NAMED = 20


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
    notes = []
    with source.open("rb") as file, lock_folder(data), closing(Database(data)) as store:

        def place(exported_id: str) -> str:
            world = new_id or exported_id
            if next(store.changes(world), None) is not None:
                if not replace:
                    raise Problem(printable(f"The world {world} is already here: use --replace or --world."))
                kept = data / _file_name(f"{world}-replaced-{time.time_ns()}")
                _write(store, world, kept)
                notes.append(f"The world that it replaced is in {kept}")
            return world

        return "\n".join([printable(f"Imported {import_world(store, file, place)}."), *notes])


def _file_name(world: str) -> str:
    return re.sub(r"[^\w-]", "_", world, flags=re.ASCII) + ".foulee.jsonl"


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
