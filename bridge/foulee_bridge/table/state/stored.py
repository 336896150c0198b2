"""An event as it is stored: only what the world before it does not already hold.

Each part is written by `likeness`, against the part that it replaces, named `was`, and against the one before
it in the event, named `last`. The lines of the log need no world, so the log is read without a replay.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec

from pydantic_core import from_json

from foulee_bridge.protocol.fields import Json, encode
from foulee_bridge.table.state.events import Entry, Event, TokenChange, changed_token
from foulee_bridge.table.state.likeness import Fields, read, write
from foulee_bridge.table.state.relay import RelayChange
from foulee_bridge.table.state.world import Token, World

Arguments = ParamSpec("Arguments")

#: The fields of an event that are written as they are.
_WHOLE = ("seq", "at", "settings", "courses", "reverts", "world")
#: The fields of a token that other fields take after.
_SOURCES = ("drags", "prompt", "seen", "goal")
_NO_ENTRY = Entry.unchecked(
    code="", token=None, name=None, round=None, by=None, reason=None, data={}, revertible=False
)


def write_event(before: World, event: Event, after: World) -> bytes:
    before = event.world or before
    fields = vars(event)
    written = {name: fields[name] for name in _WHOLE if fields[name] is not None}
    if event.entries:
        written["entries"] = _write_entries(event)
    if event.clocks:
        written["clocks"] = {
            key: new and write(new, {"was": before.clocks.get(key)}) for key, new in event.clocks.items()
        }
    if event.tokens:
        written["tokens"] = _write_tokens(before, event, after)
    if event.relay and (relay := _write_relay(before, event.relay, _facts(after.tokens, event.tokens))):
        written["relay"] = relay
    return encode(written)


def _checked(function: Callable[Arguments, Event]) -> Callable[Arguments, Event]:
    @wraps(function)
    def checked(*arguments: Arguments.args, **named: Arguments.kwargs) -> Event:
        try:
            return function(*arguments, **named)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("the event is damaged") from error

    return checked


@_checked
def read_log(body: bytes) -> Event:
    """Only an event's `seq`, its time and its lines of the log. Damage raises `ValueError`."""
    written = from_json(body)
    return Event(seq=written["seq"], at=written["at"], entries=_read_entries(written))


@_checked
def read_event(before: World, body: bytes) -> Event:
    """The event that follows that world. Damage raises `ValueError`."""
    written = from_json(body)
    if whole := written.get("world"):
        before = written["world"] = World.parse(whole)
    written["entries"] = _read_entries(written)
    for key, clock in written.get("clocks", {}).items():
        read(clock or {}, {"was": before.clocks.get(key)})
    tokens = _read_tokens(before, written.get("tokens", {}))
    _read_relay(before, written.get("relay") or {}, _facts(tokens, tokens))
    return Event.parse(written)


def _blank_entry(seq: int, at: float) -> Entry:
    return _NO_ENTRY.but(seq=seq, at=at)


def _write_entries(event: Event) -> list[Json]:
    lasts = (_blank_entry(event.seq, event.at), *event.entries)
    return [write(entry, {"last": last}) for entry, last in zip(event.entries, lasts, strict=False)]


def _read_entries(written: Json) -> tuple[Entry, ...]:
    entries = [_blank_entry(written["seq"], written["at"])]
    for entry in written.get("entries", ()):
        entries.append(Entry.parse(read(entry, {"last": entries[-1]})))
    return tuple(entries[1:])


def _offered(token: Token | None, change: TokenChange) -> Fields | None:
    return Fields({name: getattr(token, name) for name in (*_SOURCES, *change.fields)}) if token else None


def _write_tokens(before: World, event: Event, after: World) -> Json:
    """A round that ends is written without its `packed`, where that is the round as the token held it."""
    written: Json = dict.fromkeys(event.tokens)
    last = None
    for key, change in event.tokens.items():
        if change:
            was = before.tokens.get(key)
            parts = Fields({name: part for name, part in vars(change).items() if part is not None})
            parts["fields"] = Fields(change.fields)
            written[key] = own = write(parts, {"was": _offered(was, change), "last": _offered(last, change)})
            ended = own["past"]["add"] if change.past else ()
            if was and ended and ended[0]["packed"] == was.round_end.packed():
                del ended[0]["packed"]
            last = after.tokens[key]
    return written


def _read_tokens(before: World, written: Json) -> dict[str, Token]:
    """Puts a `TokenChange` in the place of each that is written, and gives the tokens that they come to."""
    tokens: dict[str, Token] = {}
    last = None
    for key, own in written.items():
        if own:
            was = before.tokens.get(key)
            ended = (own.get("past") or {}).get("add")
            if was and ended and "packed" not in ended[0]:
                ended[0]["packed"] = was.round_end.packed()
            change = written[key] = TokenChange.parse(read(own, {"was": was, "last": last}))
            last = tokens[key] = changed_token(was, change)
    return tokens


def _facts(tokens: Mapping[str, Token], changed: Mapping[str, Any]) -> Json:
    """Of the open prompts of the tokens that changed, by id. A new card shows them."""
    prompts = (tokens[key].prompt for key, change in changed.items() if change)
    return {prompt.id: prompt.facts for prompt in prompts if prompt}


def _write_relay(before: World, change: RelayChange, facts: Json) -> Json:
    """News is announced once, and is not stored."""
    cards = {
        key: card and write(card, {"was": before.relay.cards.get(key), "prompt": facts.get(key)})
        for key, card in change.cards.items()
    }
    lasts = (None, *change.orders.values())
    orders = {
        key: order and write(order, {"last": last}, "last")
        for (key, order), last in zip(change.orders.items(), lasts, strict=False)
    }
    parts = {"cards": cards, "payments": change.payments, "orders": orders}
    return {name: part for name, part in parts.items() if part}


def _read_relay(before: World, written: Json, facts: Json) -> None:
    for key, card in written.get("cards", {}).items():
        read(card or {}, {"was": before.relay.cards.get(key), "prompt": facts.get(key)})
    last = None
    for order in written.get("orders", {}).values():
        last = order and read(order, {"last": last})
