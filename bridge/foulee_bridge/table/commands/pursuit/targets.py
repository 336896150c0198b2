"""The GM's hand on a pursuer: whom it is after, whether it is out, and how it runs."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands.pursuit.endings import release
from foulee_bridge.table.commands.pursuit.requests import SetDoors, SetOut, SetRunning, SetTarget, SetTrail
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit, log_override, on_the_clock, overruled
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Target


def set_target(draft: Draft, request: SetTarget) -> None:
    piece, chase = overruled(draft, request)
    key, name = chase.movers[piece.key], piece.token.profile.label
    if key in chase.quarry or not chase.quarry:
        raise Refusal("not_applicable", f"{name} is not a pursuer.", why="not_a_pursuer", name=name)
    quarry = None if request.quarry is None else draft.piece(request.quarry).token.profile.label
    if request.quarry is not None and request.quarry not in chase.quarry:
        raise Refusal("not_applicable", f"{quarry} is not being chased.", why="not_quarry", name=quarry)
    if request.spot and not (key in chase.trails and request.spot.scene in chase.grounds):
        raise Refusal("not_applicable", "That is only for a chase on a map.", why="needs_map")
    target, after = Target(quarry=request.quarry, spot=request.spot), chase.pursuit.after
    if target == Target() and (nearest := chase.nearest(key, chase.hunted)):
        after = after | {key: nearest.after}
    edit(draft, chase.key, targets=chase.pursuit.targets | {key: target}, after=after)
    to = "spot" if request.spot else "quarry" if quarry else "free"
    piece.log("override", action=request.action, quarry=request.quarry, quarry_name=quarry, to=to)


def set_out(draft: Draft, request: SetOut) -> None:
    piece, chase = overruled(draft, request)
    others = tuple(each for each in chase.pursuit.out if each != piece.key)
    edit(draft, chase.key, out=(*others, piece.key) if request.out else others)
    if not request.out:
        release(piece, chase)
    piece.log("override", action=request.action, out=request.out, to="out" if request.out else "in")


def set_running(draft: Draft, request: SetRunning) -> None:
    _switch(draft, request, "automatic", "runners", is_on=request.running, named_off="hand")


def set_doors(draft: Draft, request: SetDoors) -> None:
    _switch(draft, request, "opens_doors", "openers", is_on=request.opens, named_off="denied")


def _switch(
    draft: Draft, request: SetRunning | SetDoors, rule: str, exceptions: str, *, is_on: bool, named_off: str
) -> None:
    """Set a field of the pursuit that is a `rule` for all, or the `exceptions` to it for the named tokens.

    `named_off` is the log's word for turning it off for those.
    """
    names = on_the_clock(draft, request.clock, request.tokens or ())
    if request.tokens is None:
        edit(draft, request.clock, **{rule: is_on, exceptions: {}})
        to = "all" if is_on else "none"
    else:
        others = getattr(chase_of(draft, request.clock).pursuit, exceptions)
        edit(draft, request.clock, **{exceptions: others | dict.fromkeys(request.tokens, is_on)})
        to = "named" if is_on else named_off
    log_override(draft, request, names=names, to=to)


def set_trail(draft: Draft, request: SetTrail) -> None:
    edit(draft, request.clock, keeps_to_trail=request.keep)
    log_override(draft, request, to="scene" if request.keep is None else "on" if request.keep else "off")


def fix_quarries(draft: Draft, was: Chase, pursuers: list[str]) -> None:
    """Each keeps the quarry that it was after, through a change of map."""
    fixed = {
        each: was.target(each).but(quarry=was.after[each], fixed_in=was.clock.round) for each in pursuers
    }
    edit(draft, was.key, targets=was.pursuit.targets | fixed)
