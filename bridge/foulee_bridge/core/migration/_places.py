"""Format 1 kept a path with each drag, and a queue of orders. They become paths, a goal and a sighting."""

from contextlib import suppress
from itertools import accumulate, pairwise
from math import dist

from pydantic_core import from_json

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands.goals import end_of
from foulee_bridge.table.games.referee import Leg
from foulee_bridge.table.state.lines import Line, Place
from foulee_bridge.table.state.paths import Goal, Measured, Path, Spot, path_of
from foulee_bridge.table.state.world import Drag

_DRAGS_KEPT = 40


def places_of(token: Json, seq: int) -> Json:
    """A token's new fields. One that is to be put back gets no `seen`, since nobody knows where it stands."""
    drags = [drag for past in token.get("past", ()) for drag in from_json(past["packed"])["drags"]]
    paths: list[Path] = []
    spot = _walk([*drags, *token.get("drags", ())][-_DRAGS_KEPT:], token.get("prompt"), paths)
    last: Json = next((each for each in reversed(token.get("orders", ())) if each["kind"] != "effect"), {})
    astray = (token.get("back") or {}).get("spot")
    if back := astray or (last.get("kind") == "place" and last):
        if not back["to"]:
            with suppress(ValueError):
                at = Place.parse(back["origin"])
                spot = spot.but(at=at) if spot else Spot(at=at)
        return {"paths": paths, "goal": spot and Goal(spot=spot, rev=seq, astray=bool(astray))}
    path = path_of(paths, last.get("drag"))
    if spot and path and path.line:
        goal = Goal(spot=spot, rev=seq, walks=True, mover=last["mover"])
        return {"paths": paths, "goal": goal, "seen": path.spot(path.line.within(last["start"]))}
    return {"paths": paths, "goal": spot and Goal(spot=spot), "seen": spot}


def spot_before(revert: Json, token: Json) -> Spot | None:
    """Where a token stood before a ruling moved it. The token gains the paths that the ruling took back."""
    before, after = (revert[name].get("drags", ()) for name in ("before", "after"))
    first = path_of(token["paths"], after[0]["id"]) if after else None
    return _walk(before, revert["before"].get("prompt"), token["paths"]) or (first.start if first else None)


def _walk(drags: list[Json], prompt: Json | None, paths: list[Path]) -> Spot | None:
    """Add the paths of these drags, and give the spot where they end. A script's drags may have none."""
    spot = None
    for old in drags:
        with suppress(ValueError, LookupError, TypeError, ZeroDivisionError):
            drag = Drag.parse({name: old[name] for name in Drag.record_fields() if name in old})
            if (path := path_of(paths, drag.id)) is None:
                held = prompt["legs"] if prompt and prompt["drag"] == drag.id else ()
                path = _path(old, (*drag.legs, *map(Leg.parse, held)), spot)
                paths.append(path)
            spot = end_of(path, drag)
    return spot


def _path(drag: Json, legs: tuple[Leg, ...], after: Spot | None) -> Path:
    """The grid was not stored, so the drag's metres are spread evenly along its line."""
    origin, old = Place.parse(drag["origin"]), drag["path"]
    points = [(each["x"], each["y"], each.get("elevation", 0)) for each in old["waypoints"]]
    pixels = list(accumulate(dist(a, b) for a, b in pairwise([origin.point, *points])))
    steps = [
        (drag["length"] * pixels[index] / pixels[-1], *point, index) for index, point in enumerate(points)
    ]
    notes = {"options": old.get("options"), "wake": old.get("wake"), "legs": old.get("measured")}
    notes = {name: note for name, note in notes.items() if note}
    line = {"origin": origin, "waypoints": old["waypoints"], "steps": steps, "gridless": True, "notes": notes}
    packed = Measured(line=Line.parse(line), legs=legs).packed()
    start = after.but(at=origin) if after else Spot(at=origin)
    return Path(id=drag["id"], start=start, clock=old.get("clock"), round=old.get("round"), packed=packed)
