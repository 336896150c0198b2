"""Telling players of a crash, a fall or damage, and the dice that it was thrown on."""

from collections.abc import Iterator, Sequence

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands.cards import foundry_id
from foulee_bridge.table.commands.requests import AnswerNotice
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Piece

#: The code of the notice that gives a rider's share of its carrier's damage.
SHARE = "passenger_damage"


def _dice_by_total(alert: Alert) -> dict[str, Json]:
    """The dice of a notice, by the field of an answer that holds their total."""
    dice = {"total": alert.dice, "resistance": alert.data.get("resistance")}
    return {name: each for name, each in dice.items() if each}


def _faces(dice: Json, request: AnswerNotice) -> list[int]:
    return [face for term in dice["terms"] for face in (request.faces or {}).get(term["role"], ())]


def added_up(request: AnswerNotice, alert: Alert) -> AnswerNotice:
    """That answer, with the totals that its `faces` come to."""
    if request.faces is None:
        return request
    thrown = _dice_by_total(alert)
    for dice in thrown.values():
        for term in dice["terms"]:
            faces = request.faces.get(term["role"], ())
            if len(faces) != term["count"] or max(faces) > term["sides"]:
                raise Refusal("bad_request", f"faces: these are not a throw of {dice['code']}.")
    totals = {name: max(0, dice["add"] + sum(_faces(dice, request))) for name, dice in thrown.items()}
    return request.but(**totals)


def throws_of(request: AnswerNotice, alert: Alert) -> list[Json]:
    """The damage, and then any throw against it. A total that the GM typed has no faces."""
    return [
        {"code": dice["code"], "faces": _faces(dice, request), "total": total}
        for name, dice in _dice_by_total(alert).items()
        if (total := getattr(request, name)) is not None
    ]


def tell(piece: Piece, harm: Alert, share: int = 0, throws: Sequence[Json] = (), roll: str = "") -> None:
    """Tell a token's players, and those of its riders, each of whom takes that `share` of the damage.

    Every browser gets a chat message, so what concerns a hidden token is sent as news instead.
    """
    draft, riders = piece.draft, list(aboard(piece))
    draft.harms[piece.key] = harm.code
    if "level" in harm.data:
        piece.log(harm.code, **harm.data)
    for rider in riders if share else ():
        rider.notify(Alert(code=SHARE, data={"damage": share}), roll)
        rider.log(SHARE, damage=share)
    told = _news(piece, harm, throws)
    profiles = [each.token.profile for each in (piece, *riders) if each is piece or each.token.profile.owners]
    if any(each.hidden or not each.relayed for each in profiles):
        draft.relay.news.extend(told)
    elif told:
        readers = sorted({user for each in profiles for user in each.owners})
        draft.order_relay("harm", message=foundry_id(draft.new_id()), readers=readers, harms=told)


def remind(piece: Piece, code: str) -> None:
    """Tell those same players, in passing, why a move of theirs may not stand."""
    piece.draft.relay.news.extend(_news(piece, Alert(code=code), ()))


def _news(piece: Piece, harm: Alert, throws: Sequence[Json]) -> list[Json]:
    """A rider is told neither what it rides, nor the dice that its carrier resists with."""
    return [
        {
            "kind": "harm",
            "token": each.key,
            "name": each.token.profile.name,
            "aboard": each is not piece,
            "code": harm.code,
            "data": harm.data,
            "throws": list(throws if each is piece else throws[:1]),
        }
        for each in (piece, *aboard(piece))
        if each.token.profile.owners
    ]


def aboard(piece: Piece) -> Iterator[Piece]:
    for rider in map(piece.draft.piece, piece.token.riders):
        yield rider
        yield from aboard(rider)
