"""What the core asks for of an actor reaches it, and again whenever that changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.windows import sheet_of, wait_for_bands, wait_for_sheet

MIRA = {"name": "Mira", "at": (2, 2), "owner": "player"}
SHEETS = 'import("/modules/foulee/scripts/sheets/index.js")'


@pytest.mark.parametrize(("version", "system"), [(13, "od6s"), (14, "nonex-ist-od6s")])
def test_opend6_space_is_read_under_either_id_and_follows_its_settings(open_table, version, system):
    sheet = {"move": 12, "agi": 10, "str": 8, "wounds": 3, "skills": {"Running": 4, "Climb/Jump": 2}}
    table = open_table(
        version=version, clients=["gm"], system={"id": system}, tokens=[MIRA | {"sheet": sheet}]
    )
    assert sheet_of(table, "Mira") == {
        "move": 12,
        "dice": {"run": "4D+2", "swim": "2D+2", "climb": "3D+1", "jump": "3D+1", "fly": "3D+1"},
        "trained": ["climb"],
        "penalty": 2,
    }
    table.gm.js("() => game.settings.set(game.system.id, 'deadliness', 1)")
    wait_for_sheet(table, "Mira", penalty=1)


def test_points_are_taken_once_and_never_below_none(open_table):
    player = open_table().player
    changes = {"system.characterpoints.value": -2, "system.fatepoints.value": -3}
    for _ in range(2):
        player.token("Mira", f"(await {SHEETS}).adjustPoints(token, argument, 'order-1')", changes)
    left = "[token.actor.system.characterpoints.value, token.actor.system.fatepoints.value]"
    assert player.token("Mira", left) == [3, 0]


def test_a_sheet_that_has_not_changed_is_not_sent_again(open_table):
    table = open_table(clients=["gm"])
    wait_for_bands(table.gm, "Guard")
    before = table.state()["seq"]
    table.gm.token("Mira", "void await token.actor.update({ 'system.biography': 'Quick' })")
    table.gm.token("Mira", "void await token.actor.update({ 'system.move.value': 11 })")
    wait_for_sheet(table, "Mira", move=11)
    assert table.state()["seq"] == before + 1


@pytest.mark.parametrize("version", [13, 14])
def test_each_kind_of_change_to_a_sheet_reaches_the_bridge(open_table, version):
    table = open_table(version=version)

    def wait_for_running(code):
        table.wait(lambda: sheet_of(table, "Mira")["dice"]["run"], code)

    table.player.token("Mira", "void await token.actor.update({ 'system.move.value': 14 })")
    wait_for_sheet(table, "Mira", move=14)
    table.player.token("Mira", "void await token.actor.items.contents[0].update({ 'system.base': 7 })")
    wait_for_running("5D+1")
    table.player.token("Mira", "void await token.actor.items.contents[0].delete()")
    wait_for_running("3D")
    skill = {"name": "Running", "type": "skill", "system": {"attribute": "agi", "base": 1, "mod": 0}}
    table.player.token("Mira", "void await token.actor.createEmbeddedDocuments('Item', [argument])", skill)
    wait_for_running("3D+1")
    table.gm.js("() => game.settings.set('od6s', 'use_wild_die', false)")
    wait_for_sheet(table, "Mira", wild_die=False)


def test_an_effect_makes_the_sheet_be_read_again(open_table):
    table = open_table(clients=["gm"])
    table.gm.js(f"async () => (await {SHEETS}).watchSheets((token) => (window.read ??= []).push(token.name))")
    table.gm.token("Guard", "void await token.actor.toggleStatusEffect('prone', { active: true })")
    table.gm.wait("() => [...new Set(window.read)]", ["Guard"])


@pytest.mark.parametrize("version", [13, 14])
def test_unlinked_tokens_are_separate_creatures_that_follow_their_actor(open_table, version):
    tokens = [{"name": "Guard", "at": (2, 2)}, {"name": "Guard 2", "at": (2, 4), "actor": "Guard"}]
    table = open_table(version=version, clients=["gm"], tokens=tokens)
    table.gm.token("Guard", "void await token.actor.update({ 'system.wounds.value': 2 })")
    wait_for_sheet(table, "Guard", penalty=1)
    table.gm.js("async () => void await game.actors.contents[0].update({ 'system.move.value': 8 })")
    wait_for_sheet(table, "Guard", move=8, penalty=1)
    wait_for_sheet(table, "Guard 2", move=8, penalty=None)


def test_a_star_wars_world_is_offered_its_rules_once_and_only_a_click_switches(open_table):
    table = open_table(system={"id": "starwarsd6"})
    offer = table.gm.locator("[name=offer-accept]")
    expect(offer).to_have_text("Play by Star Wars D6")
    expect(table.player.locator("[name=offer-accept]")).to_have_count(0)
    table.gm.reload().wait("() => window.reachedBridge")
    table.settle()
    offer = table.gm.locator("[name=offer-accept]")
    expect(offer).to_have_count(1)
    assert table.state()["settings"]["ruleset"] == "d6"
    offer.click()
    table.wait(lambda: table.state()["settings"]["ruleset"], "swd6")
    expect(offer).to_have_count(0)


def test_a_vehicle_follows_the_sheet_of_its_crew(open_table):
    system = {"move": {"value": 40}, "maneuverability": {"score": 4}}
    skiff = {"name": "Skiff", "at": (6, 6), "actor": {"type": "vehicle", "system": system}}
    table = open_table(clients=["gm"], tokens=[MIRA, skiff])
    crew = [{"uuid": table.gm.token("Mira", "token.actor.uuid")}]
    table.gm.token("Skiff", "void await token.actor.update({ 'system.crewmembers': argument })", crew)
    wait_for_sheet(table, "Skiff", kind="vehicle", move=40, maneuverability="1D+1", dice={"drive": "3D"})
    table.gm.token("Mira", "void await token.actor.update({ 'system.attributes.mec.base': 13 })")
    wait_for_sheet(table, "Skiff", dice={"drive": "4D+1"})
