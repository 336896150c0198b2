"""A description of the game in play, from which clients build their forms without knowing the game."""

from functools import cache
from typing import get_args

from foulee_bridge.protocol.fields import Json, Mode
from foulee_bridge.table.games.registry import RULESETS, TableSettings

_ACTIONS = (
    *("pass", "fail", "waive", "total", "set_difficulty"),
    *("set_modifier", "exempt", "restart", "take_back", "amend", "answer", "revert"),
)
_KINDS = {"string": "choice", "boolean": "flag", "integer": "integer", "number": "number"}


@cache
def catalogue_view(ruleset: str) -> Json:
    game = RULESETS[ruleset]
    schemas = (model.model_json_schema()["properties"] for model in (TableSettings, game.settings_model))
    return {
        **game.catalogue,
        "settings": [_setting(name, schema) for each in schemas for name, schema in each.items()],
        "actions": [*_ACTIONS, *game.catalogue["actions"]],
        "modes": list(get_args(Mode)),
        "reads": list(game.sheet_model.model_fields),
    }


def _setting(name: str, schema: Json) -> Json:
    value = schema.get("anyOf", [schema])[0]
    known = {"choices": value.get("enum"), "min": value.get("minimum"), "max": value.get("maximum")}
    return {
        "name": name,
        "kind": _KINDS[value["type"]],
        "default": schema["default"],
        "nullable": "anyOf" in schema,
        **{key: each for key, each in known.items() if each is not None},
    }
