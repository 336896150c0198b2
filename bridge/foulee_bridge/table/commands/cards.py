"""Which chat cards exist, and what each shows. A token that no player plays never gets one.

Foundry delivers every chat message to every browser, so a message is only a place in the chat. What its cards
show reaches their readers as the rest of the state does. Public dice alone go into a message. Foundry
announces only a new message, and Dice So Nice hides only a new one while its dice roll, so each public throw
gets a message of its own, and the card moves there.
"""

from collections.abc import Collection, Mapping
from hashlib import blake2s
from typing import Any, cast

from foulee_bridge.protocol.fields import Asker, Json
from foulee_bridge.table.commands import points, sure_rolls
from foulee_bridge.table.commands.requests import Repost
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.relay import Card
from foulee_bridge.table.state.world import UNASKED, Prompt, SettledRoll, Token, is_blind
from foulee_bridge.table.views.state import prompt_view
from foulee_rules import within

_CARDS_KEPT = 100
_RESULT = ("total", "outcome", "covered", "forced", "ruling")


def show_dice(piece: Piece, prompt: Prompt, dice: Mapping[str, Any], faces: Json, by: Asker | None) -> None:
    """Have dice shown that were just thrown for a prompt. Those of no known privacy are shown nowhere."""
    if prompt.privacy is None or prompt.thrown is None or not dice["terms"]:
        return
    relay = piece.draft.relay
    thrown = prompt.thrown.dump()
    fell = {role: list(each) for role, each in faces.items()}
    shown = {"seq": piece.draft.seq, "dice": dice, "faces": fell, "thrown": thrown, "user": by and by.user}
    if prompt.privacy == "public" and piece.players and not piece.token.profile.hidden:
        relay.public[prompt.id] = shown
    else:
        relay.news.append({"kind": "dice", "token": piece.key, "id": prompt.id, "shown": shown})


def keep_cards(draft: Draft, pieces: dict[str, Piece]) -> None:
    cards = draft.relay.cards
    results = {entry.data["prompt"]["id"]: entry.data for entry in draft.entries if entry.code == "roll"}
    live = {roll for piece in pieces.values() for roll in _deal(piece, results)}
    concerned = {*pieces, *draft.removed}
    kept = cards.all()
    for roll, card in kept.items():
        key = card.prompt["token"]
        if key not in concerned or roll in live:
            continue
        piece = pieces.get(key)
        if card.state == "open" and roll in results:
            # Its round ended as it was settled.
            result = {name: results[roll].get(name) for name in _RESULT}
            cards.put(roll, card.but(state="settled", result=result, offers=None))
        elif card.state == "open":
            _put(draft, roll, card.but(state="void", offers=None) if card.prompt["thrown"] else None)
        elif piece and _was_taken_back(piece, card):
            cards.put(roll, card.but(state="void"))
    for old in list(cards.all())[:-_CARDS_KEPT] if len(kept) > _CARDS_KEPT else ():
        # Its message stays in the chat, as it is.
        _recall(draft, cards.all()[old].message)
        cards.put(old, None)


def _was_taken_back(piece: Piece, card: Card) -> bool:
    token = piece.token
    if (card.prompt["round"] or 0) < (token.round or 0) or card.prompt["id"] in piece.draft.archived:
        return False
    is_here = not piece.changed_clock and card.prompt["clock"] == token.clock
    was = piece.draft.world.tokens.get(piece.key, token)
    rounds = range(token.round or 0, (was.round or 0) + 1) if is_here else ()
    stood = card.prompt["round"] != was.round or card.prompt["id"] in [roll.prompt.id for roll in was.rolls]
    return card.prompt["round"] in rounds and stood


