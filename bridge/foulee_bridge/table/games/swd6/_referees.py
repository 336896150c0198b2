"""Star Wars D6 for creatures and for vehicles."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, cast

from foulee_bridge.protocol.catalogue import Mover
from foulee_bridge.protocol.fields import Mode
from foulee_bridge.table.games import d6 as family
from foulee_bridge.table.games.d6 import Aftermath, D6Ledger, Miss, Terms
from foulee_bridge.table.games.referee import Alert, Answer, Change
from foulee_rules import d6, swd6, within

from ._house import StarWarsSettings, tables_of

#: The rounds for which each costs a die.
_SHAKES = {"shaken": 1, "winded": 2}
_CENTIMETRE = 0.01
_BAND = family.VehicleReferee.catalogue["band"]


class _LadderReferee(family.PoolReferee):
    __slots__ = ()

    def tables(self) -> swd6.Tables | None:
        given = cast(StarWarsSettings, self.settings)
        return tables_of(given.swd6_ladder, given.swd6_levels, given.swd6_failures)

    def aftermath(self, miss: Miss) -> Aftermath:
        course, row = cast(swd6.Course, self.build(miss.terms)), (self.tables() or swd6.BOOK).failure(miss.by)
        alerts = []
        if row.proposes in _SHAKES:
            alerts.append(Alert(code=row.proposes, choices=family.PROPOSAL, expires=row.proposes == "shaken"))
        elif row.proposes != "nothing":
            alerts.append(Alert(code="spin") if course.vehicle else family.trip_alert(miss.leg, miss.gained))
        if row.proposes == "damage" and (dice := course.damage(miss.declared)):
            alerts.append(self.tumble(dice, course.level(miss.declared)))
        by_house = row[1:] != swd6.BOOK.failure(miss.by)[1:]
        return Aftermath(tuple(alerts), halts=True, variant="ladder", house=by_house)

    def tumble(self, dice: int, level: d6.Level) -> Alert:
        """The damage of going down at that speed."""
        return family.damage_alert("tumble_damage", dice, level=level)

    def next_round(self, rounds: int) -> Change[D6Ledger]:
        change = super().next_round(rounds)
        return replace(change, alerts=tuple(map(_by_level, change.alerts)))

    def answer(self, alert: Alert, given: Answer) -> Change[D6Ledger]:
        if alert.code not in _SHAKES:
            return super().answer(alert, given)
        is_late = all(roll.id != given.roll for roll in self.ledger.rolls.values())
        rounds = _SHAKES[alert.code] - is_late
        return Change(
            self.ledger.but(shaken={**self.ledger.shaken, given.roll: rounds}) if rounds else self.ledger
        )


class CreatureReferee(_LadderReferee, family.CreatureReferee):
    __slots__ = ()

    catalogue: ClassVar[Mover] = {**family.CreatureReferee.catalogue, "band": _BAND}

    @staticmethod
    def build(terms: Terms) -> d6.BaseCourse:
        if terms.mode == "jump":
            return family.CreatureReferee.build(terms._replace(tables=None))
        rate = terms.rate
        return _course(
            terms, swd6.rate(cast(d6.Mode, terms.mode), terms.move, fly=terms.fly) if rate is None else rate
        )

    def turns(self, mode: Mode) -> Sequence[int]:
        return ()

    def fatigue(self) -> int:
        return 0

    def aftermath(self, miss: Miss) -> Aftermath:
        return (
            family.CreatureReferee.aftermath(self, miss)
            if miss.leg.mode == "jump"
            else super().aftermath(miss)
        )

    def next_round(self, rounds: int) -> Change[D6Ledger]:
        """Here a round is fast if it is all out."""
        change, courses = super().next_round(rounds), family.courses_of(self, self.modes).items()
        all_out = rounds == 1 and any(
            isinstance(course, swd6.Course) and course.level(self.tally.covered.get(mode, 0)) == "all_out"
            for mode, course in courses
        )
        in_a_row = self.ledger.fast_rounds + 1 if all_out else 0
        alerts = change.alerts
        if (step := swd6.stamina_step(in_a_row)) is not None:
            data = {
                "rounds": in_a_row,
                "step": swd6.STEPS[min(step, len(swd6.STEPS) - 1)],
                "difficulty": (self.tables() or swd6.BOOK).difficulty(step),
            }
            alerts += (Alert(code="stamina", data=data),)
        return Change(change.ledger.but(fast_rounds=in_a_row), alerts=alerts)


class VehicleReferee(_LadderReferee, family.HullReferee):
    __slots__ = ()

    catalogue: ClassVar[Mover] = {
        **family.VehicleReferee.catalogue,
        "actions": list(family.HullReferee.actions_offered),
        "declares": {"actions": True, "stunts": []},
    }

    @staticmethod
    def build(terms: Terms) -> d6.BaseCourse:
        return _course(terms, family.vehicle_rate(terms))

    def tumble(self, dice: int, level: d6.Level) -> Alert:
        return self.crash_alert(dice, level, "obstacle")

    def out_of_hand(self, change: Change[D6Ledger], cause: str) -> Change[D6Ledger]:
        return replace(change, alerts=(*change.alerts, Alert(code="spin")))


def _by_level(alert: Alert) -> Alert:
    """The centimetre by which a token missed its slowest legal level means nothing to a GM."""
    is_at_the_edge = alert.code == "slowed_hard" and within(alert.data["metres"], _CENTIMETRE)
    return alert.but(data={**alert.data, "cause": "level"}) if is_at_the_edge else alert


def _course(terms: Terms, rate: float | Fraction) -> swd6.Course:
    return swd6.Course(
        rate,
        vehicle=terms.mode == "drive",
        pace=terms.pace,
        acceleration=terms.acceleration,
        terrain=terms.terrain,
        modifier=terms.modifier,
        top_level=family.top_level(terms),
        tables=terms.tables or swd6.BOOK,
    )
