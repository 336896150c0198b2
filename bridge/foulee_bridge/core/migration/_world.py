"""A world of format 1, as JSON, in today's form."""

from typing import Any

from pydantic_core import from_json

from foulee_bridge.core.migration._places import places_of, spot_before
from foulee_bridge.core.migration._pursuits import clock_of, pursuit_fields, size_of, standing_of
from foulee_bridge.protocol.fields import Json, encode
from foulee_bridge.table import World
from foulee_bridge.table.commands.points import spent_on
from foulee_bridge.table.state.relay import Payment
from foulee_bridge.table.state.world import referee_of


def world_of(old: Json) -> World:
    old = with_wording(old)
    tokens = {
        key: _fields(token, size_of(key, old)) | places_of(token, old["seq"])
        for key, token in old["tokens"].items()
    }
    clocks = {key: clock_of(clock) for key, clock in old["clocks"].items()}
    statuses = {
        order["id"]: {**order, "token": key}
        for key, token in old["tokens"].items()
        for order in token.get("orders", ())
        if order["kind"] == "effect" and token["profile"].get("relayed")
    }
    relay = {
        "cards": {key: _without(card, "goes", "clears") for key, card in old["relay"]["cards"].items()},
        "payments": old["relay"]["payments"],
        "orders": {key: each for key, each in old["relay"]["orders"].items() if each["kind"] != "lower"}
        | statuses,
    }
    # Only a goal can raise a token again, and a fall of format 1 left none to go back to.
    kept = (each for each in old["reverts"] if each["before"].get("lowered") == each["after"].get("lowered"))
    reverts = [_revert(each, tokens) for each in kept]
    return _with_payments(
        World.parse_json(
            encode(old | {"tokens": tokens, "clocks": clocks, "relay": relay, "reverts": reverts})
        )
    )


def with_wording(value: Any) -> Any:
    """Early prompts did not name their number, nor what is said of them."""
    if isinstance(value, list):
        return [with_wording(each) for each in value]
    if not isinstance(value, dict):
        return value
    is_a_prompt = "reasons" in value and "metres" in value
    wording = {"goal": "difficulty" if "difficulty" in value else "target", "says": ["metres"]}
    return (wording if is_a_prompt else {}) | {name: with_wording(each) for name, each in value.items()}


def _without(record: Json, *names: str) -> Json:
    return {name: value for name, value in record.items() if name not in names}


def _fields(old: Json, size: Json | None = None) -> Json:
    """Some of a token's fields, or those of a round that is over. Its trails need its `size`."""
    new = _without(old, "orders", "lowered", "placed", "found", "aside", "back")
    if "drags" in old:
        new["drags"] = [_without(drag, "path", "wake", "wades", "fell") for drag in old["drags"]]
    if "aside" in old:
        new["answered"] = [_without(each, "after") for each in old["aside"].get("answered", ())]
    if "back" in old:
        new["carried"] = (old["back"] or {}).get("carried", {})
    if "past" in old:
        rounds = ((each, with_wording(from_json(each["packed"]))) for each in old["past"])
        new["past"] = [each | {"packed": encode(_fields(ended)).decode()} for each, ended in rounds]
        for each in new["past"]:
            each["standing"] = each.get("standing") and standing_of(each["standing"], size or {})
    if "absences" in old:
        new["absences"] = {key: _fields(absence) for key, absence in old["absences"].items()}
    return new


def _revert(old: Json, tokens: Json) -> Json:
    if "tokens" in old:
        return old | {"tokens": [_revert(each, tokens) for each in old["tokens"]]}
    if "clock" in old:
        return old | {name: pursuit_fields(old[name]) for name in ("before", "after")}
    if "token" not in old:
        return old
    new = _without(old, "orders") | {"before": _fields(old["before"]), "after": _fields(old["after"])}
    return new | {"spot": spot_before(old, tokens[old["token"]]) if old.get("orders") else None}


def _with_payments(world: World) -> World:
    """Points that were spent before payments were recorded have been paid."""
    payments: dict[str, Payment] = {}
    for key, token in world.tokens.items():
        referee = referee_of(world.settings, token)
        rounds = [(past.round, spent_on(referee, past.unpack().rolls, None)) for past in token.past]
        for number, spent in (*rounds, (token.round, spent_on(referee, token.rolls, token.prompt))):
            payer = token.driver.token if token.driver else key
            payments |= {
                roll: Payment(token=key, payer=payer, points=spent[roll], round=number) for roll in spent
            }
    return world.but(relay=world.relay.but(payments=payments | world.relay.payments))
