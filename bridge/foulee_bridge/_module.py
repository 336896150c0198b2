"""The Foundry module as the bridge carries it: its files, its manifest, and the one version number."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

MODULE_ID = "foulee"

_PACKAGE = Path(__file__).resolve().parent


def module_folder() -> Path:
    """The copy inside a wheel, or else the checkout's own."""
    packaged = _PACKAGE / "foundry-module"
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / "foundry-module"


def practice_folder() -> Path:
    return _PACKAGE / "practice"


def browser_files(folder: Path) -> dict[str, Path]:
    """Each file by its name in a URL, leaving out what only developers' tools read."""
    names = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in names.items()
        if path.is_file()
        and not path.name.startswith(("tsconfig", "jsconfig", "."))
        and not name.endswith((".d.ts", ".py", ".pyc"))
    }


def manifest() -> dict[str, Any]:
    return dict(json.loads((module_folder() / "module.json").read_bytes()))


@cache
def version() -> str:
    return str(manifest()["version"])


@cache
def module_zip() -> bytes:
    """The module with its manifest at the root, as Foundry's installer and hosting services take it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in browser_files(module_folder()).items():
            archive.write(path, name)
    return buffer.getvalue()
