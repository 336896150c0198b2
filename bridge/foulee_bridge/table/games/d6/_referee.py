"""What all movers share that roll D6 pools before they move."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from foulee_bridge.protocol.bands import RoundBands
from foulee_bridge.protocol.catalogue import Tone
from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json, Mode
from foulee_bridge.table.games.memo import Memo, by_identity
from foulee_bridge.table.games.referee import Adjustments, Ground, Leg, SentLeg, Tally, Tweaks
from foulee_rules import RulesError, add, d6, within

from . import _bands, _falls, _judging, _rounds
from ._falls import FALLING, LEAST_DROP, MOST_ASIDE
from ._house import tables_of
from ._records import D6Ledger, D6Settings, D6Sheet
from ._terms import D6Token, course_of, damage_of, figures_of, terms_of
from .wire import TokenView

_NO_TALLY = Tally()
_VIEWS = Memo[TokenView]()


class PoolReferee(D6Token):
    __slots__ = ()

    blank = D6Ledger(game="d6")
    goal = "difficulty"
    rolls_after_moving = False
    once = frozenset({"jump"})

    judge = _judging.judge
    standing = _judging.standing
    spread = _judging.spread
    throw = _judging.throw
    settle = _judging.settle
    forget = _rounds.forget
    next_round = _rounds.next_round
    act = _rounds.act
    answer = _rounds.answer
    steps = _bands.steps
    dropped = _falls.dropped
    moved_up = _falls.moved_up

    def tables(self) -> Hashable:
        given = self.settings
        return tables_of(given.d6_modes, given.d6_terrains, given.d6_levels, given.d6_stunts, given.d6_turns)

    def leg(self, sent: SentLeg) -> Leg:
        """A jump is its gap plus the height that it gains."""
        d6.check_stunts(sent.stunts)
        drives = self.kind == "vehicle"
        mode = "drive" if drives else sent.mode
        if mode == "jump" and sent.rise and sent.across is None:
            raise Refusal("bad_request", "A jump with a `rise` needs its `across` too.", why="rise_alone")
        aside = None if sent.across is None else round(sent.across / sent.space, 2)
        if aside is not None and not (mode in FALLING and sent.rise < 0 and within(aside, MOST_ASIDE)):
            aside = None
        falls = aside is not None and within(LEAST_DROP, -sent.rise)
        gap = None if falls or mode != "jump" else sent.across
        metres = sent.metres if gap is None else add(gap, max(0, sent.rise))
        has_grounds = self.settings.terrain_rule == "reached" and mode != "jump"
        turn = sent.turn if self.turns(mode) else 0
        stunts = sent.stunts if self.catalogue["declares"]["stunts"] else ()
        return Leg.unchecked(
            mode=mode,
            metres=metres,
            span=sent.metres,
            terrain=sent.terrain,
            turn=turn,
            stunts=stunts,
            height=sent.height,
            rise=sent.rise,
            aside=aside,
            falls=falls,
            grounds=(Ground(metres, sent.terrain, turn, stunts),) if has_grounds else (),
        )

    def check(self, legs: Sequence[Leg]) -> None:
        for leg in legs:
            if leg.mode not in self.modes:
                raise RulesError("wrong_mode", f"A {self.kind} cannot {leg.mode}.", mode=leg.mode)
            course_of(terms_of(self, leg.mode))

    def owed(self, mode: Mode) -> float:
        return float(course_of(terms_of(self, mode)).owed(self.tally.covered.get(mode, 0)))

    def check_pilot(self) -> None:
        if self.kind == "vehicle" and self.pilot and "drive" not in self.pilot.sheet.dice:
            if name := self.pilot.name:
                message = f"The pilot, {name}, has no dice to drive with."
                raise RulesError("no_sheet", message, why="pilot_dice", name=name)
            raise RulesError("no_sheet", "The pilot has no dice to drive with.", why="hidden_pilot_dice")

    def actions(self) -> int | None:
        """A vehicle has its pilot's actions, until some are declared for the vehicle itself."""
        pilots = self.pilot.ledger if self.pilot and self.kind == "vehicle" else None
        if self.ledger.actions is None and isinstance(pilots, D6Ledger):
            return pilots.actions
        return self.ledger.actions

    def cost(self, facts: Json, tweaks: Tweaks, boosts: int) -> dict[str, int]:
        """A Fate Point that is already in effect is not among what the prompt `spends`."""
        points = {"character": tweaks.points + boosts, "fate": int(tweaks.fate and "fate" in facts["spends"])}
        return {kind: count for kind, count in points.items() if count}

    def boost(self, faces: Sequence[int]) -> int:
        return d6.Pool(1).total((), wild=faces)

    def rest(self) -> D6Ledger:
        return D6Ledger(game="d6", hits=self.ledger.hits_after(2))

    def harm_taken(self) -> Counter[str]:
        return Counter(self.ledger.damage) + Counter(hit.roll for hit in self.ledger.hits)

    def at_speed(self, moves: float) -> D6Ledger:
        """In its usual mode, or in flight for a creature that can only fly."""
        rates = (
            (mode, figures_of(terms_of(self, mode)).rate)
            for mode in self.modes
            if mode in ("run", "drive", "fly")
        )
        pace = next(({mode: round(moves * rate, 9)} for mode, rate in rates if rate and moves), {})
        return self.ledger.but(pace=pace, given_pace=pace)

    def standstill(self) -> D6Ledger:
        return self.ledger.but(pace={}, given_pace={}, run_up=0, fast_rounds=0)

    def unrecorded(self) -> D6Ledger:
        return self.ledger.but(unrecorded=True)

    def band_inputs(self) -> object:
        """Once a token has declared anything, the metres covered can change its dice or call for a roll."""
        tally, declared = self.tally, self.actions() is not None or bool(self.ledger.stunts)
        return "jump" in tally.covered, tally.turn, tally.stunts, declared and tally.covered

    def bands(self, tweaks: Tweaks) -> RoundBands:
        # Bands are for a new drag, which replaces any drag that waits.
        referee = replace(self, ahead=()) if self.ahead else self
        if self.kind == "vehicle":
            return {"says": "level", "modes": {"all": _bands.mode_bands(referee, "drive", tweaks)}}
        modes = {str(mode): _bands.mode_bands(referee, mode, tweaks) for mode in self.modes}
        for mode in FALLING:
            modes[mode]["drop"] = LEAST_DROP, MOST_ASIDE
        modes["jump"]["adds"], modes["jump"]["once"] = ["across", "up"], True
        return {"says": "difficulty", "modes": modes}

    def fatigue(self) -> int:
        return 0

    def conditions(self) -> list[tuple[str, object, Tone | None]]:
        """Each condition's code, whether it holds, and its tone. No drag may change a condition."""
        ledger = self.ledger
        return [
            ("tripped" if self.kind == "creature" else "halted", ledger.down, "bad"),
            ("drowning", ledger.drowning, "bad"),
            ("damage", sum(ledger.damage.values()), "bad"),
            ("breath", ledger.breath is not None, "accent" if ledger.breath else "bad"),
            ("shaken", ledger.shaken, "warn"),
            ("fatigue", self.fatigue(), "warn"),
            ("run_up", self.run_up(), None),
            ("actions", ledger.actions, None),
        ]

    def offers(self) -> dict[str, object]:
        """Each override that the GM may be offered, and whether it applies. No drag may change an offer."""
        return {
            "trip": self.on_clock and not self.ledger.down and self.kind == "creature",
            "end_drowning": self.ledger.drowning,
            "end_fatigue": self.fatigue(),
            "end_breath": self.ledger.breath is not None,
        }

    def run_up(self) -> int:
        return figures_of(terms_of(self, "jump")).bonus if "jump" in self.modes else 0

    def view(self) -> TokenView:
        view = _view(
            type(self), self.settings, self.sheet, self.ledger, self.house, self.chase, self.on_clock
        )
        pace, covered = self.ledger.pace, self.tally.covered
        current = "swim" if view["drowning"] else self.tally.mode
        modes = [mode for mode in self.modes if covered.get(mode) or pace.get(mode) or mode == current]
        lines = [
            [mode, pace.get(mode, 0), covered.get(mode, 0), view["window"].get(mode)]
            for mode in modes or self.modes[:1]
        ]
        return {**view, "lines": lines}


