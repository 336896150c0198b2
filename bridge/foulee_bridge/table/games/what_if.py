"""From the values of What If's form to the question that they ask."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.games.registry import GAMES


def question(ruleset: str, given: Json) -> Json:
    """The fields of a `what_if` request. With nothing given, those of the form as it starts."""
    game = GAMES[ruleset]
    initial = {each["name"]: each["initial"] for each in game.what_if}
    if unknown := sorted(given.keys() - initial.keys()):
        raise Refusal("bad_request", f"inputs: this game has no {unknown[0]!r}.")
    typed = given or initial
    shown = initial | typed
    values: Json = {}
    for each in game.what_if:
        name = each["name"]
        value = typed.get(name, each["initial"] if each["kind"] in ("choice", "flag") else None)
        shows = all(shown.get(other) in ones for other, ones in each.get("when", {}).items())
        if not shows or value in (None, ""):
            continue
        if each["kind"] == "choice" and value not in each["choices"]:
            raise Refusal("bad_request", f"inputs: {name} must be one of {each['choices']}.")
        values[name] = value
    trial = game.imagine(values)
    modifier = [{"action": "set_modifier", "value": values["modifier"]}] if "modifier" in values else []
    return {
        "sheet": trial.sheet,
        "legs": [{**trial.leg, "metres": values.get("metres")}],
        "chase": trial.chase,
        "given": [*trial.given, *modifier],
        "total": values.get("total"),
    }
