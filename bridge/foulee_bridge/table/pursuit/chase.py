"""Who chases whom on one clock, and by how much."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import inf
from operator import is_
from typing import NamedTuple

from foulee_bridge.table.games.registry import Settings
from foulee_bridge.table.ground import Ground
from foulee_bridge.table.pursuit import forks
from foulee_bridge.table.pursuit.points import (
    Room,
    floor_of,
    room_of,
    xy,
)
from foulee_bridge.table.pursuit.seekers import Seeker, seeker_of
from foulee_bridge.table.pursuit.trails import Trail, trail_of
from foulee_bridge.table.pursuit.ways import Finder, Way
from foulee_bridge.table.state.paths import run_to_stairs
from foulee_bridge.table.state.pursuit import Fate, Point, Pursuit, Target
from foulee_bridge.table.state.world import Clock, Drag, Prompt, Token, players_of, referee_of
from foulee_rules import add

#: How the `group` of a runner's drag begins.
RUN = "run:"
_NO_PURSUIT, _NO_TARGET = Pursuit(), Target()
_finders: deque[Finder] = deque(maxlen=6)


def is_run(made: Drag | Prompt) -> bool:
    return made.group is not None and made.group.startswith(RUN)


class Gap(NamedTuple):
    metres: float
    #: The quarry that the gap leads to.
    after: str


def _finder(grounds: Mapping[str, Ground], trails: list[Trail]) -> Finder:
    """A recent finder, with the ways that it knows, if the ground and the quarry's trails are unchanged."""
    for finder in _finders:
        if (
            finder.grounds is grounds
            and len(finder.trails) == len(trails)
            and all(map(is_, finder.trails, trails))
        ):
            return finder
    _finders.appendleft(Finder(grounds, trails))
    return _finders[0]


