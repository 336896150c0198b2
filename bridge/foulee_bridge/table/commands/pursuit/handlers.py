"""Where a pursuit enters `decide`: its own requests, and what it does before and after any other."""

from collections.abc import Callable, Mapping
from typing import Any

from foulee_bridge.table.commands.pursuit import (
    closing,
    endings,
    lines,
    maps,
    outset,
    requests,
    rounds,
    runners,
    runs,
    scenes,
    setup,
    starts,
    strides,
    targets,
)
from foulee_bridge.table.commands.requests import (
    AnswerNotice,
    Blocked,
    Command,
    DragRequest,
    Revert,
    Rewind,
    Seen,
    SetRound,
    Succeed,
)
from foulee_bridge.table.state.draft import Draft

_Handler = Callable[[Draft, Any], Mapping[str, Any] | None]

_UNDOABLE: dict[type, _Handler] = {
    requests.SetPosition: starts.set_position,
    requests.SetQuarry: starts.set_quarry,
    requests.SetRunning: targets.set_running,
    requests.SetMapless: maps.set_mapless,
    requests.SetGround: outset.set_ground,
    requests.SetTarget: targets.set_target,
    requests.SetOut: targets.set_out,
    requests.SetLost: endings.set_lost,
    requests.SetStart: outset.set_start,
    requests.SetCourse: outset.set_course,
    requests.SetDoors: targets.set_doors,
    requests.SetTrail: targets.set_trail,
}
HANDLERS: dict[type, _Handler] = {
    SetRound: rounds.set_round,
    requests.Pursue: rounds.pursue,
    requests.Stride: strides.stride,
    requests.UndoRun: runners.undo_run,
    requests.EndChase: closing.end_chase,
    AnswerNotice: endings.answer,
    **_UNDOABLE,
}


def before(draft: Draft, command: Command) -> None:
    if isinstance(command, DragRequest) or (isinstance(command, Seen) and command.leg and command.leg.line):
        rounds.catch_up(draft, command)


def after(draft: Draft, command: Command) -> None:
    for key, clock in draft.clocks.items():
        if clock.chase or clock.pursuit:
            _follow(draft, key, command)
            endings.review(draft, key)
            lines.note_turns(draft, key)
    closing.close_chases(draft, command)
    if type(command) in _UNDOABLE:
        setup.remember_ruling(draft)


def _follow(draft: Draft, key: str, command: Command) -> None:
    was = draft.world.clocks.get(key)
    if isinstance(command, Revert) and not (was and was.pursuit):
        # Its end was undone, so its tokens are no latecomers.
        return
    starts.set_down(draft, key)
    if isinstance(command, Succeed) and draft.clock(key).pursuit:
        scenes.hand_over(draft, key, command.was, command.token)
        return
    starts.line_up(draft, key)
    lines.note_sides(draft, key)
    rounds.note_openings(draft, key)
    pursuit = draft.clock(key).pursuit
    if pursuit and isinstance(command, Rewind):
        runners.recall(draft, key, command.token)
    # What the map reports, and what is restored, is where the tokens really stand.
    elif pursuit and pursuit.set_off and not isinstance(command, Seen | Blocked | Revert):
        runs.make_room(draft, pursuit.set_off)
