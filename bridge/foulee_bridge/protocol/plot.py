"""A chase's chart, laid out. Each x and y is a percentage of the drawing, from its top left corner."""

from typing_extensions import TypedDict


class PlotLine(TypedDict):
    """`ink` numbers its colour, and is null for one of the crowd. `gained` is on the lead, this round."""

    token: str
    name: str
    ink: int | None
    points: list[tuple[float, float]]
    position: float
    gained: float


class PlotView(TypedDict):
    """`grid` holds metres with their y, and `labels` rounds with their x. The lead's line comes first."""

    grid: list[tuple[float, float]]
    labels: list[tuple[int, float]]
    lines: list[PlotLine]
