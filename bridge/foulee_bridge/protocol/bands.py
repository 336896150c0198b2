"""What a ruler looks up while a token is dragged."""

from typing import NotRequired

from typing_extensions import TypedDict

from foulee_bridge.protocol.prompts import LegalWindow, ReasonView


class Lane(TypedDict):
    """The bands on one terrain, each ending at its `to`. A drag waits past `free`, and is cut at `top`."""

    free: float | None
    top: float | None
    to: list[float]
    roll: list[bool]
    chance: list[float | None]
    #: The bad outcome that a roll already made brings in each band, if any.
    outcome: NotRequired[list[str | None]]
    reasons: NotRequired[list[list[ReasonView]]]
    #: The chances where the same drag first passes a roll in the mode `after`, as a jump does with a run-up.
    after: NotRequired[str]
    chance_after: NotRequired[list[float | None]]
    #: By band, those chances where the same drag takes one, two or more other modes past their `action`.
    busier: NotRequired[list[list[float | None]]]
    busier_after: NotRequired[list[list[float | None]]]


class ModeBands(TypedDict):
    refused: str | None
    window: LegalWindow | None
    #: By terrain, and as `TERRAIN/ANGLE` where a turn of one of the `turns` or more changes anything.
    lanes: dict[str, Lane]
    turns: NotRequired[list[int]]
    #: A mode whose roll, once passed earlier in the drag, gives this one its `lanes_after`.
    awaits: NotRequired[str]
    lanes_after: NotRequired[dict[str, Lane]]
    #: Past so many metres, this mode lowers the chances of the others.
    action: NotRequired[float]
    #: The text that words this mode's bands, if it has its own.
    says: NotRequired[str]


class Travel(TypedDict):
    """A speed out of combat."""

    gait: str
    m_per_s: float
    hours_per_day: float


class RoundBands(TypedDict):
    """Where `pooled`, all modes add into one distance and share the entry `all`."""

    pooled: bool
    #: The text that words a band.
    says: NotRequired[str]
    #: The modes that can be used once a round, and those whose leg counts as its gap plus its rise.
    once: NotRequired[list[str]]
    gaps: NotRequired[list[str]]
    #: The modes in which a leg straight down is a fall, and waits for the GM.
    falls: NotRequired[list[str]]
    #: What every leg counts as, where the token has one mode.
    mode: NotRequired[str]
    modes: dict[str, ModeBands]


class Bands(RoundBands):
    travel: Travel | None
