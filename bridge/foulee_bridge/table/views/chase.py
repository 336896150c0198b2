"""A pursuit as the GM sees it, and as the players do."""

from functools import cached_property
from math import prod
from typing import Literal

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.pursuit import (
    ChaserView,
    ChaseView,
    FateKind,
    Obstacle,
    Pick,
    Running,
    StandingsView,
    StretchView,
    TargetView,
    WayPart,
    WayView,
)
from foulee_bridge.table.games.referee import SentLeg
from foulee_bridge.table.pursuit import aims, catches, distances, gains
from foulee_bridge.table.pursuit.chase import Chase, is_run
from foulee_bridge.table.pursuit.lineup import places
from foulee_bridge.table.state.events import Event
from foulee_bridge.table.state.paths import chain
from foulee_bridge.table.state.pursuit import Target
from foulee_bridge.table.state.world import Token, World, players_of, referee_of
from foulee_bridge.table.views.chase_cache import ChaseCache
from foulee_bridge.table.views.course import ahead_view
from foulee_rules import MAX_METRES, add, within

_MOST_PICKS = 8


def chases_view(world: World) -> dict[str, ChaseView]:
    return {key: view for key in world.clocks if (view := chase_view(world, key))}


def changed_chases(before: World, after: World, event: Event) -> dict[str, ChaseView | None]:
    """Those that this event changed, as the GM sees them."""
    if event.settings is None and before.grounds is after.grounds:
        tokens = [*map(before.tokens.get, event.tokens), *map(after.tokens.get, event.tokens)]
        keys = {token.clock for token in tokens if token and token.clock}.union(event.clocks)
    else:
        keys = {*before.clocks, *after.clocks}
    changed = {}
    for key in sorted(keys):
        if chase_view(before, key) != (view := chase_view(after, key)):
            changed[key] = view
    return changed


def chase_view(world: World, key: str, *, public: bool = False) -> ChaseView | None:
    """The players' view is worked out as if the tokens that they cannot see were not there."""
    clock = world.clocks.get(key)
    if clock is None or clock.pursuit is None:
        return None
    views = CACHE.of(world, key)
    return views.public if public else views.whole


class _Views:
    """Of one chase at one moment, each made when it is first wanted. Every player is shown the same."""

    def __init__(self, chase: Chase) -> None:
        self.key, self._chase = chase.key, chase

    @cached_property
    def whole(self) -> ChaseView:
        return _view(self._chase, public=False)

    @cached_property
    def public(self) -> ChaseView | None:
        chase, seen = self._chase, in_sight(self._chase)
        if len(seen) < len(chase.tokens):
            chase = Chase(self.key, chase.clock, seen, chase.settings, chase.grounds)
        if not (chase.clock.chase and (chase.pursuers or chase.pursuit.mapless)):
            return None
        if chase is self._chase and not chase.pursuit.mapless:
            return {**self.whole, "running": None}
        return _view(chase, public=True)


CACHE = ChaseCache(_Views)


def in_sight(chase: Chase) -> dict[str, Token]:
    """The tokens that are not hidden and, on a map, are on a scene where a player's token is."""
    tokens = {key: token for key, token in chase.tokens.items() if not token.profile.hidden}
    if chase.pursuit.mapless:
        return tokens
    scenes = {token.profile.scene for token in tokens.values() if token.profile.owners}
    return {key: token for key, token in tokens.items() if token.profile.scene in scenes}


def _view(chase: Chase, *, public: bool) -> ChaseView:
    ahead = places(chase)
    order = sorted(chase.tokens, key=lambda each: (-ahead[each], each not in chase.quarry))
    lead = max(ahead.values(), default=0)
    return {
        "clock": chase.key,
        "round": chase.clock.round,
        "mapless": chase.pursuit.mapless,
        "tokens": {each: _chaser(chase, each, add(lead, -ahead[each]), public) for each in order},
        "ahead": ahead_view(chase),
        "running": None if public else _running(chase),
    }


