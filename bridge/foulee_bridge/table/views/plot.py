"""Lays a chase's chart out, so that a client has only to draw it."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from foulee_bridge.protocol.plot import Axes, Curve, Drawing, PlotLine, PlotView
from foulee_bridge.table.pursuit import gains
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.pursuit import Standing
from foulee_bridge.table.state.world import Token
from foulee_rules import add

_INKS = 10
_GRID_LINES = 4
_MOST_LABELS = 8


class _Mark(NamedTuple):
    """A position, or a gap to the quarry `after`. Column 0 is the start; column 1 ends the first round."""

    column: int
    metres: float
    after: str | None = None


def plot_view(chase: Chase, rounds: list[int]) -> PlotView:
    """For the GM."""
    by_gaps = _is_drawn_by_gaps(chase)
    tracks = {key: _track(chase, key, rounds, by_gaps=by_gaps, public=False) for key in chase.tokens}
    labels = {key: token.profile.label for key, token in chase.tokens.items()}
    axes, curves = _lay_out(chase, tracks, rounds, labels)
    now = chase.positions
    before = {key: _position_before(chase, key) for key in tracks}
    lead_gain = max(now.values(), default=0) - max(before.values(), default=0)
    lines: list[PlotLine] = [
        {**curve, "token": key, "position": now[key], "gained": round(now[key] - before[key] - lead_gain, 2)}
        for key, curve in curves.items()
    ]
    return {**axes, "lines": sorted(lines, key=lambda line: -line["position"])}


def public_drawing(chase: Chase, rounds: list[int], names: Mapping[str, str]) -> Drawing:
    """For the players, of a chase that holds only what they may see. A rider has no line of its own."""
    by_gaps, movers = _is_drawn_by_gaps(chase), dict.fromkeys(chase.movers.values())
    tracks = {key: _track(chase, key, rounds, by_gaps=by_gaps, public=True) for key in movers}
    if not by_gaps:
        # Position 0 may be where a hidden token started.
        least = min((mark.metres for track in tracks.values() for mark in track), default=0)
        tracks = {
            key: [mark._replace(metres=add(mark.metres, -least)) for mark in track]
            for key, track in tracks.items()
        }
    axes, curves = _lay_out(chase, tracks, rounds, names)
    return {**axes, "lines": [curve for curve in curves.values() if curve["points"]]}


def _is_drawn_by_gaps(chase: Chase) -> bool:
    standings = [past.standing for token in chase.tokens.values() for past in token.past if past.standing]
    has_had_a_map = chase.trails or chase.pursuit.left_a_map or any(each.trail for each in standings)
    return bool(has_had_a_map and (chase.quarry or any(each.after for each in standings)))


def _position_before(chase: Chase, key: str) -> float:
    last = chase.tokens[chase.movers[key]].past[-1:]
    return last[0].standing.position if last and last[0].standing else chase.position_at_start(key)


def _standings(chase: Chase, key: str) -> dict[int, Standing]:
    """By round, the present one included. A head start given later does not move the earlier ones."""
    mover = chase.movers[key]
    start, gap = chase.pursuit.starts.get(mover, 0), chase.gaps.get(key)
    ended = {
        past.round: past.standing or Standing(position=add(start, add(past.gone, past.metres)))
        for past in chase.tokens[mover].past
    }
    now = Standing(position=chase.positions[key])
    if gap:
        now = now.but(gap=gap.metres, after=gap.after, first_gap=gains.first_gap(chase, key))
    return ended | {chase.clock.round: now}


def _track(chase: Chase, key: str, rounds: list[int], *, by_gaps: bool, public: bool) -> list[_Mark]:
    standings = _standings(chase, key)
    token, marks, was_secret = chase.tokens[chase.movers[key]], list[_Mark](), False
    for column, number in enumerate(rounds, 1):
        if (standing := standings.get(number)) is None:
            continue
        if public and standing.unseen:
            was_secret = True
            continue
        if by_gaps:
            start, end, after = standing.first_gap, standing.gap, standing.after
        else:
            start, end, after = _first_position(token, number, standing), standing.position, None
        if start is not None and not was_secret:
            marks.append(_Mark(column - 1, start, after))
        if end is not None:
            marks.append(_Mark(column, end, after))
        was_secret = False
    return marks


def _first_position(token: Token, number: int, standing: Standing) -> float | None:
    """Where the token began that round, if that is the first of its rounds that are kept."""
    first, metres = (
        (token.past[0].round, token.past[0].metres) if token.past else (token.round, token.tally.metres)
    )
    return add(standing.position, -metres) if number == first else None


def _lay_out(
    chase: Chase, tracks: Mapping[str, list[_Mark]], rounds: list[int], names: Mapping[str, str]
) -> tuple[Axes, dict[str, Curve]]:
    values = [mark.metres for track in tracks.values() for mark in track]
    least, most = min([0, *values]), max([_GRID_LINES, *values])
    step = _grid_step(most - least)
    first, last = math.floor(least / step), math.ceil(most / step)

    def x(column: int) -> float:
        return 100 * column / len(rounds)

    def y(metres: float) -> float:
        return 100 - 100 * (metres - first * step) / ((last - first) * step)

    # Colours go to players' tokens first, and never depend on the standings, so that they do not change.
    order = sorted(tracks, key=lambda key: (not chase.tokens[key].profile.owners, key))
    inks = dict(zip((key for key in order if tracks[key]), range(_INKS), strict=False))
    curves: dict[str, Curve] = {
        key: {
            "name": names[key],
            "ink": inks.get(key),
            "points": [(x(mark.column), y(mark.metres)) for mark in tracks[key]],
            "breaks": [
                index
                for index, (before, mark) in enumerate(pairwise(tracks[key]), 1)
                if (mark.column, mark.after) != (before.column + 1, before.after)
            ],
            "after": [
                *dict.fromkeys(
                    names[mark.after] for mark in tracks[key] if mark.after and mark.after in names
                )
            ],
        }
        for key in order
    }
    every = math.ceil(len(rounds) / _MOST_LABELS)
    axes: Axes = {
        "measures": "gap" if _is_drawn_by_gaps(chase) else "position",
        "grid": [(n * step, y(n * step)) for n in range(first, last + 1)],
        "labels": [(rounds[at], x(at + 1)) for at in range((len(rounds) - 1) % every, len(rounds), every)],
    }
    return axes, curves


def _grid_step(span: float) -> float:
    """A round distance between grid lines."""
    magnitude = 10.0 ** math.floor(math.log10(span / _GRID_LINES))
    return magnitude * next((n for n in (1, 2, 5) if n * magnitude * _GRID_LINES >= span), 10)
