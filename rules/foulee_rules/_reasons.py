"""The items of a sum, as codes that a caller can word in any language."""

from typing import NamedTuple


class Reason(NamedTuple):
    """One item of a difficulty or a target. `count` is how many steps or rounds its value stands for."""

    code: str
    value: int
    count: int | None = None  # type: ignore[assignment]  # It hides tuple.count, which has no use here.
