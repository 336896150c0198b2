"""From a command to the event that it comes to, and the reply."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

from foulee_rules import RulesError

from . import _clocks, _drags, _orders, _overrides, _reverts, _rolls, _setup
from . import _commands as commands
from ._draft import Draft, Limits
from ._events import Event
from ._fields import Json, Refusal, TokenOverride, TokenRequest
from ._state import World

# A command goes to the handler of its class, or else of its nearest base.
_HANDLERS: dict[type, Callable[[Draft, Any], Json]] = {
    commands.Configure: _setup.configure,
    commands.PutToken: _setup.put_token,
    commands.Forget: _setup.forget,
    commands.SetRound: _clocks.set_round,
    commands.End: _clocks.end,
    commands.Move: _drags.move,
    commands.Book: _drags.book,
    commands.Undo: _drags.undo,
    commands.Arrive: _orders.arrive,
    commands.Prepare: _rolls.prepare,
    commands.Cancel: _rolls.cancel,
    commands.RollTotal: _rolls.roll,
    commands.ThrowDice: _rolls.throw,
    commands.Boost: _rolls.boost,
    commands.Settle: _rolls.accept,
    commands.AnswerNotice: _overrides.answer_notice,
    commands.Revert: _reverts.revert,
    commands.PromptOverride: _overrides.overrule_prompt,
    TokenOverride: _overrides.overrule_token,
    TokenRequest: _overrides.game_request,
}
_SHEET_CODES = ("no_sheet", "cannot_move", "cannot_fly")
DEFAULT_LIMITS = Limits()


class Decision(NamedTuple):
    event: Event
    result: Json


def decide(world: World, command: commands.Command, at: float, limits: Limits = DEFAULT_LIMITS) -> Decision:
    """Judge a command made at Unix time `at`, or raise a `Refusal`. The world is left as it was."""
    handler = next(_HANDLERS[base] for base in type(command).__mro__ if base in _HANDLERS)
    with closing(Draft(world, command, at, limits)) as draft:
        try:
            result = handler(draft, command)
        except RulesError as error:
            raise Refusal(error.code if error.code in _SHEET_CODES else "bad_request", str(error)) from error
        return Decision(draft.event(), result)
