"""Install what the tests need, then run every check: `python check.py`.

With arguments it runs pytest alone, and passes them on: `python check.py tests/table -x`.
"""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from start import PYTHON, ROOT, TOOLS, fingerprint, install, is_current, succeeds

NODE_MODULES = ROOT / "node_modules"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
DEBS = ("chromium-headless-shell", "fonts-dejavu-core")


def install_node_packages() -> str:
    """Gives the path of npm."""
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The checks need Node.js 20.19 or newer, with npm: https://nodejs.org/")
    stamp, wanted = NODE_MODULES / ".installed", fingerprint("package-lock.json")
    if not is_current(stamp, wanted):
        if not succeeds(npm, "ci", "--loglevel=error"):
            sys.exit("Could not install the Node packages.")
        stamp.write_text(wanted, encoding="ascii")
    return npm


def install_chromium() -> None:
    if os.environ.get("FOULEE_CHROMIUM") or any(map(shutil.which, BROWSERS)):
        return
    may_use_apt = hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")
    if may_use_apt and succeeds("apt-get", "update", "-qq") and succeeds("apt-get", "install", "-qqy", *DEBS):
        return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit(
            "The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium), "
            "or set FOULEE_CHROMIUM to the path of Chrome or Chromium."
        )


def main(arguments: list[str]) -> int:
    install("test")
    npm = install_node_packages()
    install_chromium()
    if not succeeds(PYTHON, "-m", "foulee_bridge.runtime"):
        return 1
    if arguments:
        return 0 if succeeds(PYTHON, "-m", "pytest", *arguments) else 1
    checks: dict[str, tuple[str | Path, ...]] = {
        "ruff": (PYTHON, "-m", "ruff", "check"),
        "format": (PYTHON, "-m", "ruff", "format", "--check"),
        "mypy": (PYTHON, "-m", "mypy"),
        "import-linter": (TOOLS / "lint-imports",),
        "eslint": (npm, "run", "--silent", "lint"),
        "tsc": (npm, "run", "--silent", "types"),
        "node": (npm, "run", "--silent", "test"),
        "pytest": (PYTHON, "-m", "pytest", "-q", "--numprocesses=2"),
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if not succeeds(*command):
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
