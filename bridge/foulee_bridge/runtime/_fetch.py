"""Fetching the pinned packages, through npm and pip as the user has them set up."""

import hashlib
import tarfile
import tomllib
from functools import cache
from pathlib import Path

from foulee_bridge.runtime._tools import Unavailable, find_node_tool, find_pip, run

PINS = Path(__file__).with_name("pins.toml")


@cache
def _pins() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(PINS.read_text(encoding="utf-8"))


def fetch_npm_package(name: str, folder: Path) -> dict[str, bytes]:
    """Its files, by their path in the package."""
    pin = _pins()["npm"][name]
    options = ("--loglevel=error", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0")
    run(
        f"fetching {name}", find_node_tool("npm"), "pack", *options, f"{name}@{pin['version']}", folder=folder
    )
    path = folder / f"{name}-{pin['version']}.tgz"
    if hashlib.sha256(path.read_bytes()).hexdigest() != pin["sha256"]:
        raise Unavailable(f"the {name} that npm fetched does not have the expected hash")
    with tarfile.open(path) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def fetch_wheels(folder: Path) -> list[Path]:
    """pip checks the hashes."""
    pins = _pins()
    lines = (
        f"{name}=={pin['version']} --hash=sha256:{pin['sha256']}\n" for name, pin in pins["pypi"].items()
    )
    (folder / "wheels.txt").write_text("".join(lines), encoding="utf-8")
    target = pins["npm"]["pyodide"]
    run(
        "fetching the WebAssembly wheels",
        *find_pip(),
        *("download", "--disable-pip-version-check", "--no-input", "--retries=1", "--no-deps"),
        *("--only-binary=:all:", f"--platform={target['platform']}", f"--python-version={target['python']}"),
        *("--require-hashes", "--requirement=wheels.txt", "--dest=."),
        folder=folder,
    )
    return sorted(folder.glob("*.whl"))
