"""The bridge's speed and memory: `python -m benchmarks [FIGURE…]`. It prints a Markdown table."""

import asyncio
import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.figures import FIGURES, Bench


def measure(
    figures: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(FIGURES)}.")] = None,
    turns: Annotated[int, typer.Option(min=1, help="How often each side is measured.")] = 15,
    events: Annotated[int, typer.Option(min=1_000, help="The age of the old table.")] = 100_000,
    moves: Annotated[int, typer.Option(min=1_000, help="The length of the memory run.")] = 1_000_000,
) -> None:
    """Measure the bridge. Its data goes to the temporary folder, which should be on a real disk."""
    if unknown := set(figures or ()) - set(FIGURES):
        raise typer.BadParameter(f"there is no figure called {unknown.pop()!r}")

    async def run(name: str) -> None:
        with TemporaryDirectory(prefix="foulee-benchmark-") as folder:
            async for row in FIGURES[name](Bench(Path(folder), turns, events, moves)):
                print(f"| {' | '.join(row)} |", flush=True)

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}")
    print("\n| Figure | Measured | Ratio | Target |\n|---|---|---|---|")
    for name in figures or FIGURES:
        asyncio.run(run(name))


typer.run(measure)
