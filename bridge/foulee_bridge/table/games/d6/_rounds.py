"""What changes a ledger besides a roll: the round turning, and the GM."""

from collections.abc import Collection

from foulee_bridge.protocol.fields import Json, Refusal, TokenRequest
from foulee_bridge.table.games.referee import Alert, Change
from foulee_rules import add, d6, within

from ._records import D6Ledger, SetCondition, SetPace, SetRate, StartBreath
from ._terms import D6Token, courses_of


def next_round(referee: D6Token, rounds: int) -> Change[D6Ledger]:
    ledger, covered, courses = referee.ledger, referee.tally.covered, courses_of(referee)
    outcomes = {mode: roll.outcome for mode, roll in ledger.rolls.items()}
    carried: Json = {}
    if rounds == 0:
        carried = {"pace": ledger.given_pace}
    elif rounds == 1:
        pace = {
            mode: metres
            for mode, metres in covered.items()
            if d6.keeps_pace(mode, outcomes.get(mode, "free"))
        }
        fast = any(
            mode != "jump" and not within(covered.get(mode, 0), each.rate) for mode, each in courses.items()
        )
        carried = {
            "pace": {} if ledger.down else pace,
            "run_up": min(ledger.streak, 2) if outcomes.get("run") == "passed" else 0,
            "fast_rounds": ledger.fast_rounds + 1 if fast else 0,
        }
    breath = None if ledger.breath is None else max(0, ledger.breath - d6.ROUND_SECONDS * rounds)
    alerts = [Alert(code="out_of_breath")] if ledger.breath and not breath else []
    if not (ledger.down or ledger.drowning or referee.house.exempt):
        alerts += [
            Alert(
                code="slowed_hard",
                data={"mode": mode, "metres": float(owed)},
                choices=("carry", "trip", "dismiss"),
                expires=True,
            )
            for mode, course in courses.items()
            if (owed := course.owed(covered.get(mode, 0)))
        ]
    swim = ledger.rolls.get("swim")
    following = D6Ledger(
        **carried,
        failed_rounds=ledger.drowning,
        sunk_in=(swim.terrain if swim else ledger.sunk_in) if ledger.drowning else 0,
        damage=ledger.damage,
        breath=breath,
    )
    return Change(following, alerts=tuple(alerts))


def forget(referee: D6Token, rolls: Collection[str]) -> D6Ledger:
    ledger = referee.ledger
    return ledger.but(
        rolls={mode: roll for mode, roll in ledger.rolls.items() if roll.id not in rolls},
        damage={roll: damage for roll, damage in ledger.damage.items() if roll not in rolls},
        tripped=None if "" in rolls else ledger.tripped,
    )


def act(referee: D6Token, request: TokenRequest) -> Change[D6Ledger] | None:
    ledger = referee.ledger
    match request:
        case SetPace(mode=mode, metres=metres):
            return _with(
                ledger, pace={**ledger.pace, mode: metres}, given_pace={**ledger.given_pace, mode: metres}
            )
        case SetRate(mode=mode, metres=metres):
            rates = {
                each: rate for each, rate in {**referee.house.rates, mode: metres}.items() if rate is not None
            }
            return Change(ledger, house=referee.house.but(rates=rates))
        case StartBreath():
            return _with(
                ledger, breath=d6.breath(request.total, bonus=request.bonus, stamina=request.stamina)
            )
        case SetCondition(action="trip"):
            return _trip(referee)
        case SetCondition(action="end_drowning"):
            rolls = {mode: roll for mode, roll in ledger.rolls.items() if roll.outcome != "drowning"}
            return _with(ledger, failed_rounds=0, sunk_in=0, rolls=rolls)
        case SetCondition(action="end_fatigue"):
            return _with(ledger, fast_rounds=0)
        case SetCondition(action="end_breath"):
            return _with(ledger, breath=None)
    return None


def answer(referee: D6Token, alert: Alert, roll: str, choice: str, total: int | None) -> Change[D6Ledger]:
    ledger = referee.ledger
    if choice == "trip":
        return _trip(referee)
    if choice == "carry":
        mode, owed = alert.data["mode"], alert.data["metres"]
        pace = {**ledger.pace, mode: add(ledger.pace.get(mode, 0), owed)}
        return Change(ledger.but(pace=pace), carry=owed)
    if alert.dice is None:
        return Change(ledger, effect="prone")
    if total is None:
        raise Refusal("bad_request", "Applying this damage takes the total of its die.")
    return _with(ledger, damage={**ledger.damage, roll: total})


def _trip(referee: D6Token) -> Change[D6Ledger]:
    return Change(referee.ledger.but(tripped=referee.tally.covered), effect="prone")


def _with(ledger: D6Ledger, **fields: object) -> Change[D6Ledger]:
    return Change(ledger.but(**fields))
