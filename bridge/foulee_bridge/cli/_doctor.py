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
from foulee_bridge.cli._pairing import coming_from, known_address, when
from foulee_bridge.cli._terminal import printable, say, worded
from foulee_bridge.server import Attempt, read_attempts
from foulee_bridge.server.sqlite import Database, database_path

_ATTEMPTS_SHOWN = 5
_LITTLE_ROOM_BYTES = 50 * 2**20
# The refusals that a GM meets, by some of the English words in which the bridge noted them.
_FRENCH_REFUSALS = {
    "pairing code is wrong": "Ce code est faux, déjà utilisé ou expiré : `foulee pair` en donne un autre.",
    "Too many wrong": "Il y a eu trop d'essais : attendez une minute, puis recommencez.",
    "That secret": "Cet appairage ne vaut pas, ou plus : `foulee pair` donne un nouveau code.",
    "already connected": "Un autre onglet de MJ tient la connexion de ce monde.",
    "update the module": "Le module est trop ancien pour la passerelle : mettez-le à jour.",
    "update the bridge": "La passerelle est trop ancienne pour le module : mettez-la à jour.",
}


class Finding(NamedTuple):
    level: Literal["ok", "note", "FIX"]
    english: str
    french: str


def examine(settings: Settings, foundry_data: Path | None) -> bool:
    """Print the findings, and say whether all is well."""
    sections = {
        "Port": _port(known_address(settings)),
        worded("Data", "Données"): _data(settings.data),
        "Module": _module(find_foundry_data(foundry_data)),
        worded("Connections", "Connexions"): _connections(read_attempts(settings.data)),
    }
    say(f"Foulée {version()}")
    healthy = True
    for heading, findings in sections.items():
        say(f"\n{heading}")
        for level, english, french in findings:
            mark = worded(f"{level:<4}", f"{'À FAIRE' if level == 'FIX' else level:<7}")
            say(printable(f"  {mark}  {worded(english, french)}"))
            healthy &= level != "FIX"
    return healthy


def _port(address: str) -> Iterator[Finding]:
    parts = urlsplit(address)
    taken = Finding(
        "FIX",
        f"Another program has port {parts.port}: stop it, or serve with another --port.",
        f"Un autre programme occupe le port {parts.port} : arrêtez-le, ou choisissez un autre --port.",
    )
    with closing(HTTPConnection(parts.netloc, timeout=3)) as connection:
        try:
            connection.connect()
        except socket.gaierror:
            yield Finding(
                "FIX",
                f"{parts.hostname} is not a known address: check --host.",
                f"{parts.hostname} n'est pas une adresse connue : vérifiez --host.",
            )
            return
        except OSError:
            yield Finding(
                "note",
                f"No bridge is running at {address}: start one with `foulee serve`.",
                f"Aucune passerelle ne tourne sur {address} : lancez `foulee serve`.",
            )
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
        yield Finding(
            "FIX",
            f"The bridge at {address} is version {running}: restart it to run this one.",
            f"La passerelle {address} est en version {running} : relancez-la pour passer à celle-ci.",
        )
    else:
        yield Finding("ok", f"The bridge answers at {address}", f"La passerelle répond sur {address}")


def _data(folder: Path) -> Iterator[Finding]:
    if (misnamed := folder / f"{SETTINGS_FILE}.txt").exists():
        yield Finding(
            "FIX",
            f"{misnamed} is not read: rename it to {SETTINGS_FILE}.",
            f"{misnamed} n'est pas lu : renommez-le en {SETTINGS_FILE}.",
        )
    if not database_path(folder).exists():
        yield Finding(
            "note",
            f"There is no data in {folder} yet: `foulee serve` will make it.",
            f"Il n'y a pas encore de données dans {folder} : `foulee serve` les créera.",
        )
        return
    try:
        with closing(Database(folder, read_only=True)) as store:
            store.check()
            count = len(store.worlds())
        yield Finding(
            "ok",
            f"{store.path} is sound, and holds {count} world{'' if count == 1 else 's'}.",
            f"{store.path} est en bon état, et contient {count} monde{'' if count < 2 else 's'}.",
        )
    except Problem as problem:
        yield Finding("FIX", str(problem), problem.french)
    if not all(os.access(path, os.W_OK) for path in (folder, database_path(folder))):
        yield Finding(
            "FIX",
            f"You cannot write to {folder}: change its permissions, or use another --data.",
            f"Vous ne pouvez pas écrire dans {folder} : changez ses droits, ou prenez un autre --data.",
        )
    if shutil.disk_usage(folder).free < _LITTLE_ROOM_BYTES:
        yield Finding(
            "FIX",
            f"The disk that holds {folder} is nearly full: free some room.",
            f"Le disque de {folder} est presque plein : libérez de la place.",
        )


def _module(foundry_data: Path | None) -> Iterator[Finding]:
    if foundry_data is None:
        yield Finding(
            "note",
            "Foundry was not found here. If it is on this machine, give --data-path.",
            "Foundry est introuvable ici. S'il est sur cette machine, indiquez --data-path.",
        )
        return
    folder = installed_folder(foundry_data)
    try:
        installed = json.loads((folder / "module.json").read_bytes())["version"]
    except (OSError, ValueError, KeyError, TypeError):
        yield Finding(
            "FIX",
            f"The module is not installed in {folder}: run `foulee install-module`.",
            f"Le module n'est pas installé dans {folder} : lancez `foulee install-module`.",
        )
        return
    if installed == version():
        yield Finding(
            "ok",
            f"Version {installed} is installed in {folder}",
            f"La version {installed} est installée dans {folder}",
        )
    else:
        yield Finding(
            "FIX",
            f"The installed module is version {installed}: run `foulee install-module`.",
            f"Le module installé est en version {installed} : lancez `foulee install-module`.",
        )


def _connections(attempts: list[Attempt]) -> Iterator[Finding]:
    for attempt in attempts[-_ATTEMPTS_SHOWN:]:
        world = worded(f" to {attempt.world}", f" vers {attempt.world}") if attempt.world else ""
        role = attempt.role or worded("a client", "un client")
        who = f"{when(attempt.at)}  {role}{world}, {coming_from(attempt.origin)}"
        if problem := attempt.problem:
            french = next((text for words, text in _FRENCH_REFUSALS.items() if words in problem), problem)
            yield Finding(
                "FIX" if attempt is attempts[-1] else "note",
                f"{who}, was refused. {problem}",
                f"{who} : connexion refusée. {french}",
            )
        elif attempt.version not in (None, version()):
            yield Finding(
                "note",
                f"{who}, came in with module {attempt.version}: update the older side.",
                f"{who} : connexion acceptée, module {attempt.version}. Mettez le plus ancien à jour.",
            )
        else:
            yield Finding("ok", f"{who}, came in.", f"{who} : connexion acceptée.")
    if not any(attempt.role == "foundry" for attempt in attempts):
        yield Finding(
            "note",
            "Foundry has not reached the bridge lately. Enable the module, log in as GM on this machine and "
            "check the address in its settings. For a hosted world, allow the browser's local network "
            "permission; Safari cannot connect.",
            "Foundry n'a pas joint la passerelle récemment. Activez le module, connectez-vous comme MJ sur "
            "cette machine, et vérifiez l'adresse dans ses paramètres. Pour un monde hébergé, accordez au "
            "navigateur l'accès au réseau local ; Safari ne peut pas se connecter.",
        )
