"""A world between the database and an export file."""

from collections.abc import Callable
from typing import BinaryIO

from foulee_bridge._problem import Problem
from foulee_bridge.core.exports import (
    change_line,
    closing_line,
    heading_line,
    lines_of,
    read_changes,
    read_heading,
)
from foulee_bridge.server.sqlite._database import Database
from foulee_bridge.table import Refusal


def export_world(database: Database, world: str, file: BinaryIO) -> int:
    """Returns how many changes were written."""
    file.write(heading_line(world, database.worlds()[world]))
    count = 0
    for change in database.changes(world):
        file.write(change_line(change))
        count += 1
    file.write(closing_line(count))
    return count


def import_world(database: Database, file: BinaryIO, place: Callable[[str], str]) -> str:
    """Read a world whole or not at all, under the id that `place` gives for its exported one."""
    try:
        lines = lines_of(file.read())
        heading = read_heading(lines.readline())
        world = place(heading.world)
        database.replace_world(world, heading.title, read_changes(world, lines))
    except Refusal as refusal:
        raise Problem(refusal.message) from None
    database.save_snapshot(world, database.load(world).state)
    return world
