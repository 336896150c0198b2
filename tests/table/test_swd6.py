"""Star Wars D6 at the table."""

from tests.table.playing import expect, start

SPEEDER = {"kind": "vehicle", "move": 80, "maneuverability": "1D", "dice": {"drive": "3D"}}


def test_a_miss_ends_the_round_and_its_lost_die_is_only_proposed():
    table = start(ruleset="swd6", acceleration="off")
    table.move(("run", 20, 10))
    expect(table.roll(9), outcome="slowed", granted=10)
    expect(table.move(("swim", 1)), granted=0, cut=True)
    table.answer("winded", "apply")
    table.round(2)
    expect(table.move(40), prompt={"dice": {"code": "2D"}, "says": ["level", "no_other_action"]})
    expect(table.roll(9), outcome="stumbled", granted=40)
    table.round(3)
    expect(table.move(20), prompt={"dice": {"code": "3D"}})


def test_a_bad_miss_proposes_damage_by_level():
    table = start(ruleset="swd6", acceleration="off")
    table.move(("run", 20, 15))
    expect(table.roll(19), outcome="tripped", granted=5)
    assert (list(table.notices), table.notices["tumble_damage"]["dice"]["code"]) == (
        ["prone", "tumble_damage"],
        "8D",
    )
    table.round(2)
    assert table.token["pace"] == {}


def test_a_vehicle_changes_by_one_level_and_spins():
    table = start(SPEEDER, ruleset="swd6")
    expect(table.move(500), granted=40, cut=True)
    table.round(2)
    expect(table.move({"mode": "drive", "metres": 500, "turn": 180, "stunts": ["ram"]}), granted=80)
    table.round(3)
    expect(table.move(("drive", 500, 10)), prompt={"metres": 160, "difficulty": 15, "dice": {"code": "4D"}})
    expect(table.roll(4), outcome="lost_control", granted=40)
    assert list(table.notices) == ["spin", "crash_damage"]
    table.round(4)
    assert (table.prompt, table.token["pace"], "slowed_hard" in table.notices) == (None, {}, False)


def test_slowing_by_more_than_two_levels_is_noticed():
    for metres, noticed in ((5, True), (6, False)):
        table = start(ruleset="swd6", pace=40)
        table.move(metres)
        table.round(2)
        assert ("slowed_hard" in table.notices) == noticed


def test_a_vehicle_that_stops_dead_is_told_of_levels_and_not_of_a_centimetre():
    table = start(SPEEDER, ruleset="swd6")
    for number, metres in ((2, 40), (3, 80)):
        table.move(metres)
        table.round(number)
    table.round(4)
    expect(table.notices["slowed_hard"], data={"metres": 0.01, "cause": "level"})


def test_jumps_are_as_in_opend6_and_swimming_does_not_drown():
    table = start(ruleset="swd6", acceleration="off")
    expect(table.move(("jump", 5, 5)), prompt={"difficulty": 20})
    expect(table.roll(19), outcome="failed", granted=0)
    expect(table.move(("swim", 6)), prompt={"difficulty": 5, "level": "high"})
    expect(table.roll(4), outcome="stumbled", granted=6)


def test_every_twelve_rounds_all_out_call_for_stamina():
    table, owed = start(ruleset="swd6", acceleration="off"), {}
    for number in range(1, 26):
        table.move(21)
        table.roll(10)
        table.round(number + 1)
        if notice := table.notices.get("stamina"):
            owed[number] = notice["data"]["step"], notice["data"]["difficulty"]
            table.answer("stamina", "dismiss")
    assert owed == {12: ("very_easy", 5), 24: ("easy", 10)}