def _deal(piece: Piece, just_settled: Collection[str]) -> list[str]:
    """A card for each of its rolls this round, and for its open prompt. Gives their ids.

    With no player, as once its pilot has got off, only the cards that its rolls already have are kept true.
    """
    token, players = piece.token, piece.players
    prompt = (
        token.prompt if players and token.prompt and not sure_rolls.is_likely(piece, token.prompt) else None
    )
    for roll in token.rolls:
        # One that was never a prompt gets its card now, unless it passed unasked or is an old one.
        is_news = players and roll.prompt.id in just_settled and roll.forced not in UNASKED
        if is_news or piece.draft.relay.cards.get(roll.prompt.id):
            _write(piece, roll.prompt, _result(token, roll))
    if prompt:
        _write(piece, prompt, None)
    return [each.id for each in (prompt, *(roll.prompt for roll in token.rolls)) if each]


def _result(token: Token, roll: SettledRoll) -> Json:
    """A wall, a lock or an undo may have left the token short of the metres that its roll gave."""
    result = {name: getattr(roll, name) for name in _RESULT}
    mode, tally = roll.prompt.facts.get("mode"), token.tally
    so_far = tally.covered.get(mode, 0) if mode else tally.metres
    is_whole = any(drag.id == roll.prompt.drag and drag.span >= drag.judged for drag in token.drags)
    is_short = roll.prompt.drag and not (is_whole or within(roll.covered, so_far))
    return {**result, "so_far": so_far} if is_short else result


def _write(piece: Piece, prompt: Prompt, result: Json | None) -> None:
    draft = piece.draft
    old = draft.relay.cards.get(prompt.id)
    shown = draft.relay.public.get(prompt.id)
    offers = None if result else points.offers(piece, prompt)
    place = old.message if old else _message_for(piece, prompt)
    card = Card.unchecked(
        message=foundry_id(draft.new_id()) if shown else place,
        readers=old.readers if old and result and (old.result or not piece.players) else piece.players,
        state="settled" if result else "open",
        prompt=dict(prompt_view(piece.key, piece.token, prompt)),
        result=result,
        offers=offers and dict(offers),
        declares=None if result else dict(piece.referee.catalogue["declares"]),
        declared=None if result else cast("Json | None", piece.referee.view().get("declared")),
        public=(shown,) if shown else old.public if old else (),
        blind=is_blind(piece.token, prompt),
    )
    _put(draft, prompt.id, card)


def _message_for(piece: Piece, prompt: Prompt) -> str:
    """Tokens that were dragged together, and have the same players, share theirs."""
    was = piece.draft.world.tokens.get(piece.key)
    replaced = (
        was and was.prompt and was.round == piece.token.round and piece.draft.relay.cards.get(was.prompt.id)
    )
    if (
        replaced
        and replaced.state == "open"
        and not (prompt.group or replaced.prompt["group"] or replaced.public)
    ):
        # A new drag rewrites the card of the one that it replaces.
        return replaced.message
    if prompt.group:
        return foundry_id(repr((prompt.group, piece.players)))
    return foundry_id(prompt.id)


def _put(draft: Draft, roll: str, card: Card | None) -> None:
    old = draft.relay.cards.get(roll)
    draft.relay.cards.put(roll, card)
    if old is None or card is None or (old.readers, old.public) != (card.readers, card.public):
        for message in dict.fromkeys(each.message for each in (card, old) if each):
            order_message(draft, message)


def order_message(draft: Draft, message: str) -> None:
    """Have the message agree with its cards. With none, it is deleted."""
    _recall(draft, message)
    draft.order_relay("card", message=message)


def _recall(draft: Draft, message: str) -> None:
    for key, order in draft.relay.orders.all().items():
        if order.get("message") == message:
            draft.relay.orders.put(key, None)


def repost(draft: Draft, request: Repost) -> None:
    """A message was deleted in Foundry. It comes back while one of its rolls is still to be made."""
    cards = {key: card for key, card in draft.relay.cards.all().items() if card.message == request.message}
    if any(card.state == "open" for card in cards.values()):
        message = foundry_id(draft.new_id())
        for key, card in cards.items():
            draft.relay.cards.put(key, card.but(message=message))
        order_message(draft, message)


def foundry_id(seed: str) -> str:
    return blake2s(seed.encode(), digest_size=8).hexdigest()
