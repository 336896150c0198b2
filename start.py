"""Install Foulée into `.venv` here, then run it: `python start.py` for the demo, or `python start.py serve`.

This uses nothing but Python's own library, and no shell.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quietly, check=False).returncode == 0
    except OSError:
        return False


def fingerprint(*files: str) -> str:
    """Changes when these files do, or when the folder is moved."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for name in files:
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def is_current(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text(encoding="ascii") == wanted


def install(extra: str = "") -> None:
    """Make sure that `.venv` holds Foulée, and the packages of this optional `extra`."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Foulée needs Python 3.11 or newer: https://www.python.org/downloads/")
    stamp = VENV / f"installed{extra and '-' + extra}"
    wanted = fingerprint("pyproject.toml", "constraints.txt", "foundry-module/module.json")
    if is_current(stamp, wanted) and PYTHON.exists():
        return
    print("Installing Foulée. This takes a minute, once.", file=sys.stderr, flush=True)
    usable = succeeds(PYTHON, "-m", "pip", "--version", quietly=True)
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Could not create {VENV}. On Debian or Ubuntu, install the package python3-venv first.")
    target = f".[{extra}]" if extra else "."
    options = ("--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt")
    if not succeeds(PYTHON, "-m", "pip", "install", *options, "--editable", target):
        sys.exit("Could not install what Foulée needs. Check the internet connection, and try again.")
    stamp.write_text(wanted, encoding="ascii")


def main(arguments: list[str]) -> int:
    install()
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments = ["demo", *arguments]
    # `foulee` is on no path, so its messages must name this script instead.
    python = next(
        filter(shutil.which, ("python", "py") if os.name == "nt" else ("python", "python3")), "python"
    )
    os.environ["FOULEE_COMMAND"] = subprocess.list2cmdline([python, sys.argv[0]])
    command = [str(PYTHON), "-m", "foulee_bridge", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches the bridge too, so this one only waits for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
