"""Finds the skill for a mode among an actor's items, by name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from foulee_bridge.table.sheets.source import Document, Source

USUAL_NAMES = {
    "run": "running, run, course, courir, correr",
    "swim": "swimming, swim, natation, nage, nager, nadar",
    "climb": "climbing, climb, escalade, grimper, escalar",
    "jump": "jumping, jump, saut, sauter, saltar",
    "fly": "flying, fly, vol, volar, navegar (gravedad 0)",
    "drive": "vehicle operation, driving, conduite, manejo de vehículos, piloting, pilotage, pilotaje",
}


def is_path(entry: str) -> bool:
    return entry.startswith(("system.", "flags."))


@lru_cache(maxsize=2048)
def folded(name: str) -> str:
    """Without case, accents or outer spaces."""
    letters = unicodedata.normalize("NFD", name)
    return "".join(each for each in letters if not unicodedata.combining(each)).casefold().strip()


def named(items: Sequence[Document], names: str) -> Document | None:
    """The item that bears the first of these names to match. "Climb/Jump" answers to either half."""
    known = [{folded(part) for part in (item.name, *re.split("[/&,]", item.name))} for item in items]
    wanted = filter(None, map(folded, names.split(",")))
    return next(
        (item for name in wanted for item, parts in zip(items, known, strict=True) if name in parts), None
    )


def skill_for(source: Source, items: Sequence[Document], mode: str) -> Document | None:
    """The GM's names for a mode replace the usual ones."""
    return named(items, source.mapped(f"skill_{mode}") or USUAL_NAMES.get(mode, ""))
