"""With no map, a split party runs on lines that fork. A pursuer that changes lines goes back by the fork.

A pursuer's `mileage` is its head start plus all that it has covered: its position, had it never turned.
"""

from math import inf
from typing import TypeVar

from foulee_bridge.table.state.pursuit import Departure, Parting, Turn

_Value = TypeVar("_Value")


def detour(parting: Parting, key: str, line: str | None, mileage: float) -> float:
    """By how much a pursuer's position on a quarry's `line` is short of its mileage."""
    departure = parting.departures.get(key)
    if departure is None or line is None:
        return 0
    turns = _turns_before(departure, mileage)
    gains, ran = dict.fromkeys((line, *(turn.quarry for turn in turns)), 0.0), 0.0
    for turn, end in zip(turns, (*(each.mileage for each in turns[1:]), mileage), strict=True):
        metres, own = max(0, end - turn.mileage), gains[turn.quarry]
        for other, gain in gains.items():
            to_fork = max(0, _shared(parting, departure, turn.quarry, other) - (own + gain) / 2)
            gains[other] += _worth(metres, to_fork)
        ran += metres
    wasted = ran - gains[line]
    return round(first_detour(parting, key, line) + wasted, 2)


def first_detour(parting: Parting, key: str, line: str | None) -> float:
    """The `detour` with which a pursuer left the map."""
    departure = parting.departures.get(key)
    return departure.detours.get(line, 0) if departure and line else 0


def _shared(parting: Parting, departure: Departure, one: str, other: str) -> float:
    """The metres for which a pursuer's ways to two quarries are one, from where it left the map."""
    fork, detours = parting.forks.get(one, {}).get(other, inf), departure.detours
    return max(0, fork - departure.turns[0].mileage + (detours.get(one, 0) + detours.get(other, 0)) / 2)


def _worth(depth: float, shared: float) -> float:
    """Of so many metres along one line, on another."""
    return min(depth, 2 * shared - depth)


def _turns_before(departure: Departure, mileage: float) -> tuple[Turn, ...]:
    """Metres that were taken back take their turns with them."""
    first, *later = departure.turns
    return first, *(turn for turn in later if turn.mileage < mileage)


def last_line(parting: Parting, key: str, mileage: float) -> str | None:
    """The quarry that a pursuer last ran after."""
    departure = parting.departures.get(key)
    return _turns_before(departure, mileage)[-1].quarry if departure else None


def with_turn(parting: Parting, key: str, turn: Turn) -> Parting:
    turns = _turns_before(parting.departures[key], turn.mileage)
    return _with_turns(parting, key, turns if turns[-1].quarry == turn.quarry else (*turns, turn))


def straightened(parting: Parting, key: str, line: str) -> Parting:
    """As if a pursuer had run along that line ever since it left the map."""
    return _with_turns(parting, key, (parting.departures[key].turns[0]._replace(quarry=line),))


def as_quarry(parting: Parting, key: str, line: str) -> Parting:
    """A pursuer has begun to flee along that line."""
    parting = with_twin(parting, key, line)
    return parting.but(departures={each: its for each, its in parting.departures.items() if each != key})


def as_pursuer(parting: Parting, key: str, mileage: float) -> Parting:
    """A quarry that has ceased to flee has come along its own line, from its first fork."""
    first = Turn(min([mileage, *parting.forks[key].values()]), key)
    return parting.but(departures=parting.departures | {key: Departure(detours={}, turns=(first,))})


def _with_turns(parting: Parting, key: str, turns: tuple[Turn, ...]) -> Parting:
    return parting.but(departures=parting.departures | {key: parting.departures[key].but(turns=turns)})


def with_twin(parting: Parting, key: str, peer: str) -> Parting:
    """As if a token had come the same way as a `peer`."""

    def twinned(values: dict[str, _Value]) -> dict[str, _Value]:
        others = {each: value for each, value in values.items() if each != key}
        return others | {key: values[peer]} if peer in values else others

    departures = twinned(parting.departures)
    return Parting(
        forks={each: twinned(others) for each, others in twinned(parting.forks).items()},
        departures={each: its.but(detours=twinned(its.detours)) for each, its in departures.items()},
    )
