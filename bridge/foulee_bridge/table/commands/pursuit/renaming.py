"""A creature's new token takes the old one's place in all that its chase remembers, of past rounds too."""

from typing import Any

from foulee_bridge.table.commands.mentions import Renaming
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Departure, Parting, Pursuit, Venue

_LISTS = ("given", "set_off", "out")
_BY_TOKEN = ("starts", "openings", "runners", "openers", "halted", "earlier", "arrived", "opened", "freed")


def rename(draft: Draft, key: str, old: str, new: str) -> None:
    pursuit, to = chase_of(draft, key).pursuit, Renaming(old, new)
    edit(
        draft,
        key,
        quarry=pursuit.quarry and to.keys(pursuit.quarry),
        after={each: to.key(quarry) for each, quarry in to.table(pursuit.after).items()},
        unearned={each: to.unearned(it) for each, it in to.table(pursuit.unearned).items()},
        targets={each: it.but(quarry=to.key(it.quarry)) for each, it in to.table(pursuit.targets).items()},
        fates={each: to.fate(fate) for each, fate in to.table(pursuit.fates).items()},
        venues=tuple(venue.but(**_venue(to, venue)) for venue in pursuit.venues),
        **_venue(to, pursuit),
        **{name: to.keys(getattr(pursuit, name)) for name in _LISTS},
        **{name: to.table(getattr(pursuit, name)) for name in _BY_TOKEN},
    )


def _venue(to: Renaming, venue: Venue | Pursuit) -> dict[str, Any]:
    parting = Parting(
        forks={each: to.table(others) for each, others in to.table(venue.parting.forks).items()},
        departures={each: _departure(to, its) for each, its in to.table(venue.parting.departures).items()},
    )
    return {"line_left": to.table(venue.line_left), "rejoined": to.table(venue.rejoined), "parting": parting}


def _departure(to: Renaming, departure: Departure) -> Departure:
    turns = tuple(turn._replace(quarry=to.key(turn.quarry)) for turn in departure.turns)
    return Departure(detours=to.table(departure.detours), turns=turns)
