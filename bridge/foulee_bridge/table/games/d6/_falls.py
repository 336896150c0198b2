"""Falls and damage, which are only ever proposed."""

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.games.referee import Alert, Change, Leg
from foulee_bridge.table.games.views import dice_view
from foulee_rules import d6

from ._records import D6Ledger

PROPOSAL = ("apply", "dismiss")

_TRIPS = {"climb": "lost_grip", "fly": "lost_control", "jump": "fall"}


def trip_alert(leg: Leg, gained: float) -> Alert:
    """For a creature that goes down `gained` metres along this leg."""
    if leg.mode not in _TRIPS:
        return Alert(code="prone", choices=PROPOSAL)
    height = round(leg.height + (leg.rise * gained / leg.metres if gained else 0), 2)
    if height <= 0:
        return Alert(code=_TRIPS[leg.mode], choices=PROPOSAL)
    return fall_alert(_TRIPS[leg.mode], height, prone=True)


def fall_alert(code: str, height: float, *, prone: bool = False) -> Alert:
    """Its `apply` only knocks the token prone."""
    dice = d6.fall_dice(height)
    data: Json = {"height": height, "dice": f"{dice}D", "cause": "high" if dice else "low"}
    return Alert(code=code, data=data, choices=("fall", *PROPOSAL) if prone else ("fall", "dismiss"))


def damage_alert(code: str, dice: int, **data: object) -> Alert:
    return Alert(code=code, data=data, choices=PROPOSAL, dice=dict(dice_view(f"{dice}D", 6, plain=dice)))


def fall(ledger: D6Ledger, height: float, *, prone: bool = False) -> Change[D6Ledger]:
    """A fall that hurts also leaves the token prone."""
    dice = d6.fall_dice(height)
    alerts = (damage_alert("fall_damage", dice, height=height),) if dice else ()
    return Change(ledger, effect="prone" if prone or dice else None, lower=height, alerts=alerts)
