"""Leaving a map, and coming back to it. Both keep every gap, and going back a round undoes either."""

from foulee_bridge.table.commands.pursuit.rejoining import place_tokens
from foulee_bridge.table.commands.pursuit.requests import SetMapless
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit, log_override
from foulee_bridge.table.commands.pursuit.starts import align
from foulee_bridge.table.commands.pursuit.targets import fix_quarries
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.pursuit.lineup import lineup
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Venue
from foulee_rules import add

_VENUE = ("mapless", "left_a_map", "line_left", "ground", "finish")
#: As many as the rounds that the GM can go back.
_MOST_VENUES = 50
#: A party is split where one line leaves less than this share of a way.
_LEAST_SHARE = 0.75


def set_mapless(draft: Draft, request: SetMapless) -> None:
    """A chase that is given a `lead` begins afresh, with its quarry that far ahead."""
    key, was = request.clock, chase_of(draft, request.clock)
    if request.mapless:
        align(draft, key, keep_given=False)
        _carry_searches_over(draft, was)
    left_a_map = request.mapless and request.lead is None and bool(was.trails or was.pursuit.left_a_map)
    after = was.after if request.lead is None else {}
    change_venue(
        draft, was, mapless=request.mapless, left_a_map=left_a_map, after=after, set_off=(), halted={}
    )
    if request.lead is not None:
        chase = chase_of(draft, key)
        ahead = {each: request.lead if each in chase.quarry else 0 for each in chase.tokens}
        starts = {each: add(place, -chase.covered(each)) for each, place in ahead.items()}
        edit(draft, key, starts=starts, since=chase.clock.round, line_left={})
    elif request.mapless:
        now = chase_of(draft, key)
        edit(draft, key, line_left=now.positions if was.trails else was.pursuit.line_left)
        fix_quarries(draft, was, [*_turned(was, now), *_split_up(was, now)])
    elif was.pursuit.mapless:
        edit(draft, key, ground=(), finish=None, line_left={})
        place_tokens(draft, was, closer=request.closer)
        fix_quarries(draft, was, _turned(was, chase_of(draft, key)))
        align(draft, key, keep_given=False)
    log_override(draft, request, to="on" if request.mapless else "off")


def change_venue(draft: Draft, was: Chase, **fields: object) -> None:
    """Edit a pursuit, and keep where it was run as this round began."""
    pursuit, round = was.pursuit, was.clock.round
    venues = pursuit.venues
    if any(token.past for token in was.tokens.values()) and all(each.round != round for each in venues):
        venue = Venue(round=round, **{name: getattr(pursuit, name) for name in _VENUE})
        venues = (*venues, venue)[-_MOST_VENUES:]
    edit(draft, was.key, venues=venues, **fields)


def go_back(draft: Draft, key: str) -> None:
    """The clock has gone back: the chase is on the map, or on the ground, on which that round ended."""
    chase = chase_of(draft, key)
    kept = tuple(each for each in chase.pursuit.venues if each.round <= chase.clock.round)
    if later := chase.pursuit.venues[len(kept) :]:
        edit(draft, key, venues=kept, **{name: getattr(later[0], name) for name in _VENUE})


def _carry_searches_over(draft: Draft, was: Chase) -> None:
    """With no map, a lost quarry is sought at the place that the line gives to where it was lost."""
    line, fates = lineup(was), was.pursuit.fates
    covered = {key: add(was.covered(key), add(at, -line.places[key])) for key, at in line.lost_at.items()}
    edit(draft, was.key, fates=fates | {key: fates[key].but(covered=each) for key, each in covered.items()})


def _split_up(was: Chase, now: Chase) -> list[str]:
    """All pursuers, if one line puts any much nearer to a quarry than a way on the map did.

    Players would notice, so no hidden pursuer decides that for one in sight.
    """

    def is_nearer(key: str) -> bool:
        pairs = ((was.distance(key, quarry), now.distance(key, quarry)) for quarry in was.hunted)
        return any(way is None or (line or 0) < way * _LEAST_SHARE for way, line in pairs)

    hunters = [each for each, quarry in was.after.items() if quarry in was.hunted]
    if any(is_nearer(each) for each in was.gaps if not was.is_hidden(each)):
        return hunters
    hidden = [*filter(was.is_hidden, hunters)]
    return hidden if any(is_nearer(each) for each in hidden if each in was.gaps) else []


def _turned(was: Chase, now: Chase) -> list[str]:
    """The pursuers that now lie much nearer to another quarry than to their own."""
    return [each for each, quarry in was.after.items() if now.after[each] != quarry]
