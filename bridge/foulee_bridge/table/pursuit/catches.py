"""When a pursuer has caught its quarry."""

from foulee_bridge.table.pursuit.chase import Chase, Gap
from foulee_bridge.table.pursuit.gains import last_standing
from foulee_bridge.table.pursuit.points import (
    metres_between,
    share_a_level,
    xy,
)
from foulee_rules import within

#: The metres between two tokens that touch.
ARMS_LENGTH = 1


def catch_of(chase: Chase, key: str, catch_metres: float) -> str | None:
    """The quarry that a pursuer would have caught, if the round ended now."""
    if chase.after.get(key) not in chase.hunted:
        return None
    gap, quarry = chase.gaps.get(key), chase.after[key]
    if chase.is_on_a_map(key, quarry):
        return quarry if gap and _can_seize(chase, key, gap, catch_metres) else None
    if gap is None or within(gap.metres, catch_metres):
        return quarry if gap else None
    return next(
        (each for each in (quarry, chase.kept_quarry(chase.movers[key])) if _has_met(chase, key, each)), None
    )


def _has_met(chase: Chase, key: str, quarry: str) -> bool:
    """With no map: whether this round's moves reversed their order."""
    return chase.behind(key, quarry, at_start=True) * chase.behind(key, quarry) < 0


def _can_seize(chase: Chase, key: str, gap: Gap, catch_metres: float) -> bool:
    """Tokens that touch are at arm's length, however large they or the spaces are."""
    own, theirs = chase.room(key)._replace(at=chase.place_reached(key)), chase.room(gap.after)
    ground = chase.grounds[own.at.scene]
    # A trail may wind round an obstacle that is only painted.
    is_direct = within(gap.metres, metres_between(ground.grid, own.at, theirs.at) + ground.grid.metres)
    is_near = within(gap.metres, catch_metres) or (
        catch_metres >= ARMS_LENGTH and is_direct and own.touches(ground.grid, theirs)
    )
    return (
        is_near
        and share_a_level(own.at, theirs.at)
        and not ground.bars(xy(own.at), xy(theirs.at), own.at.level)
    )


def holds_its_catch(chase: Chase, key: str) -> bool:
    """Whether a pursuer caught its quarry last round, and neither has moved or broken free since."""
    standing, gap = last_standing(chase, key), chase.gaps.get(key)
    if not (standing and gap and standing.caught == gap.after):
        return False
    # A gap of 0 with no map becomes that of two tokens that touch.
    if standing.gap != gap.metres and catch_of(chase, key, ARMS_LENGTH) != gap.after:
        return False
    if chase.pursuit.freed.get(gap.after) == chase.clock.round:
        return False
    return not any(chase.tokens[chase.movers[each]].tally.metres for each in (key, gap.after))
