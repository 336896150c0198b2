"""What the core reads on an actor, laid out as the lines of the forms that show it."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from foulee_bridge.protocol.catalogue import SettingValue, SheetField

#: Nothing is at the mapped path; what is there cannot be read, or can be in two ways, as 2.000 can; the
#: attribute stands in for a skill that the actor lacks; or the actor has learnt the skill.
Note = TypeAliasType("Note", Literal["not_found", "unreadable", "two_faced", "no_skill", "trained"])


class SheetLine(TypedDict):
    """A line of a token's form: what its actor gives, and what was typed, or why that is `refused`."""

    field: SheetField
    #: To this kind of mover.
    applies: bool
    read: SettingValue
    note: Note | None
    typed: SettingValue
    refused: Note | None


class MappingBox(TypedDict):
    """It takes one of its `choices`, or text: a path on the actor or on an item, where `suggests` says so."""

    name: str
    choices: NotRequired[list[str]]
    placeholder: NotRequired[str]
    suggests: NotRequired[Literal["actor", "item"]]


class MappingLine(TypedDict):
    """A line of the mapping. One with a `read` shows what its boxes find on the actor."""

    key: str
    boxes: list[MappingBox]
    field: NotRequired[SheetField]
    read: NotRequired[SettingValue]
    note: NotRequired[Note | None]


class SheetForms(TypedDict):
    """The reply to `read_sheet`. `suits` is a game other than the one in play that the world looks like."""

    preset: str | None
    lines: list[SheetLine]
    mapping: dict[str, list[MappingLine]]
    #: What keeps its moves from being judged, or rolled.
    fault: Literal["missing", "still", "no_dice"] | None
    suits: str | None