def _chaser(chase: Chase, key: str, behind: float, public: bool) -> ChaserView:
    token, gap = chase.tokens[key], chase.gaps.get(key)
    may_pick = chase.pursuit.mapless and _has_yet_to_pick(token) and not chase.is_out(key)
    if may_pick and public:
        # The odds of the GM's tokens are the GM's secret.
        may_pick = bool(players_of(chase.tokens, key))
    line = None if key in chase.quarry else chase.line_of(key)
    return {
        "quarry": key in chase.quarry,
        "out": chase.is_out(key),
        "fate": _fate(chase, key),
        "behind": behind,
        "carrier": None if chase.movers[key] == key else chase.movers[key],
        "split_from": chase.split_from(key),
        "line": line if line in chase.quarry else None,
        "after": chase.after.get(key),
        "gap": gap.metres if gap else None,
        "gained": gains.trend(chase, key),
        "last_round": gains.shows_last_round(chase, key),
        "caught": catches.holds_its_catch(chase, key),
        "picks": _picks(chase, key) if may_pick and not chase.runs(key) else [],
    }


def _fate(chase: Chase, key: str) -> FateKind | Literal["wrecked"] | None:
    if chase.movers[key] in chase.wrecks:
        return "wrecked"
    fate = chase.pursuit.fates.get(chase.movers[key])
    return fate.kind if fate else "lost" if key in chase.quarry and chase.is_lost(key) else None


def _has_yet_to_pick(token: Token) -> bool:
    """A token that has just run off the edge of its map may pick the rest of that round's move."""
    is_held = token.prompt is not None and bool(token.prompt.legs)
    return not (token.ride or is_held) and not any(drag.is_picked for drag in token.drags)


def _picks(chase: Chase, key: str) -> list[Pick]:
    referee, gap = referee_of(chase.settings, chase.tokens[key]), chase.gaps.get(key)
    if gap and chase.positions[gap.after] < chase.positions[key]:
        # No distance reaches a quarry that is behind.
        gap = None
    ground = distances.over_ground(
        referee, chase.pursuit.ground, chase.positions[key], distances.reach(referee)
    )
    route = distances.passable(referee, ground)
    ends = distances.ends(referee, route)
    if gap and ends and 0 < gap.metres < ends[-1]:
        ends = sorted({*ends, gap.metres})
    least = distances.least(referee, route)
    slow = [metres for metres in ends if not within(least, metres)]
    # To brake too hard, a token is offered the shortest distance and the one that reaches the quarry.
    ends = [metres for metres in ends if metres not in slow[1:] or (gap and metres == gap.metres)]
    to_finish = add(chase.pursuit.finish or MAX_METRES, -chase.positions[key])
    picks: list[Pick] = []
    for metres in ends:
        legs = distances.first(route, metres)
        rolls = list(distances.rolls_for(referee, legs))
        chances = [roll["chance"] for roll in rolls]
        pick: Pick = {
            "metres": metres,
            "goals": [(referee.goal, roll[referee.goal]) for roll in rolls],
            "modes": [roll.get("mode") for roll in rolls],
            "chance": None if None in chances else prod(chances),
            "catches": bool(gap and within(gap.metres, metres)),
            "finishes": key in chase.quarry and to_finish > 0 and within(to_finish, metres),
            "too_slow": metres in slow,
            "ground": [_stretch(leg) for leg in legs],
        }
        # At the same odds only the longest is worth offering, or the one that reaches the quarry.
        if picks and picks[-1]["goals"] == pick["goals"] and not (gap and picks[-1]["metres"] == gap.metres):
            picks.pop()
        picks.append(pick)
        if pick["finishes"] and not pick["too_slow"]:
            break
    return picks[:_MOST_PICKS]


def _stretch(leg: SentLeg) -> StretchView:
    view: StretchView = {"metres": leg.metres, "mode": leg.mode, "terrain": leg.terrain}
    return {**view, "name": leg.name} if leg.name else view


