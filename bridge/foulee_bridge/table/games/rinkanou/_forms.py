"""What clients build RinKaNou's forms from: its sheet fields, its pins and What If."""

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.games.game import MOVE_INPUTS, Trial, form_input, sheet_field
from foulee_rules.rinkanou import GAITS, STANCES

from ._records import MOST_SCORE, RinkanouSheet

FIELDS = [sheet_field(name, "score", most=MOST_SCORE, bare=True) for name in RinkanouSheet.model_fields]

PINS: dict[str, list[str]] = {"gait": list(GAITS), "stance": list(STANCES)}

WHAT_IF = (
    form_input("souplesse", "terms.sheet.souplesse", "number", 60, row="sheet"),
    form_input("movement_score", "terms.sheet.movement_score", "number", row="sheet"),
    *(
        form_input(name, f"console.column.{name}", "choice", choices=[None, *choices], format=name)
        for name, choices in PINS.items()
    ),
    *MOVE_INPUTS,
)


def imagine(values: Json) -> Trial:
    sheet = {name: values.get(name) for name in RinkanouSheet.model_fields}
    return Trial(sheet, {"mode": "run"}, [{"type": "pin", **{name: values.get(name) for name in PINS}}])
