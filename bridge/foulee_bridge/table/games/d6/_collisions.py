"""What the vehicles of both D6 games share: collisions, their damage, and repairs."""

from abc import abstractmethod
from typing import ClassVar

from foulee_bridge.protocol.catalogue import Tone
from foulee_bridge.protocol.fields import Json, TokenRequest
from foulee_bridge.table.games.referee import Alert, Angle, Answer, Change, Impact
from foulee_bridge.table.games.views import dice_view
from foulee_rules import d6

from ._falls import damage_alert
from ._records import D6Ledger, Hit, Repair
from ._referee import PoolReferee
from ._terms import by_level, damage_of, figures_of, terms_of

#: Far more than it takes to stop any vehicle.
_HITS_KEPT = 200


class HullReferee(PoolReferee):
    __slots__ = ()

    kind = "vehicle"
    modes = ("drive",)
    actions_offered: ClassVar[tuple[str, ...]] = (
        *("set_distance", "set_terrain", "set_pace", "set_rate"),
        *("crash", "collide", "repair"),
    )

    @abstractmethod
    def out_of_hand(self, change: Change[D6Ledger], cause: str) -> Change[D6Ledger]:
        """That change, in which the vehicle also goes out of control."""

    def collide(self, impact: Impact) -> Change[D6Ledger]:
        course, ledger = by_level(terms_of(self, "drive")), self.ledger
        speed = impact.metres if impact.late else self.impact_speed(impact.metres)
        dice = d6.collision_dice(course.damage(speed), impact.angle, yields=impact.yields)
        stops = impact.angle in d6.STOPPING_ANGLES
        if stops and impact.late and not self.tally.covered:
            # It stopped in the round before, and may set off again in this one.
            ledger = self.standstill().but(adrift=False)
        elif stops:
            ledger = ledger.stopped(self.tally.covered, impact.cause)
        alert = self.crash_alert(dice, course.level(speed), impact.angle)
        harm = Alert(code="crash" if impact.angle == "obstacle" else "collision")
        change = Change(
            ledger, alerts=(alert,), outdates=("slowed_hard",) if stops and impact.late else (), harm=harm
        )
        is_in_the_air = impact.rams and impact.height > 0 and not stops
        return self.out_of_hand(change, impact.cause) if is_in_the_air else change

    def crash_alert(self, dice: int, level: d6.Level, angle: Angle) -> Alert:
        data: Json = {"level": level, "angle": angle}
        if self.sheet.toughness:
            hull = d6.Pool.parse(self.sheet.toughness)
            data["resistance"] = dict(dice_view(str(hull), 6, hull.pips, resistance=hull.dice))
            data |= {"toughness": str(hull), "cause": "resisted"}
        return damage_alert("crash_damage", dice, **data)

    def is_hurt_by_a_wall(self, metres: float) -> bool:
        terms = terms_of(self, "drive")
        if self.ledger.down or figures_of(terms).refused:
            return False
        return by_level(terms).level(self.impact_speed(metres)) not in ("stopped", "cautious")

    def is_wrecked(self) -> bool:
        return figures_of(terms_of(self, "drive")).refused == "wrecked"

    def impact_speed(self, granted: float) -> float:
        """A vehicle that has crashed to a halt this round has none left."""
        return (
            granted if self.ledger.down else max(self.ledger.pace.get("drive", 0), self.tally.metres, granted)
        )

    def act(self, request: TokenRequest) -> Change[D6Ledger] | None:
        if isinstance(request, Repair):
            return Change(self.ledger.but(hits=(), damage={}))
        return super().act(request)

    def answer(self, alert: Alert, given: Answer) -> Change[D6Ledger]:
        if alert.code != "crash_damage" or given.total is None or given.resistance is None:
            return super().answer(alert, given)
        level, ledger = d6.damage_level(given.total, given.resistance), self.ledger
        if level:
            hit = Hit(roll=given.roll, level=level, on=self.sheet.vehicle_damage)
            ledger = ledger.but(hits=(*ledger.hits, hit)[-_HITS_KEPT:])
        state = damage_of(self).after(level).level
        share = d6.rider_damage(given.total, given.resistance)
        data = {"damage": given.total, "resistance": given.resistance, "level": state, "share": share}
        harm = Alert(code="vehicle_damage" if level else "vehicle_unharmed", data=data)
        change = Change(ledger, harm=harm, share=share)
        is_severe = level and state == "severe" and not ledger.down
        return self.out_of_hand(change, given.roll) if is_severe else change

    def conditions(self) -> list[tuple[str, object, Tone | None]]:
        level = damage_of(self).level
        return [
            ("vehicle_damage", level, "warn" if level in ("very_light", "light") else "bad"),
            *super().conditions(),
        ]

    def offers(self) -> dict[str, object]:
        ledger = self.ledger
        return {"crash": self.on_clock and not ledger.down, "repair": ledger.hits or ledger.damage}