def _running(chase: Chase) -> Running:
    pursuit, tokens = chase.pursuit, chase.tokens
    return {
        "runners": {key: chase.runs(key) for key in tokens if chase.can_run(key)},
        "halted": {key: obstacle for key in chase.after if (obstacle := _obstacle(chase, key))},
        "targets": {
            key: _target(each) for key, each in pursuit.targets.items() if key in tokens and each != Target()
        },
        "defeated": [key for key, token in tokens.items() if token.profile.defeated],
        "hidden": [*filter(chase.is_hidden, tokens)],
        "opens_doors": {
            key: chase.opens_doors(key)
            for key in chase.after
            if key in chase.trails and not tokens[key].ride and chase.could_open_doors(key)
        },
        "at_doors": {key: metres for key in chase.after if (metres := _at_doors(tokens[key]))},
        "keeps_to_trail": any(map(chase.keeps_to_trail, chase.pursuers)),
        "has_map": pursuit.left_a_map or bool(chase.trails),
        "over": chase.has_begun
        and 0 < len(chase.quarry) < len(tokens)
        and not (chase.hunted and chase.pursuers)
        and not chase.searches,
        "undo": _undo(chase),
        "turning": pursuit.turning,
        "ready": pursuit.turning is not None and not chase.is_waiting,
        "ground": _ground_ahead(chase),
    }


def _at_doors(token: Token) -> float:
    round = (token.round or 0) - (not token.drags)
    walked = chain(token.paths, token.goal.spot) if token.goal else ()
    runs = (
        (path, end) for path, end in walked if path.tolls and (path.clock, path.round) == (token.clock, round)
    )
    return sum(metres for path, end in runs for step, metres in path.tolls if step <= end.along)


def _target(target: Target) -> TargetView:
    spot = target.spot
    return {
        "quarry": target.quarry,
        "spot": {"scene": spot.scene, "x": spot.x, "y": spot.y} if spot else None,
    }


def _obstacle(chase: Chase, key: str) -> Obstacle | None:
    """What the map puts in a pursuer's way now, or else what held it up when it last was to run."""
    told = chase.pursuit.halted.get(key)
    if not chase.is_on_a_map(key, chase.after[key]):
        return told
    return aims.route(chase, key).obstacle or (told if told in ("late", "unable") else None)


def _undo(chase: Chase) -> Literal["now", "back"] | None:
    """Going back to undo a run would discard what anyone has done since."""
    drags = [drag for token in chase.tokens.values() for drag in token.drags]
    if drags:
        return "now" if any(map(is_run, drags)) else None
    pasts = (past for token in chase.tokens.values() for past in token.past[-1:])
    last = chase.clock.round - 1
    return (
        "back" if any(past.round == last and past.standing and past.standing.ran for past in pasts) else None
    )


def _ground_ahead(chase: Chase) -> StretchView:
    lead, ground = chase.front, chase.pursuit.ground
    here = next((stretch for stretch in reversed(ground) if within(stretch.start, lead)), None)
    end = next((stretch.start for stretch in ground if not within(stretch.start, lead)), lead)
    return {
        "metres": add(end, -lead),
        "mode": here.mode if here else None,
        "terrain": here.terrain if here else 0,
    }


def standings_view(chase: Chase) -> StandingsView:
    return {
        "tokens": {
            key: {
                "position": position,
                "after": chase.after.get(key),
                "gap": chase.gaps[key].metres if key in chase.gaps else None,
                "gained": gains.gained(chase, key),
            }
            for key, position in chase.positions.items()
        }
    }


def way_view(world: World, key: str) -> WayView:
    token = world.tokens.get(key)
    if token is None:
        raise Refusal("unknown_token", f"There is no token {key!r} in this world.")
    clock, name = world.clocks.get(token.clock or ""), token.profile.label
    chase = clock and Chase(token.clock or "", clock, world.tokens, world.settings, world.grounds)
    if not (chase and key in chase.after):
        raise Refusal("not_applicable", f"{name} is not a pursuer.", why="not_a_pursuer", name=name)
    if not chase.is_on_a_map(key, chase.after[key]):
        raise Refusal("not_applicable", "That is only for a chase on a map.", why="needs_map")
    way, parts = aims.route(chase, key), list[WayPart]()
    for point in way.points:
        if not parts or point.by == "stairs":
            parts.append({"scene": point.scene, "level": point.level, "points": []})
        parts[-1]["points"].append((point.x, point.y))
    return {"parts": parts, "metres": way.metres, "arrives": way.obstacle is None}
