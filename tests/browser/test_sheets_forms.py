"""The mapping window, the form of one token, and the question about missing values."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.windows import (
    complaint,
    fill,
    open_menu,
    open_token_form,
    save,
    sheet_of,
    submit,
    wait_for_bands,
    wait_for_sheet,
)

MIRA = {"name": "Mira", "at": (2, 2), "owner": "player"}
HOMEBREW = {"id": "custom-system-builder"}
PROPS = {"props": {"speed": "7,5", "wings": {"value": 15}, "agility": "2d+2", "sprint": "4D", "luck": "3"}}
MARKUP = "<img src=x onerror=alert(1)>"


def open_mapping(table):
    return open_menu(table.gm, "mapping", "#foulee-mapping")


@pytest.mark.parametrize("version", [13, 14])
def test_the_mapping_previews_as_it_is_typed_and_reaches_the_bridge_once_saved(open_table, version):
    table = open_table(version=version, clients=["gm"], system=HOMEBREW, tokens=[MIRA | {"sheet": PROPS}])
    window = open_mapping(table)
    expect(window.locator('datalist option[value="system.props.speed"]')).to_have_count(1)
    fill(window, move="system.props.sped")
    expect(window.locator("[name=reads_move]")).to_have_text("not found there")
    fill(window, move="system.props.speed", fly="system.props.wings", character="system.props.luck")
    fill(window, skill_run="system.props.sprint", attribute_climb="system.props.agility")
    expect(window.locator("[name=reads_move]")).to_have_text("7.5 m")
    expect(window.locator("[name=reads_dice_climb]")).to_have_text("2D+2")
    expect(window.locator("[name=reads_character]")).to_have_text("3")
    assert sheet_of(table, "Mira") == {}
    save(window)
    wait_for_sheet(table, "Mira", move=7.5, fly=15, dice={"run": "4D", "climb": "2D+2"}, trained=None)


def test_mapped_skills_are_found_among_items_of_any_type(open_table):
    items = [{"name": "Athlétisme", "type": "talent", "system": {"rank": 1}}]
    tokens = [MIRA | {"sheet": {"body": 8}, "actor": {"items": items}}]
    table = open_table(clients=["gm"], system=HOMEBREW, tokens=tokens)
    how = {"item_dice": "system.rank", "bare": "pips", "skills": "added"}
    save(open_mapping(table), skill_run="athletisme", attribute_run="system.body", **how)
    wait_for_sheet(table, "Mira", dice={"run": "3D"})


@pytest.mark.parametrize("version", [13, 14])
def test_a_tokens_form_replaces_its_sheet_until_the_box_is_cleared(open_table, version):
    tokens = [{"name": "Guard", "at": (2, 2)}, {"name": "Other", "at": (2, 6), "actor": "Guard"}]
    table = open_table(version=version, clients=["gm"], tokens=tokens)
    window = open_token_form(table.gm, "Guard")
    expect(window.locator("[name=move]")).to_have_attribute("placeholder", "From the sheet: 10 m")
    save(window, move="7,5", dice_run="5d6 + 1", trained_climb="true", wild_die="false")
    wait_for_sheet(table, "Guard", move=7.5, trained=["climb"], wild_die=False)
    assert sheet_of(table, "Guard")["dice"]["run"] == "5D+1"
    assert sheet_of(table, "Other")["move"] == 10
    save(open_token_form(table.gm, "Guard"), move="")
    wait_for_sheet(table, "Guard", move=10, trained=["climb"])


def test_a_linked_tokens_values_follow_its_character(open_table):
    table = open_table(clients=["gm"], tokens=[MIRA, MIRA | {"name": "Again", "at": (2, 6), "actor": "Mira"}])
    save(open_token_form(table.gm, "Mira"), fly="15")
    wait_for_sheet(table, "Again", fly=15)


def test_an_unreadable_value_is_explained_and_nothing_typed_is_lost(open_table):
    table = open_table(clients=["gm"])
    window = open_token_form(table.gm, "Guard")
    for name, typed, said in [
        ("move", "fast", "metres"),
        ("move", "2.000", "two ways"),
        ("dice_run", "101D", "100 dice"),
        ("penalty", "1.5", "whole"),
    ]:
        submit(window, fly="15", **{name: typed})
        assert said in complaint(window, name)
        fill(window, **{name: ""})
    assert "fly" not in sheet_of(table, "Guard")
    save(window)
    wait_for_sheet(table, "Guard", fly=15)


def test_forms_show_only_what_the_ruleset_reads_in_the_users_language(open_table):
    tokens = [MIRA | {"name": MARKUP, "sheet": {"souplesse": 62.5}}]
    table = open_table(system=HOMEBREW, ruleset="rinkanou", language="fr", tokens=tokens)
    table.wait(lambda: table.state()["settings"]["ruleset"], "rinkanou")
    window = open_token_form(table.gm, MARKUP)
    expect(window.locator("label")).to_have_text(["Souplesse", "Score de déplacement"])
    expect(window.locator("h3")).to_have_text(MARKUP)
    expect(window.locator("[name=souplesse]")).to_have_attribute("placeholder", re.compile("62,5$"))
    expect(table.player.open_hud(MARKUP).locator('[data-tooltip="FOULEE.sheet.token.title"]')).to_have_count(
        0
    )


@pytest.mark.parametrize("version", [13, 14])
def test_six_guards_without_a_move_are_one_question(open_table, version):
    names = ["Guard", *(f"Guard {number}" for number in range(2, 7))]
    tokens = [
        {"name": name, "at": (2, row), "actor": "Guard" if row else {}} for row, name in enumerate(names)
    ]
    table = open_table(version=version, clients=["gm"], system=HOMEBREW, tokens=tokens)
    wait_for_bands(table.gm, "Guard 6")
    table.gm.select(*names)
    table.gm.drag("Guard", (6, 0))
    window = table.gm.locator("#foulee-missing")
    expect(window.locator("label")).to_have_text(["Guard (6 tokens): Move"])
    save(window, move="8")
    for name in names:
        wait_for_sheet(table, name, move=8)


def test_a_sheets_2_000_is_asked_about_in_french_and_30_ft_can_be_saved_twice(open_table):
    tokens = [{"name": "Guard", "at": (2, 2), "sheet": {"move": "2.000"}}]
    table = open_table(clients=["gm"], system={"id": "starwarsd6"}, tokens=tokens, language="fr")
    wait_for_bands(table.gm, "Guard")
    table.gm.drag("Guard", (6, 2))
    window = table.gm.locator("#foulee-missing")
    expect(window).to_contain_text("un nombre qui se lit de deux façons")
    submit(window, move="2,000")
    table.wait(lambda: "deux façons" in complaint(window, "move"))
    save(window, move="30 ft")
    wait_for_sheet(table, "Guard", move=9.144)
    save(open_token_form(table.gm, "Guard"), fly="15")
    wait_for_sheet(table, "Guard", move=9.144, fly=15)


def test_the_gm_is_asked_once_and_the_player_moves_meanwhile(open_table):
    table = open_table(system=HOMEBREW)
    wait_for_bands(table.player, "Mira")
    table.player.drag("Mira", (6, 2))
    window = table.gm.locator("#foulee-missing")
    window.locator("[data-action=close]").click()
    table.player.wait_for_position("Mira", (6, 2))
    table.player.drag("Mira", (9, 2))
    table.player.wait_for_position("Mira", (9, 2))
    expect(window).to_have_count(0)
    expect(table.player.locator("#foulee-missing")).to_have_count(0)
    assert sheet_of(table, "Mira") == {}


def test_the_question_goes_once_the_sheet_has_its_answer(open_table):
    table = open_table(
        clients=["gm"], system=HOMEBREW, tokens=[{"name": "Guard", "at": (2, 6), "sheet": PROPS}]
    )
    wait_for_bands(table.gm, "Guard")
    table.gm.drag("Guard", (6, 6))
    expect(table.gm.locator("#foulee-missing")).to_be_visible()
    save(open_mapping(table), move="system.props.speed")
    expect(table.gm.locator("#foulee-missing")).to_have_count(0)


def test_a_token_is_made_a_vehicle_from_its_form(open_table):
    table = open_table(clients=["gm"], system=HOMEBREW)
    window = open_token_form(table.gm, "Guard")
    expect(window.locator("[name=maneuverability]")).to_be_hidden()
    fill(window, kind="vehicle", move="100 ft", maneuverability="good")
    expect(window.locator("[name=dice_run]")).to_be_hidden()
    table.wait(lambda: "-1D" in complaint(window, "maneuverability"))
    expect(window).not_to_contain_text("FOULEE")
    save(window, maneuverability="-1d")
    wait_for_sheet(table, "Guard", kind="vehicle", move=30.48, maneuverability="-1D")
