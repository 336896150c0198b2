"""House rules: a game's tables as data. Each is one setting: its rows, or None for the book's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from foulee_bridge.protocol.catalogue import HouseTableSpec, TableColumn
from foulee_bridge.protocol.fields import Json
from foulee_rules import RulesError

Rows: TypeAlias = Annotated[list[Json], Field(max_length=50)] | None

#: The largest number that a table can hold.
MOST = 1000


def label(name: str, format: str) -> TableColumn:
    """The column that names each row of a table whose rows are fixed."""
    return {"name": name, "kind": "name", "format": format, "optional": False}


def integer(name: str, least: int = 0, most: int = MOST, *, optional: bool = False) -> TableColumn:
    return {
        "name": name,
        "kind": "integer",
        "format": "number",
        "optional": optional,
        "min": least,
        "max": most,
    }


def choice(name: str, format: str, choices: Sequence[str]) -> TableColumn:
    return {"name": name, "kind": "choice", "format": format, "optional": False, "choices": list(choices)}


@dataclass(frozen=True, slots=True)
class HouseTable:
    """No row of a `rising` column may be below the one before it. `check` refuses other nonsense."""

    name: str
    columns: Sequence[TableColumn]
    book: Sequence[Sequence[Any]]
    rising: Sequence[str] = ()
    check: Callable[["HouseTable", list[Json]], None] | None = None

    @property
    def fixed(self) -> bool:
        return self.columns[0]["kind"] == "name"

    def spec(self) -> HouseTableSpec:
        return {
            "name": self.name,
            "fixed": self.fixed,
            "columns": list(self.columns),
            "book": self.rows(None),
        }

    def rows(self, given: Rows) -> list[Json]:
        names = [column["name"] for column in self.columns]
        return [dict(zip(names, row, strict=True)) for row in self.book] if given is None else given

    def cells(self, given: Rows) -> list[tuple[Any, ...]]:
        """The rows, each with its values in the order of the columns."""
        return [tuple(row[column["name"]] for column in self.columns) for row in self.rows(given)]

    def checked(self, given: Rows) -> Rows:
        """These rows made whole and put in order, or None where they are the book's."""
        if given is None:
            return None
        rows = [self._row(number, row) for number, row in enumerate(given, 1)]
        if self.fixed:
            rows = self._in_order(rows)
        for column in self.rising:
            # A blank is no roll, which is easier than any number.
            values = [-MOST - 1 if row[column] is None else row[column] for row in rows]
            self.refuse_fall(values, "table_easier", "is easier than the row before it", column)
        if self.check:
            self.check(self, rows)
        return None if rows == self.rows(None) else rows

    def refuse_fall(self, values: Sequence[int], code: str, fault: str, column: str) -> None:
        for number, (before, value) in enumerate(pairwise(values), 2):
            if value < before:
                raise self.error(code, number, fault, column=column)

    def error(self, code: str, row: int, fault: str, **details: object) -> RulesError:
        return RulesError(code, f"row {row} of {self.name} {fault}", table=self.name, row=row, **details)

    def _row(self, number: int, row: Json) -> Json:
        names = [column["name"] for column in self.columns]
        if unknown := [name[:40] for name in row if name not in names]:
            raise self.error(
                "table_column", number, f"has an unknown column, {unknown[0]!r}", value=unknown[0]
            )
        return {
            column["name"]: self._cell(number, column, row.get(column["name"])) for column in self.columns
        }

    def _cell(self, number: int, column: TableColumn, value: object) -> object:
        name = column["name"]
        if value is None and column["optional"]:
            return None
        if column["kind"] == "integer":
            least, most = column["min"], column["max"]
            if (
                isinstance(value, int | float)
                and not isinstance(value, bool)
                and value in range(least, most + 1)
            ):
                return int(value)
            fault = f"needs a whole number from {least} to {most} as {name!r}"
            raise self.error("table_number", number, fault, column=name, least=least, most=most)
        choices = column.get("choices") or [row[0] for row in self.book]
        if value not in choices:
            listed = ", ".join(choices)
            raise self.error(
                "table_choice", number, f"needs one of {listed} as {name!r}", column=name, choices=listed
            )
        return value

    def _in_order(self, rows: list[Json]) -> list[Json]:
        column = self.columns[0]["name"]
        found: dict[str, Json] = {}
        for number, row in enumerate(rows, 1):
            if found.setdefault(row[column], row) is not row:
                raise self.error("table_twice", number, f"gives {row[column]!r} again", value=row[column])
        for number, (name, *_) in enumerate(self.book, 1):
            if name not in found:
                raise self.error("table_missing", number, f"is missing: that of {name!r}", value=name)
        return [found[name] for name, *_ in self.book]
