"""`foulee export` and `foulee import`."""

import json
import re
import time
from contextlib import closing, suppress
from pathlib import Path

from foulee_bridge._module import module_folder
from foulee_bridge._problem import Problem
from foulee_bridge.cli._terminal import printable, worded
from foulee_bridge.core import StorageError
from foulee_bridge.server.sqlite import Database, database_path, export_world, import_world, lock_folder
from foulee_bridge.table import Refusal

_WORLDS_NAMED = 20
_LONGEST_WORLD_ID = 200


def export_to(data: Path, world: str | None, output: Path | None) -> str:
    if not database_path(data).exists():
        raise Problem(
            f"There is no Foulée data in {data}.", f"Il n'y a pas de données de Foulée dans {data}."
        )
    with closing(Database(data, read_only=True)) as store:
        worlds = sorted(store.worlds())
        if not worlds:
            raise Problem(f"There is no world in {data}.", f"Il n'y a aucun monde dans {data}.")
        if world is None and len(worlds) == 1:
            world = worlds[0]
        if world is None or world not in worlds:
            names = printable(", ".join(worlds[:_WORLDS_NAMED]))
            raise Problem(f"Name one of these worlds: {names}.", f"Nommez l'un de ces mondes : {names}.")
        output = output or Path()
        if output.is_dir():
            output /= _file_name(world)
        count = _write(store, world, output)
    return printable(
        worded(
            f"Exported {world}, with its {count} changes, to {output}",
            f"Le monde {world} et ses {count} modifications sont exportés dans {output}",
        )
    )


def import_from(data: Path, source: Path, new_id: str | None, *, replace: bool) -> str:
    if new_id is not None and not 0 < len(new_id.strip()) <= _LONGEST_WORLD_ID:
        raise Problem(
            f"--world must have 1 to {_LONGEST_WORLD_ID} characters, or no client could open it.",
            f"--world doit avoir de 1 à {_LONGEST_WORLD_ID} caractères, ou rien ne pourrait l'ouvrir.",
        )
    kept: list[Path] = []
    with source.open("rb") as file, lock_folder(data), closing(Database(data)) as store:

        def place(exported_id: str) -> str:
            world = new_id.strip() if new_id else exported_id
            if len(world) > _LONGEST_WORLD_ID:
                raise Problem(
                    "That export's world has too long an id: give it another with --world.",
                    "L'identifiant du monde exporté est trop long : donnez-en un autre avec --world.",
                )
            if store.has_history(world):
                if not replace:
                    raise Problem(
                        printable(f"The world {world} is already here: use --replace or --world."),
                        printable(f"Le monde {world} est déjà là : utilisez --replace ou --world."),
                    )
                kept.append(_set_aside(store, world))
            return world

        try:
            world = printable(import_world(store, file, place))
        except Refusal as refusal:
            raise Problem(refusal.message, _in_french(refusal)) from None
    replaced = worded("The world that it replaced is in", "Le monde qu'il remplace est dans")
    lines = [worded(f"Imported {world}.", f"Le monde {world} est importé.")]
    return "\n".join([*lines, *(f"{replaced} {path}" for path in kept)])


def _in_french(refusal: Refusal) -> str:
    """As the console words it."""
    words = json.loads((module_folder() / "lang" / "engine.fr.json").read_bytes())
    return str(words["FOULEE"]["terms"]["why"][refusal.values["why"]]).format(**refusal.values)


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
        raise Problem(
            f"{path} already exists: move it away, or choose another --output.",
            f"{path} existe déjà : déplacez-le, ou choisissez un autre --output.",
        )
    with path.open("xb") as file:
        try:
            count = export_world(store, world, file)
            file.flush()
        except BaseException as error:
            if isinstance(error, OSError):
                error.filename = str(path)
            with suppress(OSError):
                file.close()
            path.unlink()
            raise
    return count
