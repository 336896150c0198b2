"""Scene units, terrain and water."""

import pytest
from playwright.sync_api import expect

from tests.browser.windows import complaint, known, open_token_form, save, submit, wait_for_bands

GROUND = 'import("/modules/foulee/scripts/terrain/index.js")'


def along(table, start, end, token="Mira"):
    """The ground between two places, as (metres, terrain, water) on a grid of 1 m."""
    places = [{"x": x * 100, "y": y * 100, "elevation": up} for x, y, up in ((*start, 0)[:3], (*end, 0)[:3])]
    stretches = table.gm.token(token, f"(await {GROUND}).groundAlong(token, ...argument)", places)
    length = max(abs(a - b) for a, b in zip(start, end, strict=True))
    return [(round(each["share"] * length, 6), each["terrain"], each["water"]) for each in stretches]


def difficulty_asked(table):
    return table.wait(lambda: table.state()["prompts"])[0]["difficulty"]


def open_scene_form(table):
    table.gm.locator("[data-tool=fouleeGround]").click()
    return table.gm.locator("[id^=foulee-ground-]")


@pytest.mark.parametrize("version", [13, 14])
def test_six_squares_of_five_feet_are_free_and_seven_are_not(open_table, version):
    table = open_table(version=version, grid={"distance": 5, "units": "ft."})
    wait_for_bands(table.player, "Mira")
    assert "No roll" in table.player.ruler("Mira", (8, 2))
    table.player.drag("Mira", (9, 2))
    assert difficulty_asked(table) == 5


@pytest.mark.parametrize("version", [13, 14])
def test_an_unknown_unit_asks_the_gm_for_a_scale_once(open_table, version):
    table = open_table(version=version, grid={"distance": 2, "units": "cases"})
    window = table.gm.locator("[id^=foulee-ground-]")
    table.player.drag("Mira", (22, 2))
    expect(window).to_contain_text("2 cases")
    window.locator("[data-action=close]").click()
    table.player.drag("Mira", (2, 2))
    table.player.wait_for_position("Mira", (2, 2))
    expect(window).to_have_count(0)

    submit(open_scene_form(table), scale="-1")
    assert "above 0" in complaint(window, "scale")
    submit(window, scale="2.000 m")
    assert "two ways" in complaint(window, "scale")
    save(window, scale="1,5")
    table.settle()
    table.player.drag("Mira", (10, 2))
    assert table.wait(lambda: table.state()["prompts"])[0]["metres"] == 12


def test_a_scale_lapses_when_the_unit_is_renamed(open_table):
    table = open_table(clients=["gm"], grid={"units": "cases"})
    save(open_scene_form(table), scale="3")
    table.gm.js("async () => void await canvas.scene.update({ 'grid.units': 'km' })")
    assert table.gm.js(f"async () => (await {GROUND}).metresPerUnit(canvas.scene)") == 1000


@pytest.mark.parametrize("version", [13, 14])
def test_the_scenes_terrain_reaches_ruler_and_prompt_and_a_tokens_own_comes_first(open_table, version):
    table = open_table(version=version)
    expect(table.player.locator("[data-tool=fouleeGround]")).to_have_count(0)
    save(open_scene_form(table), terrain="10")
    wait_for_bands(table.player, "Mira")
    assert "Difficulty 10" in table.player.ruler("Mira", (6, 2))
    save(open_token_form(table.gm, "Mira"), terrain="5")
    table.settle()
    assert "Difficulty 5" in table.player.ruler("Mira", (6, 2))
    table.player.drag("Mira", (6, 2))
    assert difficulty_asked(table) == 5


@pytest.mark.parametrize("version", [13, 14])
def test_regions_replace_the_scenes_terrain_and_the_worst_of_them_counts(open_table, version):
    regions = [
        {"name": "Road", "rect": (4, 0, 6, 5), "terrain": 0},
        {"name": "Rubble", "rect": (6, 0, 2, 5), "terrain": 15},
        {"name": "Ford", "rect": (7, 0, 2, 5), "water": True, "elevation": {"top": 2}},
        {"name": "Off", "rect": (0, 0, 20, 5), "behaviors": [{"type": "foulee.terrain", "disabled": True}]},
    ]
    scene = {"flags": {"foulee": {"terrain": 5}}}
    table = open_table(version=version, clients=["gm"], regions=regions, scene=scene)
    table.gm.view_scene("Elsewhere")
    eastwards = [
        (1.5, 5, False),
        (2, 0, False),
        (1, 15, False),
        (1, 15, True),
        (1, 0, True),
        (1, 0, False),
        (2.5, 5, False),
    ]
    assert along(table, (2, 2), (12, 2)) == eastwards
    assert along(table, (12, 2), (2, 2)) == eastwards[::-1]
    assert along(table, (8, 2, 0), (8, 2, 5)) == [(2, 0, True), (3, 0, False)]
    assert along(table, (2, 8), (12, 8)) == [(10, 5, False)]


@pytest.mark.parametrize("version", [13, 14])
def test_a_walk_into_water_becomes_a_swim(open_table, version):
    table = open_table(version=version, regions=[{"name": "River", "rect": (6, 0, 20, 10), "water": True}])
    wait_for_bands(table.player, "Mira")
    label = table.player.ruler("Mira", (10, 2))
    assert "Difficulty 5" in label
    assert "Swim: 4.5 m" in label
    table.player.drag("Mira", (10, 2))
    [prompt] = table.wait(lambda: table.state()["prompts"])
    assert (prompt["mode"], prompt["metres"], prompt["difficulty"]) == ("swim", 4.5, 5)
    assert known(table, "Mira")["covered"] == {"run": 3.5}


def test_the_behaviour_is_easy_dry_ground_by_default_and_listens_to_nothing(open_table):
    regions = [{"name": "New", "rect": (0, 0, 5, 5), "behaviors": [{"type": "foulee.terrain"}]}]
    gm = open_table(clients=["gm"], regions=regions).gm
    described = """() => {
        const { system } = canvas.scene.regions.contents[0].behaviors.contents[0];
        const label = game.i18n.localize("TYPES.RegionBehavior.foulee.terrain");
        return [system.terrain, system.water, system.events.size, label];
    }"""
    assert gm.js(described) == [0, False, 0, "Foulée terrain"]
