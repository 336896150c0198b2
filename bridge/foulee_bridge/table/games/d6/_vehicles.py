"""OpenD6's rules for vehicles."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, cast

from foulee_bridge.protocol.bands import RoundBands
from foulee_bridge.protocol.catalogue import Mover, Tone
from foulee_bridge.protocol.fields import Mode, TokenRequest
from foulee_bridge.protocol.prompts import LegalWindow
from foulee_bridge.table.games.game import columns
from foulee_bridge.table.games.referee import Alert, Angle, Answer, Change, Impact, Tweaks
from foulee_rules import RulesError, add, d6

from ._collisions import HullReferee
from ._creatures import angles
from ._forms import DECLARABLE, speeds
from ._records import Control, D6Ledger
from ._terms import Aftermath, Miss, Terms, course_of, figures_of, footing, may_roll, terms_of, top_level
from .wire import TokenView


class VehicleReferee(HullReferee):
    __slots__ = ()

    outdated_by_a_roll = ("control_lost",)
    catalogue: ClassVar[Mover] = {
        "actions": [*HullReferee.actions_offered, "end_lost_control"],
        "modes": list(HullReferee.modes),
        "gaps": [],
        "needs": ["move"],
        "speeds": speeds(HullReferee.modes),
        "forms": [],
        "declares": {"actions": True, "stunts": DECLARABLE},
        "band": {"columns": columns(level="level", difficulty="number")},
    }

    @staticmethod
    def build(terms: Terms) -> d6.Drive:
        return _drive(terms)

    def turns(self, mode: Mode) -> Sequence[int]:
        return angles(self)

    def stunts(self) -> frozenset[str]:
        return frozenset(self.ledger.stunts).union(["regain"] if self._must_regain() else ())

    def due(self) -> Mode | None:
        """A declared stunt waits for the drag, unless the vehicle has moved or may mean not to."""
        declared = d6.STUNTS.keys() & self.ledger.stunts
        performs = "brake" in declared or (declared and self.tally.covered)
        return "drive" if (self._must_regain() or performs) and may_roll(self, "drive") else None

    def coasting(self) -> float:
        return self._pace()

    def aftermath(self, miss: Miss) -> Aftermath:
        if miss.outcome != "lost_control":
            return Aftermath()
        pace, drive = self._pace(), _drive(miss.terms)
        onward = max(0, add(pace, -self.tally.metres))
        data = {"metres": onward, "pace": pace, "level": drive.level(pace), "dice": f"{drive.damage(pace)}D"}
        choices = ("carry", "crash", "dismiss") if onward else ("crash", "dismiss")
        return Aftermath((Alert(code="control_lost", data=data, choices=choices),))

    def next_round(self, rounds: int) -> Change[D6Ledger]:
        change, ledger = super().next_round(rounds), self.ledger
        roll = ledger.rolls.get("drive")
        if (
            rounds
            and not ledger.down
            and (roll.outcome == "lost_control" if roll else ledger.adrift and not ledger.steadied)
        ):
            return Change(change.ledger.but(pace=self._coasts_at(), adrift=ledger.out_of_control))
        if ledger.knocked and ledger.out_of_control:
            return Change(change.ledger.but(pace=change.ledger.pace or self._coasts_at(), adrift=True))
        if not (change.alerts and self._has_braked()):
            return change
        owed = self.owed("drive")
        alerts = [each.but(data={**each.data, "metres": owed}) for each in change.alerts if owed]
        return replace(change, alerts=tuple(alerts))

    def act(self, request: TokenRequest) -> Change[D6Ledger] | None:
        if isinstance(request, Control):
            return Change(self.ledger.but(steadied=True))
        return super().act(request)

    def answer(self, alert: Alert, given: Answer) -> Change[D6Ledger]:
        if alert.code != "control_lost":
            return super().answer(alert, given)
        if given.choice == "crash":
            return self.collide(Impact("obstacle", metres=alert.data["pace"], cause=given.roll))
        return Change(self.ledger, skid=alert.data["metres"])

    def ramming(self, apart: float | None) -> Angle | None:
        roll = self.ledger.rolls.get("drive")
        made = (
            self.stunts().union(self.tally.stunts) if not roll or roll.outcome in ("passed", "free") else ()
        )
        if "ram" in made:
            return "side" if apart is None else d6.angle_of(apart)
        return "sideswipe" if "sideswipe" in made else None

    def out_of_hand(self, change: Change[D6Ledger], cause: str) -> Change[D6Ledger]:
        return replace(change, ledger=change.ledger.knocked_about(cause))

    def conditions(self) -> list[tuple[str, object, Tone | None]]:
        return [("out_of_control", self.ledger.out_of_control, "bad"), *super().conditions()]

    def offers(self) -> dict[str, object]:
        return {**super().offers(), "end_lost_control": self.ledger.out_of_control}

    def view(self) -> TokenView:
        view = super().view()
        if not (window := self._braked_window()):
            return view
        lines = [[*line[:-1], window] for line in view["lines"]]
        return {**view, "window": {"drive": window}, "lines": lines}

    def bands(self, tweaks: Tweaks) -> RoundBands:
        bands = super().bands(tweaks)
        if window := self._braked_window():
            bands["modes"]["all"]["window"] = window
        return bands

    def owed(self, mode: Mode) -> float:
        return float(_drive(terms_of(self, mode), braked=self._has_braked()).owed(self.tally.metres))

    def _braked_window(self) -> LegalWindow | None:
        window = _drive(terms_of(self, "drive"), braked=True).window if self._has_braked() else None
        return window and cast(LegalWindow, [float(edge) for edge in window])

    def _pace(self) -> float:
        """As far as its damage lets it keep that pace up."""
        pace, terms = self.ledger.pace.get("drive", 0), terms_of(self, "drive")
        return min(pace, figures_of(terms).top or 0) if terms.wear else pace

    def _coasts_at(self) -> dict[Mode, float]:
        return {mode: self._pace() for mode in self.ledger.pace}

    def _must_regain(self) -> bool:
        return self.ledger.adrift and self.ledger.out_of_control and "drive" not in self.ledger.rolls

    def _has_braked(self) -> bool:
        """On its roll, which stands even if it covered nothing, or in a later drag that the total met."""
        roll, terms = (
            self.ledger.rolls.get("drive"),
            terms_of(self, "drive", self.tally.terrain.get("drive", 0)),
        )
        if figures_of(terms).refused:
            return False
        if roll and "brake" in roll.stunts:
            return roll.outcome in ("passed", "free")
        if "brake" not in terms.stunts:
            return False
        if roll is None:
            return not course_of(terms).needs_roll(self.tally.metres)
        return roll.outcome in ("passed", "free") and footing(self, terms) != 0


def vehicle_rate(terms: Terms) -> float | Fraction:
    if terms.rate is None and terms.move is None:
        raise RulesError("no_sheet", "The vehicle's sheet gives no Move.", why="vehicle_move")
    return d6.rate("run", terms.move) if terms.rate is None else terms.rate


def _drive(terms: Terms, *, braked: bool = False) -> d6.Drive:
    return d6.Drive(
        vehicle_rate(terms),
        pace=terms.pace,
        acceleration=terms.acceleration,
        max_moves=terms.max_moves,
        stunts=terms.stunts,
        turn=terms.turn,
        actions=int(terms.busy),
        braked=braked,
        terrain=terms.terrain,
        modifier=terms.modifier,
        top_level=top_level(terms),
        tables=terms.tables or d6.BOOK,
    )
