"""A token's sheet: the system's preset, then the GM's mapping, then what was typed for that token."""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from foulee_bridge.protocol.catalogue import SettingValue, Wanted
from foulee_bridge.protocol.fields import Record
from foulee_bridge.protocol.sheets import Note
from foulee_bridge.table.games.catalogue import sheet_fields
from foulee_bridge.table.games.registry import Sheet
from foulee_bridge.table.sheets.layer import Layer
from foulee_bridge.table.sheets.mapping import is_skill, read_mapped
from foulee_bridge.table.sheets.presets import PRESETS
from foulee_bridge.table.sheets.purse import POINT_KINDS, PointKind, Purse
from foulee_bridge.table.sheets.source import RECEIPTS, Actor, Source
from foulee_bridge.table.sheets.values import fault_of, is_blank, number_from, unwrapped, value_of, whole_from

Values = dict[str, SettingValue]

# The module writes back what is left, so it must read the same number as we do.
_PLAIN_COUNT = re.compile(r"\s*[-+]?[0-9]+(?:[.,][0-9]+)?\s*")


@cache
def wanted() -> dict[str, Wanted]:
    """By system id, and under "" for any other. The module adds each path of the mapping."""
    bare = [f"system.{field['key']}" for field in sheet_fields() if field["bare"]]
    found: dict[str, Wanted] = {
        "": {"actor": [*bare, RECEIPTS], "item_types": [], "item": [], "settings": []}
    }
    for system, preset in PRESETS.items():
        found[system] = {
            **preset.wanted,
            "actor": [*preset.wanted["actor"], *preset.points.values(), RECEIPTS],
            "settings": [*preset.wanted["settings"], *filter(None, [preset.limit])],
        }
    return found


class Piloting(Record):
    """A character's dice by skill, or the skills that a vehicle calls for, best first."""

    skills: dict[str, str] = dataclasses.field(default_factory=dict)
    calls_for: tuple[str, ...] = ()

    def dice_on(self, vehicle: "Piloting") -> str | None:
        """What this character rolls to pilot that vehicle, before its Maneuverability."""
        return next((self.skills[name] for name in (*vehicle.calls_for, "") if name in self.skills), None)


@dataclass(frozen=True, slots=True)
class Reading:
    """Valid values only, and none guessed."""

    #: What the actor gives, and what the GM typed over it.
    read: Values
    typed: Values
    notes: dict[str, Note]
    purses: dict[PointKind, Purse]
    piloting: Piloting
    #: A character's usual driving dice. They are in no sheet, since each vehicle may call for others.
    drives: SettingValue

    def shown(self, key: str) -> SettingValue:
        """What the actor gives, for a form."""
        return self.read.get(key, self.drives if key == "dice_drive" else None)

    @property
    def values(self) -> Values:
        return self.read | self.typed

    @property
    def unread(self) -> tuple[str, ...]:
        """What its rolls gain or lose that cannot be read. Unlike other gaps, these would go unnoticed."""
        values = self.values
        return tuple(
            key
            for field in sheet_fields()
            if (key := field["key"]) in self.notes and key not in values
            if values.get("kind", "creature") in field["movers"]
            if field["kind"] == "signed_dice" or (field["kind"] == "count" and self.notes[key] != "not_found")
        )

    @property
    def sheet(self) -> Sheet:
        values = self.values
        sheet: dict[str, Any] = {}
        for field in sheet_fields():
            name, value = field["name"], values.get(field["key"])
            if value is None or value == field.get("usual"):
                continue
            if "mode" not in field:
                sheet[name] = value
            elif is_skill(field):
                sheet.setdefault(name, {})[field["mode"]] = value
            elif value:
                sheet.setdefault(name, []).append(field["mode"])
        return Sheet.model_validate(sheet)


def read(source: Source) -> Reading:
    actor, fields = source.actor or Actor(), sheet_fields()
    system, mapped = _system_layer(source), read_mapped(source, actor, fields)
    values = _valid(system.entries)
    faults = {
        key: fault_of(raw) for key, raw in system.entries.items() if key not in values and not is_blank(raw)
    }
    notes = {key: note for key, note in (faults | system.notes).items() if key not in mapped.entries}
    notes |= mapped.notes
    for field in fields:
        # The preset's value stands in only where the actor has nothing at a mapped value's path.
        note = mapped.notes.get(field["key"])
        if note in ("unreadable", "two_faced") or (note == "not_found" and is_skill(field)):
            values.pop(field["key"], None)
    values |= _valid(mapped.entries)
    typed = _valid(source.typed)
    drives = _valid({"dice_drive": system.skills.get("")}).get("dice_drive")
    if drives and (values | typed).get("kind") == "vehicle":
        # A character's token that stands for a vehicle is its own pilot.
        values.setdefault("dice_drive", drives)
    return Reading(values, typed, notes, _purses(source, actor), _piloting(system, values | typed), drives)


def _system_layer(source: Source) -> Layer:
    if source.actor is None:
        return Layer()
    if preset := PRESETS.get(source.system):
        return preset.read(source, source.actor)
    unmapped = [field["key"] for field in sheet_fields() if field["bare"] and not source.mapped(field["key"])]
    return Layer({key: source.actor.at(f"system.{key}") for key in unmapped})


def _valid(entries: Mapping[str, object]) -> Values:
    given = (field for field in sheet_fields() if entries.get(field["key"]) is not None)
    values = {field["key"]: value_of(field, entries[field["key"]]) for field in given}
    return {key: value for key, value in values.items() if value is not None}


def _piloting(system: Layer, values: Values) -> Piloting:
    """Dice that are mapped or typed for driving serve for every vehicle."""
    if (given := values.get("dice_drive")) is not None:
        return Piloting(skills={"": str(given)}, calls_for=system.piloted_with)
    field = next(filter(is_skill, sheet_fields()))
    skills = {name: value_of(field, raw) for name, raw in system.skills.items()}
    return Piloting(
        skills={name: str(dice) for name, dice in skills.items() if dice}, calls_for=system.piloted_with
    )


def _purses(source: Source, actor: Actor) -> dict[PointKind, Purse]:
    preset = PRESETS.get(source.system)
    limit = whole_from(source.settings.get(preset.limit)) if preset else None
    marks = actor.at(RECEIPTS)
    receipts = tuple(each for each in marks if isinstance(each, str)) if isinstance(marks, list) else ()
    purses = {}
    for kind in POINT_KINDS:
        path = source.mapped(kind) or (preset.points[kind] if preset else "")
        raw = actor.at(path)
        if (count := number_from(raw)) is not None and _PLAIN_COUNT.fullmatch(str(unwrapped(raw))):
            purses[kind] = Purse(
                path=f"{path}.value" if isinstance(raw, dict) else path,
                count=max(0, int(count)),
                limit=limit if kind == "character" and limit is not None and limit >= 0 else None,
                receipts=receipts,
            )
    return purses