@by_identity
def _view(
    rules: type[PoolReferee],
    settings: D6Settings,
    sheet: D6Sheet,
    ledger: D6Ledger,
    house: Adjustments,
    chase: bool,
    on_clock: bool,
) -> TokenView:
    """The part of a token's view that no drag changes."""
    referee = rules(settings, sheet, ledger, house, _NO_TALLY, chase, on_clock)
    return _VIEWS.recall(settings, (sheet, ledger, house, chase, on_clock), lambda: _fields(referee))


def _fields(referee: PoolReferee) -> TokenView:
    ledger = referee.ledger
    modes = {mode: figures_of(terms_of(referee, mode)) for mode in referee.modes}
    return {
        "lines": [],
        "conditions": [{"code": code, "tone": tone} for code, holds, tone in referee.conditions() if holds],
        "offers": [action for action, applies in referee.offers().items() if applies],
        "declared": {"actions": ledger.actions, "stunts": list(ledger.stunts)},
        "pace": {str(mode): metres for mode, metres in ledger.pace.items()},
        "rates": {mode: figures.rate for mode, figures in modes.items() if not figures.refused},
        "window": {mode: figures.window for mode, figures in modes.items() if figures.window},
        "run_up": referee.run_up(),
        "fatigue": referee.fatigue(),
        "drowning": ledger.drowning,
        "damage": sum(ledger.damage.values()),
        "breath": ledger.breath,
        "tripped": ledger.down,
        "vehicle_damage": damage_of(referee).level if referee.kind == "vehicle" else None,
    }
