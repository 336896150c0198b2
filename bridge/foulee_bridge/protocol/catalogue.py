"""A description of the game in play, from which clients build their forms without knowing the game."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from foulee_bridge.protocol.fields import Mode

SettingValue = TypeAliasType("SettingValue", str | float | bool | None)


class SettingSpec(TypedDict):
    name: str
    kind: Literal["choice", "flag", "integer", "number"]
    default: SettingValue
    nullable: bool
    choices: NotRequired[list[str]]
    min: NotRequired[float]
    max: NotRequired[float]


class Catalogue(TypedDict):
    settings: list[SettingSpec]
    actions: list[str]
    modes: list[Mode]
    terrains: list[int]
    needs: list[str]
    reads: list[str]
    pins: dict[str, list[str]] | None