class Chase:
    """A reading of a clock at one moment. Tokens left out of `tokens` leave no mark on any figure."""

    def __init__(
        self,
        key: str,
        clock: Clock,
        tokens: Mapping[str, Token],
        settings: Settings,
        grounds: Mapping[str, Ground],
    ) -> None:
        self.settings, self.grounds = settings, grounds
        self.key, self.clock, self.pursuit = key, clock, clock.pursuit or _NO_PURSUIT
        own = ((each, token) for each, token in tokens.items() if token.clock == key)
        self.tokens = dict(sorted(own, key=lambda item: item[1].known_since))
        #: What moves each token: itself, or the carrier that it is aboard.
        self.movers = {each: self._mover(each) for each in self.tokens}
        fleeing = {self.movers[each] for each, token in self.tokens.items() if self._is_quarry(each, token)}
        self.quarry = [each for each, mover in self.movers.items() if mover in fleeing]
        #: The pursuing vehicles that are too damaged to move. A wrecked quarry can still be caught.
        self.wrecks = {
            each
            for each, token in self.tokens.items()
            if fleeing and token.profile.sheet.kind == "vehicle" and self.movers[each] not in fleeing
            if referee_of(settings, token).is_wrecked()
        }
        #: The quarry that draws pursuers, and the pursuers that are in the chase.
        self.hunted = [each for each in self.quarry if not (self.is_out(each) or self.is_lost(each))]
        others = [each for each, mover in self.movers.items() if mover not in fleeing] if fleeing else []
        self.pursuers = [each for each in others if not self.is_out(each)]

    def _mover(self, key: str) -> str:
        while (ride := self.tokens[key].ride) and ride.on in self.tokens:
            key = ride.on
        return key

    def _is_quarry(self, key: str, token: Token) -> bool:
        pursuit = self.pursuit
        if pursuit.quarry is not None:
            return key in pursuit.quarry
        return self.clock.chase and bool(token.goal or pursuit.mapless) and bool(token.profile.owners)

    def is_out(self, key: str) -> bool:
        """A rider is out with its carrier."""
        fate = self.pursuit.fates.get(self.movers[key])
        return (fate is not None and fate.kind != "lost") or any(
            each in self.pursuit.out or each in self.wrecks or self.tokens[each].profile.defeated
            for each in (key, self.movers[key])
        )

    def captive_of(self, key: str) -> str | None:
        """The quarry that a token or its carrier holds, unless that one alone is hidden."""
        fate = self.pursuit.fates.get(self.movers[key])
        if not (fate and fate.kind == "holding" and fate.other in self.tokens and fate.other):
            return None
        return fate.other if self.is_hidden(key) or not self.is_hidden(fate.other) else None

    def is_lost(self, key: str) -> bool:
        """Of a quarry. A rider is lost with its carrier."""
        fate = self.pursuit.fates.get(self.movers[key])
        return (fate is not None and fate.kind == "lost") or any(
            self.is_hidden(each) for each in (key, self.movers[key])
        )

    @cached_property
    def _losses(self) -> dict[str, Fate]:
        """The fate of each lost quarry. One that has boarded a carrier in plain sight is not lost there."""
        fates = self.pursuit.fates
        return {key: fates[key] for key in fates if key in self.quarry and self.is_lost(key)}

    def is_sheltered(self, key: str) -> bool:
        """Whether a token is quarry, and stands in a safe Region."""
        here = self.trails[key].here if key in self.quarry and key in self.trails else None
        ground = here and self.grounds.get(here.scene)
        return bool(here and ground and ground.is_safe(xy(here), floor_of(here)))

    @cached_property
    def searches(self) -> dict[str, str]:
        """The runners that are on their way to where their quarry was lost, each with that quarry."""
        return {
            key: quarry
            for quarry, fate in self._losses.items()
            for key, gave_up in fate.seekers.items()
            if gave_up is None and key in self.pursuers and self.movers[key] == key
            if self.pursuit.runners.get(key, self.pursuit.automatic) and key not in self._played
            if self.target(key).quarry not in self.hunted and not self.target(key).spot
        }

    def heads_for(self, key: str) -> float:
        """With no map: the position of a pursuer's quarry, or that at which the quarry was lost."""
        quarry = self.after[key]
        return self.position_when_lost(quarry) if key in self.searches else self.positions[quarry]

    def position_when_lost(self, quarry: str) -> float:
        return add(self.pursuit.starts.get(quarry, 0), self.pursuit.fates[quarry].covered)

    @cached_property
    def trails(self) -> dict[str, Trail]:
        """Of the tokens on a map. A rider has its carrier's."""
        found = (
            (key, trail_of(self.pursuit, key, token))
            for key, token in self.tokens.items()
            if self.movers[key] == key
        )
        own = {key: trail for key, trail in found if trail}
        return {key: own[mover] for key, mover in self.movers.items() if mover in own}

    @cached_property
    def positions(self) -> dict[str, float]:
        return {key: self.position_on(self.line_of(key), key) for key in self.tokens}

    def mileage(self, key: str, *, at_start: bool = False) -> float:
        """A token's head start plus all that it has covered: by now, or as this round began."""
        mover = self.movers[key]
        return add(
            self.pursuit.starts.get(mover, 0), self.tokens[mover].gone if at_start else self.covered(mover)
        )

    def line_of(self, key: str) -> str | None:
        """For a chase that has left its map: the quarry on whose line a token has its position."""
        mover, parting = self.movers[key], self.pursuit.parting
        if mover not in parting.departures:
            return mover if mover in parting.forks else None
        return self.line_after(mover, self.after.get(mover))

    def line_after(self, key: str, quarry: str | None) -> str | None:
        """A pursuer that is after no quarry is on its captive's line, or else on that where it last ran."""
        line = self.movers.get(quarry or self.captive_of(key) or "")
        return line or forks.last_line(self.pursuit.parting, key, self.mileage(key))

    def position_on(self, line: str | None, key: str, *, at_start: bool = False) -> float:
        mover, mileage = self.movers[key], self.mileage(key, at_start=at_start)
        detour = forks.detour(self.pursuit.parting, mover, line, mileage)
        return add(mileage, -detour) if detour else mileage

    def behind(self, key: str, quarry: str, *, at_start: bool = False) -> float:
        """With no map: how far a pursuer is behind a quarry. Ahead is negative."""
        own, theirs = (
            self.position_on(self.movers[quarry], each, at_start=at_start) for each in (key, quarry)
        )
        return add(theirs, -own)

    def split_from(self, key: str) -> list[str]:
        """For a quarry that has left its map: the others that fled another way."""
        others = self.pursuit.parting.forks.get(self.movers[key], ()) if key in self.quarry else ()
        return [each for each in self.quarry if self.movers[each] in others] if others else []

    def share_a_line(self, key: str, other: str) -> bool:
        """With no map: whether two tokens at one position would be at one place."""
        fork = self.pursuit.parting.forks.get(self.line_of(key) or "", {}).get(self.line_of(other) or "", inf)
        return min(self.positions[key], self.positions[other]) <= fork

    @property
    def front(self) -> float:
        """The leader's position. Players meet the ground that begins there, so no hidden token leads."""
        seen = [key for key in self.tokens if not self.is_hidden(key)]
        running = [key for key in seen if not (self.is_out(key) or self.is_lost(key))]
        return max((self.positions[key] for key in running or seen or self.tokens), default=0)

    def covered(self, key: str) -> float:
        token = self.tokens[key]
        return add(token.gone, token.tally.metres)

    def position_at_start(self, key: str) -> float:
        return self.position_on(self.line_of(key), key, at_start=True)

    def is_hidden(self, key: str) -> bool:
        return self.tokens[key].profile.hidden

    def finder(self, quarry: str) -> Finder:
        """For the ways to one quarry. A hidden quarry's jumps and stairs serve only its own pursuers."""
        mover = self.movers[quarry]
        return self._finder_with(mover) if self.is_hidden(mover) else self._usual_finder

    @cached_property
    def _usual_finder(self) -> Finder:
        return self._finder_with(None)

    def _finder_with(self, hidden: str | None) -> Finder:
        known = (each for each in self.quarry if each == hidden or not self.is_hidden(each))
        return _finder(
            self.grounds,
            [self.trails[each] for each in known if each in self.trails and self.movers[each] == each],
        )

    def _is_a_mount(self, key: str) -> bool:
        return any(each in self.tokens and not self.is_hidden(each) for each in self.tokens[key].riders)

    def could_open_doors(self, key: str) -> bool:
        """Vehicles and mounts open none."""
        return not self._is_a_mount(key) and referee_of(self.settings, self.tokens[key]).kind != "vehicle"

    def opens_doors(self, key: str) -> bool:
        """A door that opened would give a hidden pursuer away, so the GM must allow it by name."""
        return self.pursuit.openers.get(key, self.pursuit.opens_doors and not self.is_hidden(key))

    def keeps_to_trail(self, key: str) -> bool:
        """Whether a pursuer keeps to its quarry's trail, on the scene where the pursuer is."""
        keeps, trail = self.pursuit.keeps_to_trail, self.trails.get(key)
        ground = trail and self.grounds.get(trail.here.scene)
        return bool(ground and not ground.walls) if keeps is None else keeps

    def seeker(self, key: str) -> Seeker:
        mover = self.movers[key]
        return seeker_of(
            self.settings, self.tokens[mover], opens=self.opens_doors(mover) and not self._is_a_mount(mover)
        )

    def place_reached(self, key: str) -> Point:
        """A run that ends on stairs to another scene counts as far as where it comes out."""
        token = self.tokens[self.movers[key]]
        run = token.drags and token.goal and run_to_stairs(token.paths, token.goal.spot)
        return run.leads_to if run and run.leads_to else self.trails[key].here

    def way(self, key: str, quarry: str, *, at_start: bool = False) -> Way | None:
        """Between two tokens on a map: now, or as this round began."""
        own, theirs = self.trails[key], self.trails[quarry]
        start, goal = (own.start, theirs.start) if at_start else (self.place_reached(key), theirs.here)
        trail = theirs.before_this_round if at_start else theirs.points
        return self.finder(quarry).way(self.seeker(key), start, goal, trail, keeps=self.keeps_to_trail(key))

    def is_on_a_map(self, *keys: str) -> bool:
        return all(key in self.trails for key in keys)

    def is_unplaced(self, *keys: str) -> bool:
        """Whether one of these tokens is on a map, and the relay has yet to say where."""
        profiles = (self.tokens[key].profile for key in keys if key not in self.trails)
        return not self.pursuit.mapless and any(each.relayed and each.footprint for each in profiles)

    def distance(self, key: str, quarry: str, *, at_start: bool = False) -> float | None:
        """The length of the way from one token to another; None with no way."""
        if self.is_on_a_map(key, quarry):
            way = self.way(key, quarry, at_start=at_start)
            return way.metres if way else None
        if self.is_unplaced(key, quarry):
            return None
        return abs(self.behind(key, quarry, at_start=at_start))

    def _least(self, key: str, quarry: str, *, at_start: bool) -> float:
        if not self.is_on_a_map(key, quarry):
            return 0
        own, theirs = self.trails[key], self.trails[quarry]
        return self.finder(quarry).least(
            *((own.start, theirs.start) if at_start else (own.here, theirs.here))
        )

    def nearest(
        self, key: str, among: Iterable[str], *, below: float = inf, at_start: bool = False
    ) -> Gap | None:
        """Of quarry equally near: the foremost, and a carrier before its riders."""
        found: list[tuple[float, float, bool, int, str]] = []
        bounds = sorted((self._least(key, each, at_start=at_start), n, each) for n, each in enumerate(among))
        for least, number, each in bounds:
            if least >= below or (found and least > min(found)[0] + 0.01):
                break
            if (metres := self.distance(key, each, at_start=at_start)) is not None and metres < below:
                lead = 0 if each in self.trails else self.mileage(each)
                found.append((metres, -lead, self.movers[each] != each, number, each))
        return Gap(min(found)[0], min(found)[-1]) if found else None

    def target(self, key: str) -> Target:
        return self.pursuit.targets.get(self.movers[key], _NO_TARGET)

    @cached_property
    def after(self) -> dict[str, str]:
        """Each pursuer's quarry. A rider has its carrier's."""
        own = {key: self._quarry_of(key) for key in self.pursuers if self.movers[key] == key and self.hunted}
        own |= self.searches
        return {key: own[self.movers[key]] for key in self.pursuers if self.movers[key] in own}

    def kept_quarry(self, key: str) -> str:
        """The quarry that a pursuer was after as this round began."""
        if (kept := self.pursuit.after.get(key)) in self.hunted and kept:
            return kept
        first = self.nearest(key, self.hunted, at_start=True) if len(self.hunted) > 1 else None
        return (
            first.after if first else min(self.hunted, key=lambda each: self._least(key, each, at_start=True))
        )

    def _quarry_of(self, key: str) -> str:
        if (fixed := self.target(key).quarry) in self.hunted and fixed:
            return fixed
        kept = self.kept_quarry(key)
        if not (others := [each for each in self.hunted if self.movers[each] != self.movers[kept]]):
            return kept
        gap = self.distance(key, kept)
        nearer = self.nearest(key, others, below=inf if gap is None else gap / 2)
        return nearer.after if nearer else kept

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        """Of the pursuers that have a way."""
        hunts = ((key, quarry) for key, quarry in self.after.items() if quarry in self.hunted)
        found = ((key, self.distance(key, quarry), quarry) for key, quarry in hunts)
        return {key: Gap(metres, quarry) for key, metres, quarry in found if metres is not None}

    def lead(self, quarry: str) -> float | None:
        """How far a quarry is from its nearest pursuer. With no map, a pursuer in front counts as 0."""
        ways = (
            self.distance(key, quarry)
            if self.is_on_a_map(key, quarry) or self.is_unplaced(key, quarry)
            else max(0, self.behind(key, quarry))
            for key in self.pursuers
        )
        return min((metres for metres in ways if metres is not None), default=None)

    def where_lost(self, quarry: str) -> tuple[Point, tuple[Point, ...]]:
        """Of a lost quarry on a map: that place, and the trail that leads there."""
        trail = self.trails[quarry]
        at = self.pursuit.fates[quarry].at or trail.here
        return at, trail.as_far_as(at)

    def as_known(self, lost: Iterable[str]) -> "Chase":
        """As if these had stayed where they were lost."""
        known = Chase(self.key, self.clock, self.tokens, self.settings, self.grounds)
        trails = {key: self.where_lost(key)[1] for key in lost}
        known.trails = self.trails | {key: Trail(each, each[-1:], each) for key, each in trails.items()}
        return known

    def followers(self, quarry: str) -> list[str]:
        """The pursuers that were after a quarry when it was lost, and have not turned to another."""
        fate = self._losses.get(quarry)
        seekers = fate.seekers if fate else ()
        return [key for key in self.pursuers if key in seekers and self.after.get(key, quarry) == quarry]

    @cached_property
    def has_begun(self) -> bool:
        return any(map(self.covered, self.tokens))

    @cached_property
    def is_under_way(self) -> bool:
        return any(token.drags for token in self.tokens.values())

    def room(self, key: str) -> Room:
        return room_of(self.tokens[self.movers[key]].profile, self.trails[key].here)

    def room_as_known(self, quarry: str) -> Room:
        """As its pursuers have it: for all they know, a lost quarry stands where it was lost."""
        room, fate = self.room(quarry), self._losses.get(quarry)
        return Room(fate.at, room.size) if fate and fate.at else room

    def can_run(self, key: str) -> bool:
        """The GM's pursuers can run by themselves, and with no map so can the GM's quarry."""
        is_in_it = key in self.after or (self.pursuit.mapless and key in self.hunted and bool(self.pursuers))
        return is_in_it and not self.tokens[key].ride and key not in self._played

    @cached_property
    def _played(self) -> set[str]:
        """The players' tokens, and the carriers that they pilot."""
        return {key for key in self.tokens if players_of(self.tokens, key)}

    def runs(self, key: str) -> bool:
        pursuit = self.pursuit
        return pursuit.runners.get(key, pursuit.automatic) and self.can_run(key)

    @property
    def is_waiting(self) -> bool:
        """Whether a runner that was set off still lacks its dice."""
        prompts = (self.tokens[key].prompt for key in self.pursuit.set_off if key in self.tokens)
        return any(prompt and is_run(prompt) for prompt in prompts)
