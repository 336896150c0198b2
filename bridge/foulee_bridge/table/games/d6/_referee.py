"""OpenD6 behind the table's ruleset interface."""

from collections.abc import Sequence
from typing import ClassVar

from foulee_bridge.protocol.catalogue import Mover, Tone
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.games.game import columns
from foulee_bridge.table.games.memo import by_identity
from foulee_bridge.table.games.referee import Adjustments, Leg, Referee, SentLeg, Tally
from foulee_rules import add, d6

from . import _bands, _judging, _rounds
from ._forms import BREATH, speeds
from ._records import D6Ledger, D6Settings, D6Sheet
from ._terms import course_of, figures_of, terms_of


class D6Referee(Referee[D6Settings, D6Sheet, D6Ledger]):
    __slots__ = ()

    ledger_model = D6Ledger
    catalogue: ClassVar[Mover] = {
        "actions": [
            *("set_distance", "set_mode", "set_terrain", "set_pace", "set_rate", "trip"),
            *("start_breath", "end_breath", "end_drowning", "end_fatigue"),
        ],
        "modes": list(d6.MODES),
        "gaps": ["jump"],
        "needs": ["move"],
        "speeds": speeds(d6.MODES),
        "forms": [BREATH],
        "band": {"columns": columns(difficulty="number")},
    }
    goal = "difficulty"
    rolls_after_moving = False
    once = frozenset({"jump"})

    judge = _judging.judge
    standing = _judging.standing
    throw = _judging.throw
    settle = _judging.settle
    forget = _rounds.forget
    next_round = _rounds.next_round
    act = _rounds.act
    answer = _rounds.answer
    bands = _bands.bands

    def counts_as(self, leg: SentLeg) -> float:
        """A jump is its gap plus the height that it gains."""
        if leg.mode == "jump" and leg.across is not None:
            return add(leg.across, max(0, leg.rise))
        return leg.metres

    def check(self, legs: Sequence[Leg]) -> None:
        for leg in legs:
            course_of(terms_of(self, leg.mode))

    def boost(self, faces: Sequence[int]) -> int:
        return d6.Pool(1).total((), wild=faces)

    def rest(self) -> D6Ledger:
        return D6Ledger()

    def view(self) -> Json:
        view = _view(self.settings, self.sheet, self.ledger, self.house, self.chase, self.on_clock)
        pace, covered = self.ledger.pace, self.tally.covered
        current = "swim" if view["drowning"] else self.tally.mode
        modes = [mode for mode in d6.MODES if covered.get(mode) or pace.get(mode) or mode == current]
        lines = [
            [mode, pace.get(mode, 0), covered.get(mode, 0), view["window"].get(mode)]
            for mode in modes or ["run"]
        ]
        return {**view, "lines": lines}


@by_identity
def _view(
    settings: D6Settings, sheet: D6Sheet, ledger: D6Ledger, house: Adjustments, chase: bool, on_clock: bool
) -> Json:
    """No drag changes it."""
    referee = D6Referee(settings, sheet, ledger, house, Tally(), chase)
    modes = {mode: figures_of(terms_of(referee, mode)) for mode in d6.MODES}
    fatigue = d6.fatigue(ledger.fast_rounds, settings.fatigue_rounds)
    damage = sum(ledger.damage.values())
    conditions: list[tuple[str, object, Tone | None]] = [
        ("tripped", ledger.down, "bad"),
        ("drowning", ledger.drowning, "bad"),
        ("damage", damage, "bad"),
        ("breath", ledger.breath is not None, "accent" if ledger.breath else "bad"),
        ("fatigue", fatigue, "warn"),
        ("run_up", modes["jump"].bonus, None),
    ]
    offers = {
        "trip": on_clock and not ledger.down,
        "end_drowning": ledger.drowning,
        "end_fatigue": fatigue,
        "end_breath": ledger.breath is not None,
    }
    return {
        "conditions": [{"code": code, "tone": tone} for code, holds, tone in conditions if holds],
        "offers": [action for action, applies in offers.items() if applies],
        "pace": ledger.pace,
        "rates": {mode: figures.rate for mode, figures in modes.items() if not figures.refused},
        "window": {mode: figures.window for mode, figures in modes.items() if figures.window},
        "run_up": modes["jump"].bonus,
        "fatigue": fatigue,
        "drowning": ledger.drowning,
        "damage": damage,
        "breath": ledger.breath,
        "tripped": ledger.down,
    }
