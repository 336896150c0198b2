"""All that the table knows of a game, and the pieces from which a game describes itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from foulee_bridge.protocol.catalogue import (
    AnswerSpec,
    Column,
    Input,
    Kind,
    SettingValue,
    SheetField,
    Tone,
    Track,
)
from foulee_bridge.protocol.fields import Json, Model, TokenOverride, TokenRequest
from foulee_bridge.table.games.house import HouseTable
from foulee_bridge.table.games.referee import Referee
from foulee_bridge.table.games.timed import Timed


class Trial(NamedTuple):
    """What If's imaginary token: its sheet, its leg but for the metres, and the requests `given` first."""

    sheet: Json
    leg: Json
    given: Sequence[Json] = ()
    chase: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A ruleset. A kind of mover that has no referee of its own is judged as a creature."""

    referees: Mapping[Kind, type[Referee[Any, Any, Any]]]
    #: The referee of every mover in a fight by segments, if the game has those. `track` goes with it.
    segments: type[Timed] | None = None
    settings: type[Model]
    sheet: type[Model]
    fields: Sequence[SheetField]
    #: Its own requests: those that are the GM's alone, and those that a token's owner may send.
    overrides: Sequence[type[TokenOverride]] = ()
    commands: Sequence[type[TokenRequest]] = ()
    #: The roles of its dice, besides `plain` ones and those bought with `points`.
    roles: Sequence[str] = ()
    columns: Sequence[Column]
    tones: Mapping[str, Tone] = field(default_factory=dict)
    paced: bool = False
    #: Words in the name of a Foundry system or module that mark a world as likely to play this game.
    suits: Sequence[str] = ()
    terrains: Sequence[int] = ()
    #: The group of terms that names the `terrains`, and each one's number under the world's settings.
    terrain_terms: str = "terrain"
    terrain_numbers: Callable[[Any], Sequence[int]] = lambda settings: ()
    pins: dict[str, list[str]] | None = None
    tables: Sequence[HouseTable] = ()
    track: Track | None = None
    answers: Mapping[str, AnswerSpec] = field(default_factory=dict)
    #: The settings of its own that No ceremony raises, and to what.
    no_ceremony: Mapping[str, SettingValue] = field(default_factory=dict)
    what_if: Sequence[Input]
    #: From the values of those `what_if` inputs that show and are not blank.
    imagine: Callable[[Json], Trial]


def columns(**formats: str) -> list[Column]:
    return [{"name": name, "format": each} for name, each in formats.items()]


def sheet_field(name: str, kind: Any, movers: Iterable[Kind] = ("creature",), **more: Any) -> SheetField:
    key = f"{name}_{more['mode']}" if "mode" in more else name
    described: Any = {"key": key, "name": name, "kind": kind, "movers": list(movers), "bare": False, **more}
    return described  # type: ignore[no-any-return]


def form_input(name: str, label: str, kind: Any, initial: SettingValue = None, **more: Any) -> Input:
    """By default on a row of its own, and optional if it starts blank."""
    usual = {"initial": initial, "optional": initial is None, "row": name}
    described: Any = {"name": name, "label": label, "kind": kind, **usual, **more}
    return described  # type: ignore[no-any-return]


#: What every game's What If asks.
MOVE_INPUTS = (
    form_input("metres", "console.prompt.distance", "number", 25, row="move"),
    form_input("modifier", "console.what_if.modifier", "integer", row="move"),
    form_input("total", "console.what_if.total", "integer", row="move"),
)
