"""The long run of the kill and bad-request tests: `python -m scripts.soak`. It prints a Markdown table."""

import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer

from tests.bridge.harness import BridgeProcess
from tests.bridge.ordeals import survive_bad_requests, survive_kills


def soak(kills: int = 1_000, bad_requests: int = 100_000, seed: int = 1) -> None:
    """Stops with a traceback at the first change lost or doubled, and at the first request that does harm."""
    with TemporaryDirectory(prefix="foulee-soak-") as folder:
        started = time.monotonic()
        killed = survive_kills(Path(folder, "kills"), kills, Random(seed))
        with BridgeProcess.serving(Path(folder, "bad")) as bridge:
            codes = survive_bad_requests(bridge, bad_requests, Random(seed))
    accepted = codes.pop("accepted", 0)
    rows = {
        "Kills while writing, each with nothing lost or doubled": killed["kills"],
        "Changes acknowledged before a kill": killed["acknowledged"],
        "Changes saved but not yet acknowledged at a kill, and counted once": killed["saved_unanswered"],
        "Spoilt requests, each answered on the same connection": codes.total() + accepted,
        "Of those, refused with nothing changed": codes.total(),
        "Of those, still valid and accepted": accepted,
        "Seconds taken": round(time.monotonic() - started),
    }
    print(f"| Soak, seed {seed} | Count |\n|---|---|")
    for name, number in rows.items():
        print(f"| {name} | {number:,} |")


if __name__ == "__main__":
    typer.run(soak)
