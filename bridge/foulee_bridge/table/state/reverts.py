"""Which rulings can be undone now, and to what. An undo restores everything, or is not offered."""

from collections.abc import Collection, Mapping

from foulee_bridge.table.games.registry import Settings
from foulee_bridge.table.state.pursuit import Pursuit
from foulee_bridge.table.state.world import (
    AnyRevert,
    ChaseRevert,
    Clock,
    EndRevert,
    Notice,
    Prompt,
    SettingsRevert,
    Token,
    TokenRevert,
    World,
    can_keep_prompt,
    token_reverts,
)

# These fields depend on each other, so they are compared and restored together.
_PLAY = (
    "clock",
    "round",
    "ledger",
    "tally",
    "drags",
    "prompt",
    "rolls",
    "effects",
    "gone",
    "answered",
    "ride",
)
_HISTORY = ("house", "notices", "past", "carried", "absences")
# Runners that have been set off have built on a ruling, even before they move.
_RUN = ("set_off", "turning")


def difference(seq: int, key: str, before: Token, after: Token, *, whole: bool = False) -> TokenRevert | None:
    """How to undo a ruling on a token."""
    old, new = vars(before), vars(after)
    names = [name for name in ("house", "notices") if old[name] != new[name]]
    if whole or any(old[name] != new[name] for name in _PLAY):
        names = [*_PLAY, *(_HISTORY if whole else names)]
    elif any(each.alert.expires and each not in after.notices for each in before.notices):
        # A notice that lasts one round must not come back in a later one.
        names.append("round")
    is_moved = (
        before.goal and after.goal and (before.goal.spot, before.left_at) != (after.goal.spot, after.left_at)
    )
    spot = before.goal.spot if before.goal and is_moved else None
    elsewhere = before.goal.elsewhere if before.goal and after.goal and not after.goal.elsewhere else ()
    if not (names or spot):
        return None
    was, now = ({name: fields[name] for name in names or ["round"]} for fields in (old, new))
    stood = before.left_at if spot else None
    return TokenRevert(seq=seq, token=key, before=was, after=now, spot=spot, stood=stood, elsewhere=elsewhere)


def chase_difference(
    seq: int, key: str, before: Clock, after: Clock, tokens: Mapping[str, Token]
) -> ChaseRevert | None:
    """How to undo a ruling on a pursuit."""
    old, new = (vars(clock.pursuit or Pursuit()) for clock in (before, after))
    names = [name for name in new if old[name] != new[name]]
    if not names:
        return None
    was, now = ({name: fields[name] for name in (*names, *_RUN)} for fields in (old, new))
    return ChaseRevert(
        seq=seq, clock=key, round=after.round, before=was, after=now, drags=_last_drags(key, tokens)
    )


def _last_drags(clock: str, tokens: Mapping[str, Token]) -> dict[str, str]:
    return {
        key: each.drags[-1].id if each.drags else "" for key, each in tokens.items() if each.clock == clock
    }


def revertible(world: World) -> list[int]:
    """The `seq` of each."""
    return [seq for seq in dict.fromkeys(each.seq for each in world.reverts) if steps_back(world, seq)]


def changes_revertible(before: World, after: World, keys: Collection[str]) -> bool:
    """Whether a change to these tokens, and to clocks, changes what can be undone."""
    rulings = set()
    for each in after.reverts:
        if isinstance(each, SettingsRevert):
            # It may cover every token, so it is looked into only if one of these was or is as it left it.
            own = [change for change in each.tokens if change.token in keys]
            if any(_is_as_left(world.tokens[c.token], c) for c in own for world in (before, after)):
                rulings.add(each.seq)
        elif isinstance(each, EndRevert):
            is_concerned = any(change.token in keys for change in each.tokens)
            if is_concerned or before.clocks.get(each.clock) != after.clocks.get(each.clock):
                rulings.add(each.seq)
        elif isinstance(each, ChaseRevert):
            if _is_chase_as_left(before, each) != _is_chase_as_left(after, each):
                return True
        elif each.token in keys:
            rulings.add(each.seq)
    return any(bool(steps_back(before, seq)) != bool(steps_back(after, seq)) for seq in rulings)


def steps_back(world: World, seq: int) -> list[AnyRevert]:
    """All that undoing this ruling undoes, newest first; empty where it cannot be undone."""
    steps = _with_consequences(world, seq)
    settings, tokens = world.settings, dict[str, Token]()
    for step in steps:
        if isinstance(step, SettingsRevert):
            if any(getattr(settings, name) != value for name, value in step.after.items()):
                return []
            settings = settings.but(**step.before)
        elif (isinstance(step, ChaseRevert) and not _is_chase_as_left(world, step)) or (
            isinstance(step, EndRevert) and world.clocks.get(step.clock) != step.left
        ):
            return []
    for change in token_reverts(steps):
        token = tokens.get(change.token) or world.tokens.get(change.token)
        if token is None or not _is_as_left(token, change):
            return []
        tokens[change.token] = token.but(**change.before)
    return steps if all(_is_playable(settings, token) for token in tokens.values()) else []


def _with_consequences(world: World, seq: int) -> list[AnyRevert]:
    """The answers to the notices that a ruling raised are undone with it."""
    steps: list[AnyRevert] = []
    raised: set[str | None] = set()
    for each in world.reverts:
        if each.seq == seq or (raised and isinstance(each, TokenRevert) and each.answers in raised):
            steps.append(each)
            if isinstance(each, TokenRevert) and "notices" in each.after:
                before = {notice.id for notice in each.before["notices"]}
                raised |= {notice.id for notice in each.after["notices"]} - before
    return steps[::-1]


def _is_as_left(token: Token, change: TokenRevert) -> bool:
    now = vars(token)
    return all(now[name] is value or _bare(now[name]) == _bare(value) for name, value in change.after.items())


def _is_chase_as_left(world: World, change: ChaseRevert) -> bool:
    clock = world.clocks.get(change.clock)
    if clock is None or clock.round != change.round:
        return False
    now = vars(clock.pursuit or Pursuit())
    is_set_alike = all(now[name] == value for name, value in change.after.items())
    return is_set_alike and _last_drags(change.clock, world.tokens) == change.drags


def _is_playable(settings: Settings, token: Token) -> bool:
    return token.house.exempt or can_keep_prompt(settings, token)


def _bare(value: object) -> object:
    """A prompt changed and changed back is the same prompt; so is a notice reopened."""
    if isinstance(value, tuple) and value and isinstance(value[0], Notice):
        return [notice.but(reopened=False) for notice in value]
    return value.but(rev=0) if isinstance(value, Prompt) else value
