"""What it takes to read a game system's sheets with no mapping."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from foulee_bridge.protocol.catalogue import Wanted
from foulee_bridge.table.sheets.layer import Layer
from foulee_bridge.table.sheets.purse import PointKind
from foulee_bridge.table.sheets.source import Actor, Source


@dataclass(frozen=True, slots=True)
class Preset:
    title: str
    #: The ids under which the system is published.
    systems: tuple[str, ...]
    wanted: Wanted
    read: Callable[[Source, Actor], Layer]
    #: Where an actor keeps its points.
    points: Mapping[PointKind, str]
    #: The system's setting for the most Character Points on a roll.
    limit: str = ""
