"""The games that the table can play. No other file outside a game's own folder names one."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, Union

from pydantic import Field, create_model

from foulee_bridge.protocol.catalogue import Kind
from foulee_bridge.protocol.fields import (
    Flag,
    Metres,
    Model,
    Record,
    Request,
    TokenOverride,
    TokenRequest,
    request_types,
)
from foulee_bridge.table.games.game import Game
from foulee_bridge.table.games.referee import Referee
from foulee_rules import MAX_METRES

#: Each is a folder here, which gives its `GAME`. The first is a new world's.
NAMES = ("d6", "rinkanou", "swd6")

GAMES: dict[str, Game] = {name: import_module(f"{__package__}.{name}").GAME for name in NAMES}

#: The games' own requests that a token's owner may send: the fields of each, by its `type`.
OWNERS_REQUESTS = {
    kind: tuple(name for name in request.model_fields if name not in Request.model_fields)
    for game in GAMES.values()
    for request in game.commands
    for kind in request_types(request)
}

if TYPE_CHECKING:
    Ruleset: TypeAlias = str
    Role: TypeAlias = str
else:
    Ruleset = Literal[NAMES]
    Role = Literal[("plain", *(role for game in GAMES.values() for role in game.roles), "points")]


class TableSettings(Model):
    """The settings that every game shares."""

    ruleset: Ruleset = NAMES[0]
    enforcement: Literal["hold", "advise", "off"] = "hold"
    always_chase: Flag = False
    apply_consequences: Flag = False
    auto_roll: Flag = False
    skip_sure_rolls: Flag = False
    throw_likely_rolls: Flag = False
    catch_metres: Metres = 1
    escape_metres: Annotated[float, Field(strict=True, ge=0.01, le=MAX_METRES)] | None = None
    free_api_moves: Flag = False


class TableSheet(Model):
    kind: Kind = "creature"


def _joined(name: str, doc: str, base: type[Model], models: Iterable[type[Model]]) -> type[Model]:
    fields: Any = {
        key: (each.annotation, each) for model in models for key, each in model.model_fields.items()
    }
    return create_model(name, __doc__=doc, __base__=base, __module__=__name__, **fields)


def _either(models: Iterable[type]) -> object:
    return Union[tuple(models)]  # noqa: UP007


if TYPE_CHECKING:
    Settings: TypeAlias = TableSettings
    Sheet: TypeAlias = TableSheet
    Ledger: TypeAlias = Record
    GameOverride: TypeAlias = TokenOverride
    GameCommand: TypeAlias = TokenRequest
else:
    _ALL = GAMES.values()
    Settings = _joined(
        "Settings",
        "Every game's settings are kept, so that changing games and back loses none.",
        TableSettings,
        (game.settings for game in _ALL),
    )
    Sheet = _joined(
        "Sheet", "Every game's sheet fields, each optional.", TableSheet, (game.sheet for game in _ALL)
    )
    Ledger = _either(
        type(referee.blank)
        for game in _ALL
        for referee in (*game.referees.values(), game.segments)
        if referee
    )
    GameOverride = _either(request for game in _ALL for request in game.overrides)
    GameCommand = _either(request for game in _ALL for request in game.commands)


def referee_class(settings: Settings, sheet: Sheet) -> type[Referee[Any, Any, Any]]:
    """The rules of this kind of mover, in the world's game."""
    referees = GAMES[settings.ruleset].referees
    return referees.get(sheet.kind) or referees["creature"]
