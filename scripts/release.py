"""Write a release's two files in `dist/`: `python -m scripts.release REPOSITORY_URL TAG`."""

import json
import sys
from pathlib import Path

from foulee_bridge._module import manifest, module_zip, version
from foulee_bridge.runtime import Unavailable, engine_files, prepare


def write_release(repository: str, tag: str, folder: Path) -> None:
    """Foundry installs from `manifest`, which follows the latest release, and unpacks `download`."""
    if tag != f"v{version()}":
        sys.exit(f"The tag is {tag}, but module.json says {version()}: tag it v{version()}.")
    try:
        prepare()
    except Unavailable as why:
        sys.exit(f"A release needs the built-in engine, and {why}.")
    links = {
        "url": repository,
        "manifest": f"{repository}/releases/latest/download/module.json",
        "download": f"{repository}/releases/download/{tag}/foulee.zip",
    }
    published = json.dumps(manifest() | links, indent=2, ensure_ascii=False).encode()
    folder.mkdir(exist_ok=True)
    (folder / "module.json").write_bytes(published)
    (folder / "foulee.zip").write_bytes(module_zip(engine_files() | {"module.json": published}))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_release(sys.argv[1], sys.argv[2], Path("dist"))
