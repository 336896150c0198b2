"""A creature's new token takes the old one's place in all that tokens remember, of past rounds too."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Fate, Standing, Unearned
from foulee_bridge.table.state.world import Absence, Answered, Notice, Past, TokenRevert

_Key = TypeVar("_Key", bound=str | None)

#: The fields of a notice's data that name a token.
_TOKEN_FIELDS = ("quarry", "with", "on")


class Renaming(NamedTuple):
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

    def fate(self, fate: Fate) -> Fate:
        return fate.but(other=self.key(fate.other), seekers=self.table(fate.seekers))

    def changes(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a token's fields that name the old token, as they are to be."""
        ride = fields.get("ride")
        renamed = {
            "ride": ride and ride.but(on=self.key(ride.on)),
            "notices": tuple(map(self._notice, fields.get("notices", ()))),
            "answered": tuple(map(self._answered, fields.get("answered", ()))),
            "past": tuple(map(self._past, fields.get("past", ()))),
            "absences": {key: self._absence(each) for key, each in fields.get("absences", {}).items()},
        }
        return {name: value for name, value in renamed.items() if value and value != fields[name]}

    def _data(self, data: Json) -> Json:
        inner = {name: self._data(value) for name, value in data.items() if isinstance(value, dict)}
        return data | inner | {name: self.key(data[name]) for name in _TOKEN_FIELDS if name in data}

    def _notice(self, notice: Notice) -> Notice:
        return notice.but(alert=notice.alert.but(data=self._data(notice.alert.data)))

    def _answered(self, answered: Answered) -> Answered:
        return answered.but(notice=self._notice(answered.notice), sharers=self.keys(answered.sharers))

    def _absence(self, absence: Absence) -> Absence:
        return absence.but(**self.changes(vars(absence)))

    def _past(self, past: Past) -> Past:
        """A round on foot leaves `ride` out of what is packed."""
        if '"ride"' in past.packed or past.answered:
            ended = past.unpack()
            past = past.holding(ended.but(**self.changes(vars(ended))))
        return past.but(standing=past.standing and self._standing(past.standing))

    def _standing(self, standing: Standing) -> Standing:
        return standing.but(
            after=self.key(standing.after),
            turned_from=self.key(standing.turned_from),
            caught=self.key(standing.caught),
            lost=standing.lost and self.fate(standing.lost),
            unearned=standing.unearned and self.unearned(standing.unearned),
        )


def hand_over(draft: Draft, to: Renaming) -> None:
    """A ruling that concerned either token can no longer be undone whole, so it is not undone at all."""
    for key, token in draft.tokens().items():
        for name, value in to.changes(vars(token)).items():
            setattr(draft.piece(key).token, name, value)
    changes = (each for each in draft.reverts if isinstance(each, TokenRevert))
    spent = {each.seq for each in changes if each.token in to or to.changes(each.before)}
    draft.reverts = tuple(each for each in draft.reverts if each.seq not in spent)
