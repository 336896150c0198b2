"""Running npm, pip and Node.js, and saying in one line why one of them failed."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from foulee_bridge._problem import Problem

_PATIENCE_SECONDS = 900


class Unavailable(Problem):
    """The runtime cannot be had here and now."""


def find_node_tool(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise Unavailable(f"{name} was not found (it comes with Node.js 20 or newer)")
    return path


def find_pip() -> list[str]:
    """pipx and uv make environments that have no pip of their own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    path = shutil.which("pip3") or shutil.which("pip")
    if path is None:
        raise Unavailable("pip was not found")
    return [path]


def run(purpose: str, *command: str | Path, folder: Path) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable(f"{purpose} failed ({error})") from None
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        cause = next((line for line in lines if "error" in line[:40].lower()), f"exit code {done.returncode}")
        raise Unavailable(f"{purpose} failed ({cause[:200]})")
