"""Where a chase is run: its map, or its ground and its lines. Going back a round undoes any change."""

from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Venue

_VENUE = ("mapless", "left_a_map", "line_left", "parting", "rejoined", "ground", "finish")
#: As many as the rounds that the GM can go back.
_MOST_VENUES = 50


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
        targets = {
            each: it.but(quarry=None, fixed_in=None) if (it.fixed_in or 0) > chase.clock.round else it
            for each, it in chase.pursuit.targets.items()
        }
        edit(draft, key, venues=kept, targets=targets, **{name: getattr(later[0], name) for name in _VENUE})
