"""Known game systems are read with no mapping, and their changes reach the bridge."""

import pytest

from tests.browser.windows import sheet_of, wait_for_sheet

MIRA = {"name": "Mira", "at": (2, 2), "owner": "player"}
SHEETS = 'import("/modules/foulee/scripts/sheets/index.js")'


@pytest.mark.parametrize(("version", "system"), [(13, "od6s"), (14, "od6s"), (14, "nonex-ist-od6s")])
def test_opend6_space_adds_skill_to_attribute_under_either_id(open_table, version, system):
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


def test_opend6_space_reads_each_kind_of_actor_as_it_would_roll_it(open_table):
    busy = {"system": {"stuns": {"current": 1}}, "items": [{"name": "Shoot", "type": "action"}] * 3}
    cast = {
        "Tame": {"actor": {"system": {"use_wild_die": False}}},
        "Busy": {"actor": busy},
        "Novice": {"sheet": {"skills": {"Climb/Jump": 0}}},
        "Ship": {"actor": {"type": "starship"}},
        "Garbled": {"sheet": {"move": -3}},
        "Cursed": {"actor": {"system": {"roll_mod": -2}}},
        "French": {"sheet": {"skills": {" COURSE ": 6}}},
        "Smuggler": {"sheet": {"skills": {"Gunrunning": 6}}},
    }
    tokens = [{"name": name, "at": (2, row), **rest} for row, (name, rest) in enumerate(cast.items())]
    table = open_table(clients=["gm"], tokens=tokens)
    sheets = {name: sheet_of(table, name) for name in cast}
    assert sheets["Tame"]["wild_die"] is False
    assert sheets["Busy"]["penalty"] == 3
    assert "trained" not in sheets["Novice"]
    assert "move" not in sheets["Ship"] | sheets["Garbled"]
    assert [sheets[name]["dice"]["run"] for name in ("Cursed", "French", "Smuggler")] == ["3D+1", "5D", "3D"]


def test_opend6_space_follows_its_own_settings_as_they_change(open_table):
    sheet = {"wounds": 3, "agi": 10, "skills": {"Running": 4}}
    tokens = [MIRA | {"sheet": sheet}, {"name": "Guard", "at": (2, 6), "sheet": sheet}]
    system = {"id": "od6s", "settings": {"default_wild_one": 0, "bodypoints": 0}}
    table = open_table(clients=["gm"], system=system, tokens=tokens)

    def change(key, value):
        table.gm.js("([key, value]) => game.settings.set('od6s', key, value)", [key, value])

    wait_for_sheet(table, "Mira", wild_one=None, penalty=2)
    change("default_wild_one", 2)
    wait_for_sheet(table, "Mira", wild_one="cancel")
    change("deadliness", 1)
    change("npc-deadliness", 4)
    wait_for_sheet(table, "Mira", penalty=1)
    wait_for_sheet(table, "Guard", penalty=3)
    change("bodypoints", 1)
    wait_for_sheet(table, "Mira", penalty=2)
    change("flat_skills", True)
    table.wait(lambda: sheet_of(table, "Mira")["dice"]["run"], "3D+5")
    change("pip_per_dice", 4)
    table.wait(lambda: sheet_of(table, "Mira")["dice"]["run"], "2D+6")


@pytest.mark.parametrize("version", [13, 14])
def test_star_wars_gives_pools_penalties_and_points(open_table, version):
    system = {"move": 11, "DEX": {"dice": 3, "pips": 1}, "STR": {"dice": 2, "pips": 0}, "forcePoints": 1}
    system |= {"penaltyDice": 1, "keepUpPenalty": 1, "penaltyPips": 2, "characterPoints": 4}
    skill = {"name": "Climbing/Jumping", "type": "skill", "system": {"rank": 1, "dicePool": 3, "pips": 2}}
    tokens = [MIRA | {"sheet": system, "actor": {"items": [skill]}}]
    table = open_table(version=version, clients=["gm"], system={"id": "starwarsd6"}, tokens=tokens)
    assert sheet_of(table, "Mira") == {
        "move": 11,
        "dice": {"run": "3D+1", "swim": "2D", "climb": "3D+2", "jump": "3D+2"},
        "trained": ["climb"],
        "penalty": 2,
        "penalty_pips": 2,
    }
    assert table.gm.token("Mira", f"(await {SHEETS}).pointsOf(token)") == {"character": 4, "fate": 1}


def test_a_sheet_reads_as_the_bridge_holds_it_so_that_it_is_not_sent_again(open_table):
    table = open_table(clients=["gm"])
    assert table.gm.token("Mira", f"(await {SHEETS}).readSheet(token)") == sheet_of(table, "Mira")


def test_a_player_spends_points_from_the_sheet_and_never_below_none(open_table):
    player = open_table().player
    player.token("Mira", f"(await {SHEETS}).spendPoints(token, {{ character: 2, fate: 3 }})")
    assert player.token("Mira", f"(await {SHEETS}).pointsOf(token)") == {"character": 3, "fate": 0}


def test_an_unknown_system_gives_only_souplesse_and_movement_score(open_table):
    sheet = {"souplesse": "60", "movement_score": 45, "move": 10}
    table = open_table(clients=["gm"], system={"id": "homebrew"}, tokens=[MIRA | {"sheet": sheet}])
    assert sheet_of(table, "Mira") == {"souplesse": 60, "movement_score": 45}
    assert table.gm.token("Mira", f"(await {SHEETS}).pointsOf(token)") == {"character": None, "fate": None}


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
