"""The parts of the state and of an update that only the relay is sent."""

from typing import Literal, cast

from foulee_bridge.protocol.fields import Json
from foulee_bridge.protocol.prompts import PromptView
from foulee_bridge.protocol.relay import CardView, News
from foulee_bridge.table.state.events import Event
from foulee_bridge.table.state.relay import Card
from foulee_bridge.table.state.world import World
from foulee_bridge.table.views.bands import token_bands
from foulee_bridge.table.views.state import prompt_view, token_view

_NEWS: dict[str, Literal["settled", "withdrawn"]] = {"roll": "settled", "withdrawn": "withdrawn"}


def card_view(key: str, card: Card) -> CardView:
    view = {name: value for name, value in vars(card).items() if name != "blind"}
    return cast(CardView, {**view, "id": key})


def relay_view(world: World) -> Json:
    cards = {key: card_view(key, card) for key, card in world.relay.cards.items()}
    return {"cards": cards, "relay_orders": world.relay.orders}


def relay_update(event: Event, opened: list[PromptView]) -> Json:
    news: list[News] = [
        {"kind": _NEWS[entry.code], "token": entry.token, "id": entry.data.get("prompt", {}).get("id")}
        for entry in event.entries
        if entry.code in _NEWS and entry.token
    ]
    news += [{"kind": "opened", "token": prompt["token"], "id": prompt["id"]} for prompt in opened]
    parts: Json = {"news": news}
    if change := event.relay:
        cards = {key: card and card_view(key, card) for key, card in change.cards.items()}
        parts = {"news": [*change.dice, *news], "cards": cards, "relay_orders": change.orders}
    return {name: part for name, part in parts.items() if part}


def token_parts(world: World, key: str) -> dict[str, Json]:
    """All the parts of the state that tell of one token."""
    token = world.tokens[key]
    return {
        "clocks": {each: clock for each, clock in world.clocks.items() if key in clock.tokens},
        "tokens": {key: token_view(world.settings, key, token)},
        "prompts": {token.prompt.id: prompt_view(key, token, token.prompt)} if token.prompt else {},
        "bands": {key: token_bands(world.settings, token)},
    }
