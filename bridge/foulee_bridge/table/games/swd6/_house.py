"""The settings of Star Wars D6, and the tables that a GM can edit."""

from itertools import pairwise
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from foulee_bridge.protocol.fields import Json, Model
from foulee_bridge.table.games.house import HouseTable, Rows, choice, integer, label
from foulee_bridge.table.games.memo import by_identity
from foulee_rules import d6, swd6

_MOST_STEPS = 10


def _ladder_rises(table: HouseTable, rows: list[Json]) -> None:
    """Its last row is what each further step adds."""
    steps = [row["difficulty"] for row in rows[:-1]]
    table.refuse_fall(steps, "table_easier", "is easier than the row before it", "difficulty")


def _harder_ground_is_harder(table: HouseTable, rows: list[Json]) -> None:
    """The easiest of the last three terrains is one step above the hardest of the first three."""
    for number, row in enumerate(rows, 1):
        if row["on_easy"] is not None and row["on_hard"] + 1 < row["on_easy"]:
            raise table.error("table_ground", number, "makes harder ground easier")


def _covers_every_miss(table: HouseTable, rows: list[Json]) -> None:
    following: int | None = 1
    for number, row in enumerate(rows, 1):
        if following is None or row["from"] < following:
            raise table.error("table_overlap", number, "overlaps the row before it")
        if row["from"] > following:
            raise table.error("table_hole", number, f"leaves out a miss by {following}", value=following)
        if row["to"] is not None and row["to"] < row["from"]:
            raise table.error("table_backwards", number, "ends before it begins")
        following = None if row["to"] is None else row["to"] + 1
    if following is not None:
        raise table.error("table_hole", len(rows) or 1, f"leaves out a miss by {following}", value=following)
    table.refuse_fall(
        [-row["covers"] for row in rows], "table_farther", "covers more than a narrower miss", "covers"
    )


LADDER = HouseTable(
    "swd6_ladder",
    (label("step", "step"), integer("difficulty")),
    list(swd6.BOOK.ladder.items()),
    check=_ladder_rises,
)
LEVELS = HouseTable(
    "swd6_levels",
    (
        label("level", "level"),
        integer("on_easy", -_MOST_STEPS, _MOST_STEPS, optional=True),
        integer("on_hard", -_MOST_STEPS, _MOST_STEPS),
        integer("damage", most=d6.MAX_DICE),
    ),
    [(level, *shifts, swd6.BOOK.damage[level]) for level, shifts in swd6.BOOK.shifts.items()],
    rising=["on_easy", "on_hard"],
    check=_harder_ground_is_harder,
)
FAILURES = HouseTable(
    "swd6_failures",
    (
        integer("from", 1),
        integer("to", 1, optional=True),
        choice("outcome", "outcome", ("stumbled", "slowed", "tripped")),
        integer("covers", most=100),
        choice("proposes", "proposal", get_args(swd6.Proposal)),
    ),
    [
        (row[0], following and following[0] - 1, *row[1:])
        for row, following in pairwise([*swd6.BOOK.failures, None])
        if row
    ],
    check=_covers_every_miss,
)
TABLES = (LADDER, LEVELS, FAILURES)


class StarWarsSettings(Model):
    acceleration: d6.Acceleration = "fixed"
    wild_one: d6.WildOne = "complication"
    terrain_rule: Literal["worst", "reached"] = "worst"
    swd6_ladder: Annotated[Rows, AfterValidator(LADDER.checked)] = None
    swd6_levels: Annotated[Rows, AfterValidator(LEVELS.checked)] = None
    swd6_failures: Annotated[Rows, AfterValidator(FAILURES.checked)] = None


def terrain_numbers(settings: StarWarsSettings) -> list[int]:
    """The last row of the ladder is no step."""
    return [difficulty for _, difficulty in LADDER.cells(settings.swd6_ladder)[:-1]]


@by_identity
def tables_of(ladder: Rows, levels: Rows, failures: Rows) -> swd6.Tables | None:
    """None where they are all ours."""
    if all(rows is None for rows in (ladder, levels, failures)):
        return None
    by_level = LEVELS.cells(levels)
    return swd6.Tables(
        ladder=dict(LADDER.cells(ladder)),
        shifts={level: (easy, hard) for level, easy, hard, _ in by_level},
        damage={**swd6.BOOK.damage, **{level: damage for level, *_, damage in by_level}},
        failures=tuple(swd6.Failure(least, *rest) for least, _, *rest in FAILURES.cells(failures)),
    )
