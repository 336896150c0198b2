"""OpenD6's rules for creatures."""

from collections.abc import Sequence
from typing import ClassVar, cast

from foulee_bridge.protocol.catalogue import Mover
from foulee_bridge.protocol.fields import Mode
from foulee_bridge.table.games.game import columns
from foulee_bridge.table.games.referee import Change, Impact, Leg
from foulee_rules import d6

from ._falls import damage_alert, trip_alert
from ._forms import BREATH, FALL, speeds
from ._records import D6Ledger
from ._referee import PoolReferee
from ._terms import Aftermath, Miss, Terms


class CreatureReferee(PoolReferee):
    __slots__ = ()

    modes = d6.MODES
    catalogue: ClassVar[Mover] = {
        "actions": [
            *("set_distance", "set_mode", "set_terrain", "set_pace", "set_rate", "trip"),
            *("start_breath", "end_breath", "end_drowning", "end_fatigue"),
        ],
        "modes": list(modes),
        "gaps": ["jump"],
        "needs": ["move"],
        "speeds": speeds(modes),
        "forms": [BREATH, FALL],
        "declares": {"actions": True, "stunts": []},
        "band": {"columns": columns(difficulty="number")},
    }

    @staticmethod
    def build(terms: Terms) -> d6.BaseCourse:
        mode, rate = cast(d6.Mode, terms.mode), terms.rate
        return d6.Course(
            mode,
            d6.rate(mode, terms.move, fly=terms.fly, trained=terms.trained) if rate is None else rate,
            pace=terms.pace,
            acceleration=terms.acceleration,
            max_moves=terms.max_moves,
            trip_margin=terms.trip_margin,
            terrain=terms.terrain,
            fatigue=terms.fatigue,
            failed_rounds=terms.failed_rounds,
            run_up=terms.run_up,
            modifier=terms.modifier,
            turn=terms.turn,
            tables=terms.tables or d6.BOOK,
        )

    def turns(self, mode: Mode) -> Sequence[int]:
        return angles(self) if mode == "fly" and self.settings.flying_stunts else ()

    def fatigue(self) -> int:
        return d6.fatigue(self.ledger.fast_rounds, self.settings.fatigue_rounds)

    def aftermath(self, miss: Miss) -> Aftermath:
        if miss.outcome == "drowning":
            return Aftermath((damage_alert("drowning_damage", 1),), halts=True)
        if miss.outcome == "tripped" or miss.leg.mode == "jump":
            return Aftermath((trip_alert(miss.leg, miss.gained),), halts=miss.outcome == "tripped")
        return Aftermath()

    def collide(self, impact: Impact) -> Change[D6Ledger] | None:
        """A flyer that rams loses control. Any other harm to a creature is rolled on its own sheet."""
        if not (impact.rams and self.tally.mode == "fly"):
            return None
        alert = trip_alert(Leg(mode="fly", metres=0, span=0, height=impact.height), 0)
        return Change(self.ledger.stopped(self.tally.covered, impact.cause), alerts=(alert,))


def angles(referee: PoolReferee) -> list[int]:
    """The angles in the table of turns."""
    return [degrees for degrees, _ in cast(d6.Tables, referee.tables() or d6.BOOK).turns]
