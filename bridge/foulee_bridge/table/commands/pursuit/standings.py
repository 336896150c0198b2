"""What each token keeps of a round that ends: its position, its gap and its trail."""

from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.commands.pursuit.starts import put_at
from foulee_bridge.table.pursuit import catches, gains
from foulee_bridge.table.pursuit.chase import Chase, is_run
from foulee_bridge.table.pursuit.trails import before_moving, trail_left
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.pursuit import Opening, Standing
from foulee_bridge.table.state.world import Token
from foulee_bridge.table.views.chase import in_sight
from foulee_rules import add


def standings_now(chase: Chase) -> dict[str, Standing]:
    standings, seen = {}, in_sight(chase)
    for key, token in chase.tokens.items():
        gap, trail = chase.gaps.get(key), trail_left(chase.pursuit, key, token)
        after, fate = chase.after.get(key), chase.pursuit.fates.get(key)
        kept = chase.kept_quarry(key) if after in chase.hunted and chase.movers[key] == key else after
        standings[key] = Standing(
            position=chase.positions[key],
            gap=gap.metres if gap else None,
            after=after,
            turned_from=None if kept == after else kept,
            gained=gains.gained(chase, key),
            unearned=chase.pursuit.unearned.get(key),
            first_gap=gains.first_gap(chase, key),
            unseen=key not in seen or (gap is not None and gap.after not in seen),
            caught=catches.catch_of(chase, key, chase.settings.catch_metres),
            lost=fate if fate and fate.kind == "lost" and not fate.hidden else None,
            trail=trail.this_round if trail and chase.movers[key] == key else (),
            ran=any(map(is_run, token.drags)),
        )
    return standings


def standings_then(chase: Chase, round: int) -> dict[str, Standing]:
    return {
        key: past.standing
        for key, token in chase.tokens.items()
        for past in token.past
        if past.round <= round and past.standing
    }


def restore_standings(draft: Draft, key: str, standings: dict[str, Standing]) -> None:
    """Positions are as they were, and so is who is after whom."""
    chase = chase_of(draft, key)
    pursuit = chase.pursuit
    put_at(draft, chase, {each: was for each, was in standings.items() if each in chase.tokens})
    if not (standings or chase.trails or pursuit.mapless):
        # That round ended before any head start was given.
        edit(draft, key, starts={})
    after = {each: was.turned_from or was.after for each, was in standings.items() if was.after}
    unearned = {each: was.unearned for each, was in standings.items() if was.unearned}
    openings, since = _openings(chase, standings), min(pursuit.since, chase.clock.round)
    edit(draft, key, after=after, unearned=unearned, openings=openings, halted={}, since=since)


def _openings(chase: Chase, standings: dict[str, Standing]) -> dict[str, Opening]:
    """The gaps with which that round began, whatever doors and stairs have changed since."""
    trails = {key: standings[mover].trail for key, mover in chase.movers.items() if mover in standings}
    starts = {key: before_moving(trail)[-1] for key, trail in trails.items() if trail}
    return {
        key: Opening(starts[key], starts[was.after], was.first_gap)
        for key, was in standings.items()
        if was.first_gap is not None and key in starts and was.after in starts
    }


def restate_standings(piece: Piece, was: Token, key: str) -> None:
    """A token has stopped short of where its last round ended. That round's gaps are measured again."""
    draft, chase = piece.draft, chase_of(piece.draft, key)
    if not (
        was.past and piece.token.past and (short := add(was.past[-1].metres, -piece.token.past[-1].metres))
    ):
        return
    for each, token in chase.tokens.items():
        if not (token.past and (old := token.past[-1].standing)):
            continue
        new, is_own = old, chase.movers[each] == piece.key
        if is_own:
            new = new.but(position=add(old.position, -short), caught=None)
        if (
            old.gap is not None
            and old.after in chase.tokens
            and (is_own or chase.movers[old.after] == piece.key)
        ):
            gap = chase.distance(each, old.after, at_start=True)
            new = new.but(gap=gap, gained=None if gap is None else add(old.gained or 0, add(old.gap, -gap)))
        if new != old:
            draft.piece(each).token.past = (*token.past[:-1], token.past[-1].but(standing=new))
