"""Quantities as people type them, and how distances are compared and added."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foulee_rules import RulesError, add, parse_distance, parse_number, parse_time, within
from tests.rules.support import refusal, seeded

NUMBERS = {
    "12.5": ["12.5", "12,5", " 12,50 ", "+12.5", "12 1/2", "25/2", "1.25e1", "1.25E+01", "１２.５"],
    "0.125": ["0,125", ".125", ",125"],
    "20.004": ["20.004"],
    "-3": ["-3", "−3", "- 3", "-3."],
    "1500": [
        "1500",
        "1 500",
        "1\xa0500",
        "1\u202f500",
        "1'500",
        "1,500.00",
        "1.500,0",
        "1 500,000",
        "1500,000",
    ],
    "1000000": ["1,000,000", "1.000.000", "1 000 000"],
}
DISTANCES = {
    "12.5": [
        "12,5",
        "12.5 m",
        "12,5M",
        "12,5 mètres",
        "12.5 meters",
        "12,5 me\u0300tres",
        "12m50",
        "1250 cm",
        "12 m 50 cm",
    ],
    "3500": ["3.5 km", "3,5km", "3km500", "3 km et 500 m", "3 km, 500 m", "3 500 m"],
    "9.144": ["30 ft", "30 ft.", "30'", "30 pieds", "10 yd"],
    "1.6764": ["5'6\"", "5’6”", "5'6", "5 ft 6 in"],
    "1609.344": ["1 mi", "1 mile"],
}
TIMES = {
    "90": ["90", "90 s", "1min30", "1m30s", "1,5 min", "1'30", "0:01:30", "900 segments"],
    "2700": ["45 min", "45mn", "45 Minutes", "3/4 h"],
    "9000": ["2h30", "2 h 30", "2H30min", "2,5 h", "2 heures et 30 minutes", "2:30:00"],
    "7500": ["2h05", "2h5"],
    "1.125": ["0:00:01,125"],
    "266400": ["3 days 2 h", "3j2h"],
    "604800": ["1 semaine"],
}


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (parse, text, value)
        for parse, cases in ((parse_number, NUMBERS), (parse_distance, DISTANCES), (parse_time, TIMES))
        for value, texts in cases.items()
        for text in texts
    ],
)
def test_a_quantity_is_read_exactly_however_it_is_typed(parse, text, value):
    assert parse(text) == Fraction(value)


@pytest.mark.parametrize(
    ("parse", "text", "advice"),
    [
        (parse_number, "1,000", "write 1000 or 1."),
        (parse_distance, "12,500 km", "write 12500 or 12.5."),
        (parse_distance, "100,000", "write 100000 or 100."),
        (parse_time, "2:30", "write 2h30 or 2min30."),
    ],
)
def test_an_ambiguous_quantity_is_refused_with_both_readings(parse, text, advice):
    error = refusal(parse, text)
    assert error.code == "ambiguous"
    assert str(error).endswith(advice)


@pytest.mark.parametrize(
    ("parse", "code", "texts"),
    [
        (
            parse_number,
            "bad_number",
            ["", "ten", "10 m", "1,2,3", "10 20", "1/0", "10²", "1½", "--3", "1e-999"],
        ),
        (parse_distance, "bad_distance", ["km", "1km5", "1m5", "5 m 3 km", "3 m 3 m", "10-20", "x 2"]),
        (parse_distance, "unknown_unit", ["3 parsecs", "2h30", "6 squares"]),
        (parse_time, "bad_time", ["2h75", "2h.5", "1:75:00", "1:2:3:4"]),
        (parse_time, "unknown_unit", ["3 km", "2 rounds"]),
        (parse_distance, "negative", ["-3", "−0,5 km"]),
        (parse_distance, "not_finite", ["nan", "inf", "-Infinity", "∞"]),
        (parse_distance, "too_large", ["1000000001", "1000001 km", "1e10", "1e" + "9" * 90]),
        (parse_number, "too_small", ["-1e10"]),
        (parse_time, "too_long", ["9" * 101, "1 " * 10**6]),
    ],
)
def test_a_bad_quantity_is_refused_with_its_cause(parse, code, texts):
    assert [refusal(parse, text).code for text in texts] == [code] * len(texts)


@seeded
@given(
    st.lists(st.sampled_from([*"0159.,/ '\":e-+hm²٣\n", "000", "km", "ft", "min"])).map("".join) | st.text()
)
def test_any_text_gives_a_bounded_value_or_one_short_line(text):
    for parse in (parse_number, parse_distance, parse_time):
        try:
            assert abs(parse(text)) <= 10**9
        except RulesError as error:
            assert str(error).isprintable()


@seeded
@given(st.floats(0, 10**9))
def test_whatever_a_script_prints_is_read_back(metres):
    assert float(parse_distance(repr(metres))) == metres


def test_distances_are_compared_to_the_centimetre_halves_going_up():
    assert [within(metres, 20) for metres in (20.004, 20.005, 20.01)] == [True, False, False]
    assert within(1.01, 1.005)  # The nearest float to 1.005 is below it.


def test_distances_add_up_as_they_were_written():
    total = 0
    for _ in range(100):
        total = add(total, 0.1)
    assert total == 10


def test_a_distance_that_is_not_finite_cannot_be_compared():
    assert refusal(within, float("nan"), 1).code == refusal(add, float("inf"), 1).code == "not_finite"
