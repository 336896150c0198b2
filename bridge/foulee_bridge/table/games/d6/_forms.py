"""What clients build OpenD6's forms from: its sheet fields, its overrides and What If."""

from collections.abc import Sequence

from foulee_bridge.protocol.catalogue import Form, Speed
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.games.game import MOVE_INPUTS, Trial, form_input, sheet_field
from foulee_rules import MAX_METRES, d6

_PACED = [mode for mode in d6.MODES if mode != "jump"]

FIELDS = (
    sheet_field("move", "metres", most=MAX_METRES),
    sheet_field("fly", "metres", most=MAX_METRES),
    *(sheet_field("dice", "dice", mode=mode, most=d6.MAX_DICE) for mode in d6.MODES),
    sheet_field("trained", "choice", mode="climb", choices=[True, False]),
    sheet_field("penalty", "count", most=d6.MAX_DICE, usual=0),
    sheet_field("penalty_pips", "count", most=d6.MAX_DICE, usual=0),
    sheet_field("wild_die", "choice", choices=[True, False], usual=True),
    sheet_field("wild_one", "choice", choices=list(d6.WILD_ONES)),
)

BREATH: Form = {
    "action": "start_breath",
    "title": "console.breath.title",
    "submit": "console.breath.start",
    "inputs": [
        form_input("total", "console.breath.total", "integer", optional=False, row="breath"),
        form_input("bonus", "console.breath.bonus", "integer", row="breath"),
        form_input("stamina", "console.breath.stamina", "flag", False, row="breath"),
    ],
}


def speeds(modes: Sequence[str]) -> list[Speed]:
    return [
        {
            "action": "set_pace",
            "field": "pace",
            "modes": [mode for mode in modes if mode != "jump"],
            "label": "console.token.pace",
            "label_of": "console.token.pace_of",
            "optional": False,
            "default": 0,
        },
        {
            "action": "set_rate",
            "field": "rates",
            "modes": list(modes),
            "label": "console.token.rate",
            "label_of": "console.token.rate_of",
            "optional": True,
            "default": None,
        },
    ]


WHAT_IF = (
    form_input("move", "terms.sheet.move", "number", 10, row="sheet"),
    form_input("fly", "terms.sheet.fly", "number", row="sheet", when={"mode": ["fly"]}),
    form_input("dice", "terms.sheet.dice", "text", "3D", optional=True, row="sheet"),
    form_input("trained", "terms.sheet.trained", "flag", False, row="sheet", when={"mode": ["climb"]}),
    form_input("mode", "console.column.mode", "choice", "run", choices=list(d6.MODES), format="mode"),
    form_input(
        "terrain", "console.prompt.terrain", "choice", 0, choices=list(d6.TERRAINS.values()), format="terrain"
    ),
    *MOVE_INPUTS,
    form_input("chase", "console.what_if.chase", "flag", False, when={"mode": _PACED}),
    form_input(
        "pace", "console.token.pace", "number", 0, row="chase", when={"mode": _PACED, "chase": [True]}
    ),
)


def imagine(values: Json) -> Trial:
    mode = values["mode"]
    sheet = {
        "move": values.get("move"),
        "fly": values.get("fly"),
        "dice": {mode: values["dice"]} if "dice" in values else {},
        "trained": [mode] if values.get("trained") else [],
    }
    given = [{"action": "set_pace", "mode": mode, "metres": values["pace"]}] if values.get("pace") else []
    return Trial(sheet, {"mode": mode, "terrain": values["terrain"]}, given, values.get("chase", False))
