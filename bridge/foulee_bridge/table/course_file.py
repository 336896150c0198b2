"""The courses of a world, and a course as a small JSON file with one stretch to a line."""

import json
import re
from typing import Literal, TypeAlias, cast

from pydantic import Base64Bytes

from foulee_bridge.protocol.courses import CoursesView, CourseView
from foulee_bridge.protocol.fields import Request, Text
from foulee_bridge.protocol.house import HouseFile
from foulee_bridge.table.games.small_file import FileKind
from foulee_bridge.table.sheets.skills import folded
from foulee_bridge.table.state.courses import Course, SentRows, course_of
from foulee_bridge.table.state.world import World

_KIND = FileKind("foulee_course", 1, "courses", "course_file")


class Courses(Request):
    type: Literal["courses"]


class WriteCourse(Request):
    type: Literal["course_file"]
    name: Text
    stretches: SentRows


class ReadCourse(Request):
    """`data` is the file as it is on disk, in base 64."""

    type: Literal["read_course"]
    data: Base64Bytes


Query: TypeAlias = Courses | WriteCourse | ReadCourse


def listed(world: World) -> CoursesView:
    return {"courses": [_view(course) for course in world.courses]}


def written(request: WriteCourse) -> HouseFile:
    course = course_of(request.name, request.stretches)
    rows = (row.dump(exclude_defaults=True) for row in course.stretches)
    lines = ",".join(f"\n    {json.dumps(row, ensure_ascii=False)}" for row in rows)
    name = json.dumps(course.name, ensure_ascii=False)
    text = f'{{\n  "{_KIND.mark}": {_KIND.format},\n  "name": {name},\n  "stretches": [{lines}\n  ]\n}}\n'
    words = re.findall(r"[a-z0-9]+", folded(course.name))
    return {"text": text, "filename": "-".join(["course", *words]) + ".json"}


def read(content: bytes) -> CourseView:
    """Other fields beside the name and the stretches, such as an author's notes, are passed over."""
    fields = _KIND.fields(content)
    return _view(course_of(fields.get("name"), fields.get("stretches")))


def _view(course: Course) -> CourseView:
    return cast(CourseView, course.dump())
