"""What a ruler looks up while a token is dragged."""

from typing_extensions import TypedDict

from foulee_bridge.protocol.prompts import LegalWindow


class Lane(TypedDict):
    """The bands on one terrain, each ending at its `to`. A drag waits past `free`, and is cut at `top`."""

    free: float | None
    top: float | None
    to: list[float]
    roll: list[bool]
    chance: list[float | None]


class ModeBands(TypedDict):
    refused: str | None
    window: LegalWindow | None
    lanes: dict[str, Lane]


class Travel(TypedDict):
    """A speed out of combat."""

    gait: str
    m_per_s: float


class Bands(TypedDict):
    """Where `pooled`, all modes add into one distance and share the entry `all`."""

    pooled: bool
    modes: dict[str, ModeBands]
    travel: Travel | None
