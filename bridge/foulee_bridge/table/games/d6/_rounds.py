"""What changes a ledger besides a roll: the round turning, a declaration, and the GM."""

from collections.abc import Collection
from dataclasses import replace

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json, Mode, TokenRequest
from foulee_bridge.table.games.referee import Alert, Answer, Change
from foulee_rules import add, d6, within

from ._falls import fall, fall_alert
from ._records import D6Ledger, Declare, Fall, SetCondition, SetPace, SetRate, StartBreath
from ._terms import D6Token, courses_of


def next_round(referee: D6Token, rounds: int) -> Change[D6Ledger]:
    ledger, covered = referee.ledger, referee.tally.covered
    if ledger.unrecorded:
        covered = {**covered, **{mode: max(pace, covered.get(mode, 0)) for mode, pace in ledger.pace.items()}}
    # No other mode can have been fast, or owe any metres.
    courses = courses_of(referee, {*covered, *ledger.pace})
    outcomes = {mode: roll.outcome for mode, roll in ledger.rolls.items()}
    kept: Json = {}
    if rounds == 0:
        kept = {"pace": ledger.given_pace}
    elif rounds == 1 or ledger.unrecorded:
        pace = {
            mode: metres
            for mode, metres in covered.items()
            if mode == "drive" or d6.keeps_pace(mode, outcomes.get(mode, "free"))
        }
        fast = any(
            mode != "jump" and not within(covered.get(mode, 0), each.rate) for mode, each in courses.items()
        )
        kept = {
            "pace": {} if ledger.down else pace,
            "run_up": min(ledger.streak, 2) if outcomes.get("run") == "passed" else 0,
            "fast_rounds": ledger.fast_rounds + 1 if fast else 0,
        }
    breath = None if ledger.breath is None else max(0, ledger.breath - d6.ROUND_SECONDS * rounds)
    alerts = [Alert(code="out_of_breath")] if ledger.breath and not breath else []
    if not (ledger.down or ledger.drowning or ledger.out_of_control or referee.house.exempt):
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
        game="d6",
        **kept,
        failed_rounds=ledger.drowning,
        sunk_in=(swim.terrain if swim else ledger.sunk_in) if ledger.drowning else 0,
        damage=ledger.damage,
        breath=breath,
        hits=ledger.hits_after(rounds),
        shaken={roll: left - rounds for roll, left in ledger.shaken.items() if left > rounds},
    )
    return Change(following, alerts=tuple(alerts))


def forget(referee: D6Token, rolls: Collection[str]) -> D6Ledger:
    ledger = referee.ledger
    return ledger.without_blows(rolls).but(
        rolls={mode: roll for mode, roll in ledger.rolls.items() if roll.id not in rolls},
        damage={cause: each for cause, each in ledger.damage.items() if not cause or cause not in rolls},
        shaken={roll: left for roll, left in ledger.shaken.items() if roll not in rolls},
        hits=tuple(hit for hit in ledger.hits if hit.roll not in rolls or (hit.age and not hit.roll)),
        steadied=ledger.steadied and "" not in rolls,
    )


def act(referee: D6Token, request: TokenRequest) -> Change[D6Ledger] | None:
    ledger = referee.ledger
    match request:
        case SetPace():
            given = {_own(referee, request.mode): request.metres}
            return _with(ledger, pace=ledger.pace | given, given_pace=ledger.given_pace | given)
        case SetRate():
            rates = {**referee.house.rates, _own(referee, request.mode): request.metres}
            kept = {mode: rate for mode, rate in rates.items() if rate is not None}
            return Change(ledger, house=referee.house.but(rates=kept))
        case Declare():
            return _declare(referee, request)
        case StartBreath():
            return _with(
                ledger, breath=d6.breath(request.total, bonus=request.bonus, stamina=request.stamina)
            )
        case Fall():
            return fall(ledger, request.metres)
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


def _own(referee: D6Token, mode: Mode) -> Mode:
    """A mover with one mode has it, whatever a request says."""
    return referee.modes[0] if len(referee.modes) == 1 else mode


def _declare(referee: D6Token, request: Declare) -> Change[D6Ledger]:
    d6.check_stunts(request.stunts)
    declares = referee.catalogue["declares"]
    if request.stunts and not declares["stunts"]:
        raise Refusal("not_applicable", "This token has no stunts to declare.", why="no_stunts")
    given = {"actions": request.actions, "stunts": tuple(dict.fromkeys(request.stunts))}
    old = referee.ledger
    new = old.but(**{name: given[name] for name in request.model_fields_set & given.keys()})
    entries: list[tuple[str, Json]] = [
        *(("withdraw_stunt", {"stunt": name}) for name in old.stunts if name not in new.stunts),
        *(("declare_stunt", {"stunt": name}) for name in new.stunts if name not in old.stunts),
    ]
    if new.actions != old.actions:
        entries.append(
            ("withdraw_actions" if new.actions is None else "declare_actions", {"actions": new.actions})
        )
    return Change(new, entries=tuple(entries))


def answer(referee: D6Token, alert: Alert, given: Answer) -> Change[D6Ledger]:
    ledger = referee.ledger
    if given.choice == "trip":
        return _trip(referee)
    if given.choice == "carry":
        mode, owed = alert.data["mode"], alert.data["metres"]
        pace = {**ledger.pace, mode: add(ledger.pace.get(mode, 0), owed)}
        return Change(ledger.but(pace=pace), skid=owed)
    if given.choice == "fall":
        height = alert.data["height"] if given.metres is None else given.metres
        change = fall(ledger, height, prone="apply" in alert.choices)
        return replace(change, lower=0) if alert.code == "landed" else change
    if alert.dice is None:
        # Knocking it prone, which may be done unasked, leaves its fall to be decided.
        still_due = (fall_alert("falling", alert.data["height"]),) if alert.data.get("height") else ()
        return Change(ledger, effect="prone", alerts=still_due)
    if given.total is None:
        raise Refusal("bad_request", "Applying this damage takes the total of its die.", why="needs_total")
    damage = {**ledger.damage, given.roll: ledger.damage.get(given.roll, 0) + given.total}
    return Change(ledger.but(damage=damage), harm=Alert(code=alert.code, data={"damage": given.total}))


def _trip(referee: D6Token) -> Change[D6Ledger]:
    prone = "prone" if referee.kind == "creature" else None
    return Change(referee.ledger.stopped(referee.tally.covered, ""), effect=prone)


def _with(ledger: D6Ledger, **fields: object) -> Change[D6Ledger]:
    return Change(ledger.but(**fields))
