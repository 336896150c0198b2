"""A creature's new token takes the old one's place in all that its chase remembers, of past rounds too."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.pursuit.forks import with_twin
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Pursuit, Standing, Unearned, Venue

_Key = TypeVar("_Key", bound=str | None)

_LISTS = ("given", "set_off", "out")
_BY_TOKEN = ("starts", "runners", "openers", "halted", "earlier", "arrived", "opened", "freed")


class _Renaming(NamedTuple):
    old: str
    new: str

    def key(self, key: _Key) -> _Key | str:
        return self.new if key == self.old else key

    def keys(self, keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.key(each) for each in keys if each != self.new)

    def table(self, values: dict[str, Any]) -> dict[str, Any]:
        return {self.key(each): value for each, value in values.items() if each != self.new}

    def unearned(self, unearned: Unearned) -> Unearned:
        return unearned._replace(quarry=self.key(unearned.quarry))

    def venue(self, venue: Venue | Pursuit) -> dict[str, Any]:
        return {
            "line_left": self.table(venue.line_left),
            "rejoined": self.table(venue.rejoined),
            "parting": with_twin(venue.parting, self.new, self.old),
        }

    def standing(self, standing: Standing) -> Standing:
        return standing.but(
            after=self.key(standing.after),
            turned_from=self.key(standing.turned_from),
            caught=self.key(standing.caught),
            unearned=standing.unearned and self.unearned(standing.unearned),
        )


def rename(draft: Draft, key: str, old: str, new: str) -> None:
    chase, to = chase_of(draft, key), _Renaming(old, new)
    pursuit = chase.pursuit
    edit(
        draft,
        key,
        quarry=pursuit.quarry and to.keys(pursuit.quarry),
        after={each: to.key(quarry) for each, quarry in to.table(pursuit.after).items()},
        unearned={each: to.unearned(it) for each, it in to.table(pursuit.unearned).items()},
        targets={each: it.but(quarry=to.key(it.quarry)) for each, it in to.table(pursuit.targets).items()},
        fates={
            each: fate.but(other=to.key(fate.other), seekers=to.table(fate.seekers))
            for each, fate in to.table(pursuit.fates).items()
        },
        venues=tuple(venue.but(**to.venue(venue)) for venue in pursuit.venues),
        **to.venue(pursuit),
        **{name: to.keys(getattr(pursuit, name)) for name in _LISTS},
        **{name: to.table(getattr(pursuit, name)) for name in _BY_TOKEN},
    )
    for each, token in chase.tokens.items():
        past = tuple(it.but(standing=it.standing and to.standing(it.standing)) for it in token.past)
        if past != token.past:
            draft.piece(each).token.past = past
