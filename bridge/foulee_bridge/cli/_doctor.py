"""`foulee doctor`: what is wrong, and what to do about it. It changes nothing."""

import json
import os
import shutil
import socket
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from foulee_bridge._module import MODULE_ID, version
from foulee_bridge._problem import Problem
from foulee_bridge._settings import SETTINGS_FILE, Settings
from foulee_bridge.cli._install import find_foundry_data, installed_folder
from foulee_bridge.cli._pairing import known_address, when
from foulee_bridge.cli._terminal import printable, say
from foulee_bridge.server import Attempt, read_attempts
from foulee_bridge.server.sqlite import Database, database_path

_ATTEMPTS_SHOWN = 5
_LITTLE_ROOM_BYTES = 50 * 2**20


class Finding(NamedTuple):
    level: Literal["ok", "note", "FIX"]
    text: str


def examine(settings: Settings, foundry_data: Path | None) -> bool:
    """Print the findings, and say whether all is well."""
    sections = {
        "Port": _port(known_address(settings)),
        "Data": _data(settings.data),
        "Module": _module(find_foundry_data(foundry_data)),
        "Connections": _connections(read_attempts(settings.data)),
    }
    say(f"Foulée {version()}")
    healthy = True
    for heading, findings in sections.items():
        say(f"\n{heading}")
        for level, text in findings:
            say(printable(f"  {level:<4}  {text}"))
            healthy &= level != "FIX"
    return healthy


def _port(address: str) -> Iterator[Finding]:
    parts = urlsplit(address)
    taken = Finding("FIX", f"Another program has port {parts.port}: stop it, or serve with another --port.")
    with closing(HTTPConnection(parts.netloc, timeout=3)) as connection:
        try:
            connection.connect()
        except socket.gaierror:
            yield Finding("FIX", f"{parts.hostname} is not a known address: check --host.")
            return
        except OSError:
            yield Finding("note", f"No bridge is running at {address}: start one with `foulee serve`.")
            return
        try:
            connection.request("GET", "/health")
            health = json.loads(connection.getresponse().read(4096))
            running = health["version"] if health["name"] == MODULE_ID else None
        except (OSError, HTTPException, ValueError, KeyError, TypeError):
            running = None
    if running is None:
        yield taken
    elif running != version():
        yield Finding("FIX", f"The bridge at {address} is version {running}: restart it to run this one.")
    else:
        yield Finding("ok", f"The bridge answers at {address}")


def _data(folder: Path) -> Iterator[Finding]:
    if (misnamed := folder / f"{SETTINGS_FILE}.txt").exists():
        yield Finding("FIX", f"{misnamed} is not read: rename it to {SETTINGS_FILE}.")
    if not database_path(folder).exists():
        yield Finding("note", f"There is no data in {folder} yet: `foulee serve` will make it.")
        return
    try:
        with closing(Database(folder, read_only=True)) as store:
            store.check()
            count = len(store.worlds())
        yield Finding("ok", f"{store.path} is sound, and holds {count} world{'' if count == 1 else 's'}.")
    except Problem as problem:
        yield Finding("FIX", str(problem))
    if not all(os.access(path, os.W_OK) for path in (folder, database_path(folder))):
        yield Finding("FIX", f"You cannot write to {folder}: change its permissions, or use another --data.")
    if shutil.disk_usage(folder).free < _LITTLE_ROOM_BYTES:
        yield Finding("FIX", f"The disk that holds {folder} is nearly full: free some room.")


def _module(foundry_data: Path | None) -> Iterator[Finding]:
    if foundry_data is None:
        yield Finding("note", "Foundry was not found here. If it is on this machine, give --data-path.")
        return
    folder = installed_folder(foundry_data)
    try:
        installed = json.loads((folder / "module.json").read_bytes())["version"]
    except (OSError, ValueError, KeyError, TypeError):
        yield Finding("FIX", f"The module is not installed in {folder}: run `foulee install-module`.")
        return
    if installed == version():
        yield Finding("ok", f"Version {installed} is installed in {folder}")
    else:
        yield Finding("FIX", f"The installed module is version {installed}: run `foulee install-module`.")


def _connections(attempts: list[Attempt]) -> Iterator[Finding]:
    for attempt in attempts[-_ATTEMPTS_SHOWN:]:
        world = f" to {attempt.world}" if attempt.world else ""
        who = f"{when(attempt.at)}  {attempt.role or 'a client'}{world}, from {attempt.origin or 'a script'}"
        if attempt.problem:
            yield Finding(
                "FIX" if attempt is attempts[-1] else "note", f"{who}, was refused. {attempt.problem}"
            )
        elif attempt.version not in (None, version()):
            yield Finding("note", f"{who}, came in with module {attempt.version}: update the older side.")
        else:
            yield Finding("ok", f"{who}, came in.")
    if not any(attempt.role == "foundry" for attempt in attempts):
        yield Finding(
            "note",
            "Foundry has not reached the bridge lately. Enable the module, log in as GM on this machine and "
            "check the address in its settings. For a hosted world, allow the browser's local network "
            "permission; Safari cannot connect.",
        )
