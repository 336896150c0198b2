"""Reports and undos that reach the core out of turn, as they do when play is hasty."""

from tests.table.foundry import eastwards, place
from tests.table.playing import as_legs, start


def test_a_drag_whose_first_leg_is_told_late_is_booked_whole():
    table = start()
    table.foundry.stand("a", place(3))
    line = eastwards(place(0), as_legs([3, 4]))
    first = {"id": "one", "root": "one", "user": "u", "origin": place(0), "to": place(3), "cause": "outage"}
    first |= {"line": line, "legs": as_legs([3, 4]), "passed": as_legs([3])}
    table.send("seen", token="a", at=place(3), clock="c", round=1, time=0, leg=first)
    table.foundry.move("a", place(7), root="one", passed=as_legs([4]))
    assert (table.ends_at(), table.token["covered"]) == (7, {"run": 7})


def test_an_undo_brings_no_notice_back_after_its_round():
    table = start()
    table.move(20)
    table.round(2)
    table.answer("withdrawn", "dismiss")
    assert table.mirror["revertible"]
    table.round(3)
    assert not table.mirror["revertible"]
    assert table.refusal(table.revert) == "stale"


def test_a_leg_whose_tag_lies_beyond_its_path_is_refused():
    table = start()
    table.move(5)
    tag = table.token["goal"]["tag"] | {"along": 2}
    assert table.refusal(table.foundry.move, "a", place(5), tag=tag) == "bad_request"
