"""The chart's arithmetic."""

from tests.table.playing import Table, expect


def chase(*names, owned=()):
    table = Table()
    for name in names:
        table.send("token", token=name, name=name, sheet={"move": 10}, owners=["u"] * (name in owned))
    table.round(1, tokens=names)
    return table


def test_lines_are_ranked_and_fill_a_round_grid():
    table = chase("Ana", "Thief")
    for number, metres in enumerate([{"Ana": 10, "Thief": 20}, {"Ana": 26, "Thief": 20}], 1):
        table.round(number)
        for name, each in metres.items():
            table.book(each, token=name)
    plot = table.send("plot", clock="c")
    assert plot["grid"] == [(0, 100), (10, 75), (20, 50), (30, 25), (40, 0)]
    assert plot["labels"] == [(1, 50), (2, 100)]
    thief, ana = plot["lines"]
    expect(thief, name="Thief", position=40, gained=0, points=[(0, 100), (50, 50), (100, 0)])
    expect(ana, name="Ana", position=36, gained=6, points=[(0, 100), (50, 75), (100, 10)])


def test_ten_tokens_have_a_colour_and_the_players_come_first():
    table = chase(*"abcdefghijkl", owned="l")
    inks = {line["token"]: line["ink"] for line in table.send("plot", clock="c")["lines"]}
    assert [inks[name] for name in "laijk"] == [0, 1, 9, None, None]


def test_a_long_chase_has_few_labels_and_always_its_last_round():
    table = chase("Ana")
    for number in range(2, 21):
        table.round(number)
    assert [label for label, _ in table.send("plot", clock="c")["labels"]] == [2, 5, 8, 11, 14, 17, 20]


def test_a_head_start_is_on_the_chart_and_is_no_gain():
    table = chase("Ana", "Thief")
    table.send("override", action="set_position", token="Thief", metres=30)
    table.book(10, token="Thief")
    table.book(18, token="Ana")
    thief, ana = table.send("plot", clock="c")["lines"]
    expect(thief, name="Thief", position=40, gained=0, points=[(0, 25), (100, 0)])
    expect(ana, name="Ana", position=18, gained=8, points=[(0, 100), (100, 55)])


def test_a_token_that_starts_behind_the_line_stays_on_the_chart():
    table = chase("Ana")
    table.send("override", action="set_position", token="Ana", metres=-15)
    plot = table.send("plot", clock="c")
    assert [metres for metres, _ in plot["grid"]] == [-15, -10, -5, 0, 5]
    assert plot["lines"][0]["points"] == [(0, 100), (100, 100)]


def test_a_rider_is_where_its_carrier_is():
    table = chase("Horse", "Rider")
    table.send("ride", token="Rider", on="Horse")
    table.book(8, token="Horse")
    table.round(2)
    table.book(8, token="Horse")
    horse, rider = table.send("plot", clock="c")["lines"]
    assert (rider["position"], rider["points"]) == (16, horse["points"])
