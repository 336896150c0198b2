"""Who moved a token, and why: only a creature's own motion counts."""

import pytest
from playwright.sync_api import expect

from tests.browser.play import (
    API,
    GUARD,
    MIRA,
    booked,
    caught_up,
    click,
    fight,
    lands,
    notices,
    open_card,
    ready,
    type_miss,
    type_total,
    wait_for_covered,
    wait_for_difficulties,
)

SQUAD = [
    {"name": f"Guard {n}", "at": (2, 2 * n), "sheet": {"move": 8 if n == 6 else 10}} for n in range(1, 7)
]


@pytest.mark.parametrize(("action", "unfamiliar"), [("blink", False), ("teleport", True)])
def test_teleports_resizes_and_pastes_count_for_nothing(open_table, action, unfamiliar):
    table = fight(open_table, quirks={"unfamiliarNames": unfamiliar})
    table.player.drag("Mira", (10, 2))
    table.player.token("Mira", f"token.move({{x: 4000, action: '{action}'}})")
    assert table.player.position("Mira") == (40, 2)
    table.player.cut_and_paste("Mira", (60, 8))
    assert table.player.position("Mira") == (60, 8)
    table.player.token("Mira", "token.resize({width: 9, height: 9})")
    assert table.player.token("Mira", "token._source.width") == 9
    caught_up(table)
    assert booked(table)["covered"] == {"run": 8}
    assert table.state()["prompts"] == []


def test_a_teleport_inside_a_held_drag_is_left_out_and_still_made(open_table):
    table = fight(open_table)
    path = "[{x: 800, action: 'walk'}, {x: 3800, action: 'blink'}, {x: 4700, action: 'walk'}]"
    table.player.token("Mira", f"token.move({path})")
    expect(open_card(table.player)).to_contain_text("15 m, two Moves")
    type_miss(table.player, 4)
    lands(table, (42, 2))


def test_an_unfamiliar_action_is_a_run(open_table):
    table = fight(open_table, MIRA | {"movementAction": "glide"}, quirks={"unfamiliarNames": True})
    table.player.drag("Mira", (17, 2))
    expect(open_card(table.player)).to_contain_text("Mira: Running")


def test_the_gms_shove_does_not_count_against_a_swimmer(open_table):
    table = fight(open_table, MIRA | {"movementAction": "swim"})
    table.gm.drag("Mira", (8, 2))
    table.player.drag("Mira", (13, 2))
    wait_for_difficulties(table, 5)


def test_the_key_inverts_which_of_the_gms_drags_are_checked(open_table):
    table = fight(open_table)
    table.gm.drag("Mira", (82, 2))
    with table.gm.holding("g"):
        table.gm.drag("Guard", (82, 6))
    lands(table, (82, 2))
    lands(table, (82, 6), "Guard")
    assert table.state()["prompts"] == []

    with table.gm.holding("g"):
        table.gm.drag("Mira", (62, 2))
    wait_for_difficulties(table, 5)
    type_total(table.player, 5)
    lands(table, (62, 2))


def drag_the_squad(open_table):
    table = fight(open_table, *SQUAD, dice3d=True)
    table.gm.select(*(guard["name"] for guard in SQUAD))
    table.gm.drag("Guard 1", (27, 2))
    wait_for_difficulties(table, 10, 10, 10, 10, 10, 15)
    assert len({prompt["group"] for prompt in table.state()["prompts"]} - {None}) == 1
    return table, table.gm.locator("#foulee-panel")


def test_six_guards_dragged_together_are_one_entry_and_one_click(open_table):
    table, panel = drag_the_squad(open_table)
    table.queue_dice(*[5] * 24)
    panel.get_by_role("button", name="Roll all").click()
    for guard in SQUAD:
        lands(table, (27, guard["at"][1]), guard["name"])
    assert table.gm.js("() => [game.messages.size, game.dice3d.shown.length]") == [0, 6]


def test_one_shared_roll_serves_the_whole_squad(open_table):
    table, panel = drag_the_squad(open_table)
    table.queue_dice(3, 3, 3, 3)
    panel.get_by_role("button", name="One shared roll").click()
    lands(table, (27, 10), "Guard 5")
    lands(table, (10, 12), "Guard 6")
    assert {booked(table, guard["name"])["rolls"][0]["total"] for guard in SQUAD} == {12}


def test_a_token_walks_though_nobody_views_its_scene(open_table):
    table = fight(open_table)
    table.player.drag("Mira", (22, 2))
    expect(open_card(table.player)).to_be_visible()
    table.player.js("async () => void await game.scenes.getName('Elsewhere').view()")
    table.gm.view_scene("Elsewhere")
    type_total(table.player, 5)
    lands(table, (22, 2))


@pytest.mark.parametrize("moves", [True, False])
def test_a_roll_made_while_the_game_is_paused_is_not_lost(open_table, moves):
    table = fight(open_table, quirks={"apiMovesWhilePaused": moves})
    table.player.drag("Mira", (12, 2), (12, 12))
    expect(open_card(table.gm)).to_be_visible()
    table.gm.press("Space")
    table.player.wait("() => game.paused")
    click(table.gm, "pass")
    wait_for_covered(table, {"run": 20})
    caught_up(table)
    table.gm.press("Space")
    lands(table, (12, 12))
    assert booked(table)["covered"] == {"run": 20}


def test_the_gms_runners_run_when_a_round_is_turned_in_a_pause(open_table):
    table = ready(open_table(tokens=[MIRA | {"at": (8, 2)}, GUARD | {"at": (2, 2)}]))
    [clock] = table.state()["clocks"]
    table.ask("override", action="set_running", clock=clock)
    table.gm.press("Space")
    table.player.wait("() => game.paused")
    table.next_round()
    lands(table, (7, 2), "Guard")


@pytest.mark.parametrize("keeps_id", [True, False])
def test_a_planned_move_is_judged_when_it_starts(open_table, keeps_id):
    table = fight(open_table, quirks={"planKeepsId": keeps_id})
    table.player.token("Mira", "token.move({x: 2200}, {planned: true})")
    table.player.token("Mira", "token.startMovement()")
    type_total(table.player, 5)
    lands(table, (22, 2))
    assert booked(table)["covered"] == {"run": 20}


def test_where_a_system_swallows_the_veto_moves_are_still_counted_and_flagged(open_table):
    table = fight(open_table, quirks={"preMoveHookFires": False})
    table.player.drag("Mira", (12, 2), (12, 12))
    table.gm.drag("Guard", (7, 6))
    wait_for_covered(table, {"run": 20})
    wait_for_covered(table, {"run": 5}, "Guard")
    assert notices(table) == [("unchecked", {"metres": 20, "cause": "advise"})]


def test_the_gms_browser_measures_a_players_path_again(open_table):
    table = fight(open_table, MIRA, GUARD)
    [clock] = table.state()["clocks"]
    drag = {
        "token": table.uuid("Mira"),
        "clock": clock,
        "legs": [{"mode": "run", "metres": 1}],
        "path": {
            "origin": {"x": 200, "y": 200, "elevation": 0},
            "waypoints": [{"x": 4200, "y": 200, "elevation": 0, "action": "walk"}],
        },
    }
    assert table.player.js(f"(drag) => {API}.request('move', drag)", drag)["prompt"]["difficulty"] == 15
