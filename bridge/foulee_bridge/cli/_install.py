"""`foulee install-module`: finding Foundry's data folder, and putting the module there."""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from foulee_bridge._module import MODULE_ID, browser_files, module_folder, module_zip, version
from foulee_bridge._problem import Problem
from foulee_bridge.cli._terminal import worded
from foulee_bridge.runtime import Unavailable, engine_files, prepare


def _default_folders(platform: str) -> list[Path]:
    home = Path.home()
    if platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library" / "Application Support" / "FoundryVTT"]
    shared = Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share")
    return [shared / "FoundryVTT", home / "FoundryVTT", Path("/local/FoundryVTT")]


def _moved_to(folder: Path) -> list[Path]:
    """Foundry notes in its default folder where the user has moved the data."""
    try:
        return [Path(json.loads((folder / "Config" / "options.json").read_bytes())["dataPath"])]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def find_foundry_data(given: Path | None, platform: str = sys.platform) -> Path | None:
    """The folder that holds `Data`. One given as `Data` or `Data/modules` is understood too."""
    if given is not None:
        folder = given.expanduser().absolute()
        if (folder / "Data").is_dir():
            return folder
        if folder.parts[-2:] == ("Data", "modules"):
            return folder.parents[1]
        return folder.parent if folder.name == "Data" and (folder / "modules").is_dir() else folder
    candidates = [Path(named)] if (named := os.environ.get("FOUNDRY_VTT_DATA_PATH")) else []
    for default in _default_folders(platform):
        candidates += [*_moved_to(default), default]
    return next((folder for folder in candidates if (folder / "Data").is_dir()), None)


def installed_folder(foundry_data: Path) -> Path:
    return foundry_data / "Data" / "modules" / MODULE_ID


def install(given: Path | None) -> str:
    foundry_data = find_foundry_data(given)
    if foundry_data is None:
        raise Problem(
            "Foundry's data folder was not found: give its User Data Path with --data-path, or use --zip for "
            "a hosted world.",
            "Le dossier de données de Foundry est introuvable : indiquez son User Data Path avec "
            "--data-path, ou utilisez --zip pour un monde hébergé.",
        )
    target = installed_folder(foundry_data)
    if target.is_symlink():
        raise Problem(
            f"{target} is a link to another folder: remove the link to install a copy.",
            f"{target} est un lien vers un autre dossier : supprimez ce lien pour installer une copie.",
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    engine, lack = _engine()
    # Built aside and swapped in, so that a failure leaves the old module whole and an update leaves no stray.
    with TemporaryDirectory(dir=target.parent, prefix=f".{MODULE_ID}-", ignore_cleanup_errors=True) as aside:
        # Made here rather than inside `aside`, whose owner-only access Windows would hand down.
        new, old = Path(f"{aside}-new"), Path(aside, "old")
        try:
            _copy_module(new, engine)
            if target.exists():
                target.rename(old)
            new.rename(target)
        except OSError:
            shutil.rmtree(new, ignore_errors=True)
            if old.exists():
                old.rename(target)
            raise
    if "LocalCache" in target.resolve().parts:
        raise Problem(
            f"This Python, from the Microsoft Store, put the module in {target.resolve()}, where Foundry "
            "does not look: use --zip, or a Python from python.org.",
            f"Ce Python, du Microsoft Store, a mis le module dans {target.resolve()}, où Foundry ne le "
            "cherche pas : utilisez --zip, ou un Python de python.org.",
        )
    return worded(
        f"Installed Foulée {version()} in {target}\n"
        f"Restart Foundry, then enable Foulée under Manage Modules in your world.{lack}",
        f"Foulée {version()} est installé dans {target}\n"
        f"Redémarrez Foundry, puis activez Foulée dans la gestion des modules de votre monde.{lack}",
    )


def _engine() -> tuple[dict[str, bytes], str]:
    """The built-in engine's files; or none, and a line that says why."""
    fetching = worded(
        "Fetching the built-in engine. This takes a minute, once.",
        "Téléchargement du moteur intégré. Cela prend une minute, une seule fois.",
    )
    try:
        prepare(on_fetch=lambda: print(fetching, flush=True))
    except Unavailable as why:
        return {}, worded(
            f"\nThe built-in engine is left out, because {why}. This copy of the module needs a bridge: run "
            "`foulee serve`, or mend that and install again.",
            f"\nIl manque le moteur intégré, qui demande Node.js 20 et internet ({why}). Cette copie du "
            "module a besoin d'une passerelle : lancez `foulee serve`, ou corrigez cela et recommencez.",
        )
    return engine_files(), ""


def _copy_module(folder: Path, engine: dict[str, bytes]) -> None:
    sources = browser_files(module_folder())
    for name in (*sources, *engine):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in engine:
            (folder / name).write_bytes(engine[name])
        else:
            shutil.copyfile(sources[name], folder / name)


def write_zip(path: Path) -> str:
    target = path / f"{MODULE_ID}.zip" if path.is_dir() else path
    engine, lack = _engine()
    target.write_bytes(module_zip(engine))
    folder = f"Data/modules/{MODULE_ID}/"
    return worded(
        f"Wrote {target}\nUpload it to your host, or unpack it there into {folder}.{lack}",
        f"Fichier écrit : {target}\nEnvoyez-le à votre hébergeur, ou décompressez-le dans {folder}.{lack}",
    )
