"""What a pursuer has gained on its quarry, this round or the last."""

from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.pursuit import Opening, Standing
from foulee_rules import add


def gained(chase: Chase, key: str) -> float | None:
    """A change of quarry gains nothing: both gaps lead to the present one."""
    gap = chase.gaps.get(key)
    if gap is None:
        return None
    standing = last_standing(chase, key)
    before = standing.gap if standing and standing.after == gap.after else first_gap(chase, key)
    gain = 0 if before is None else add(before, -gap.metres)
    unearned = chase.pursuit.unearned.get(key)
    return add(gain, -unearned.metres) if unearned and unearned.quarry == gap.after else gain


def first_gap(chase: Chase, key: str) -> float | None:
    """A pursuer's gap as this round began, unless it ended the last round after the same quarry."""
    gap, standing = chase.gaps.get(key), last_standing(chase, key)
    if gap is None or (standing and standing.after == gap.after):
        return None
    noted = opening(chase, key)
    return noted.metres if noted else chase.distance(key, gap.after, at_start=True)


def opening(chase: Chase, key: str) -> Opening | None:
    """Of a pursuer on a map, unless the last round ended with its gap to the same quarry."""
    quarry, standing = chase.after[key], last_standing(chase, key)
    if not chase.is_on_a_map(key, quarry) or (standing and standing.after == quarry):
        return None
    ends, noted = (chase.trails[key].start, chase.trails[quarry].start), chase.pursuit.openings.get(key)
    if noted and noted[:2] == ends:
        return noted
    return Opening(*ends, chase.distance(key, quarry, at_start=True))


def trend(chase: Chase, key: str) -> float | None:
    """What a pursuer has gained, or gained last round while this round says nothing yet."""
    if not shows_last_round(chase, key):
        return gained(chase, key)
    standing = last_standing(chase, key)
    return standing.gained or 0 if standing and standing.after == chase.after[key] else 0


def shows_last_round(chase: Chase, key: str) -> bool:
    mover = chase.movers[key]
    is_still_to_run = chase.runs(mover) and not chase.tokens[mover].drags
    return key in chase.gaps and (is_still_to_run or not chase.is_under_way)


def last_standing(chase: Chase, key: str) -> Standing | None:
    """A pursuer's standing at the end of the last round, if its gap can be compared with today's."""
    last = chase.tokens[key].past[-1:]
    standing = last[0].standing if last and last[0].round >= chase.pursuit.since else None
    return standing if standing and standing.after in chase.quarry else None
