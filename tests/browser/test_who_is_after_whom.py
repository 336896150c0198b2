"""A party that splits, as the GM steers it and as the players see it."""

from playwright.sync_api import expect

from tests.browser.console import button
from tests.browser.play import MIRA, open_card, ready, type_total
from tests.browser.windows import submit

CAST = [
    MIRA | {"at": (12, 2)},
    MIRA | {"name": "Bram", "at": (6, 16)},
    {"name": "Guard 1", "at": (4, 2)},
    {"name": "Guard 2", "at": (2, 16)},
    {"name": "Spy", "at": (1, 16), "hidden": True},
]


def pack(panel, quarry):
    return panel.get_by_role("group", name=f"After {quarry}").locator("li")


def test_the_gm_gives_a_pursuer_another_quarry_or_a_spot_in_two_clicks(open_table):
    table = ready(open_table(tokens=CAST, size=(20, 20), walls=[(0, 10, 5, 10)]))
    gm, panel = table.gm, table.gm.locator("#foulee-panel")
    lines = table.player.locator("#foulee-strip .foulee-line")
    expect(pack(panel, "Mira")).to_have_text(["Guard 18 m"])
    expect(pack(panel, "Bram")).to_have_text(["Guard 24 m", "Spy5 m"])
    expect(lines).to_have_text(["Mi18 m", "Br24 m"])

    button(panel, "Guard 2").click()
    button(panel, "Mira").click()
    expect(pack(panel, "Mira")).to_have_text(["Guard 18 m", "Guard 214 m"])
    expect(lines.last).to_have_text("Br")

    button(panel, "Send Guard 1 to cut someone off").click()
    table.page.mouse.click(*gm._aim("Guard 1", [(15, 5)])[1])
    expect(panel).to_contain_text("The GM sent Guard 1 to cut someone off.")
    pack(panel, "Mira").first.hover()
    ring = gm.locator("#controls circle").last
    expect(ring).to_have_attribute("cx", "1550")
    expect(ring).to_have_attribute("cy", "550")
    panel.locator("h2").hover()
    expect(ring).to_have_count(0)

    button(panel, "Guard 2").click()
    button(panel, "Out").click()
    expect(pack(panel, "Mira")).to_have_count(1)
    expect(lines).to_have_text(["Mi18 m", "Br"])


def test_only_the_gm_is_told_why_a_pursuer_has_no_way(open_table):
    walls = [(8, 0, 8, 2), {"c": (8, 2, 8, 3), "door": 2}, (8, 3, 8, 20)]
    table = ready(open_table(tokens=[CAST[0], CAST[2]], size=(20, 20), walls=walls))
    row, strip = pack(table.gm.locator("#foulee-panel"), "Mira"), table.player.locator("#foulee-strip")
    expect(row).to_contain_text("No way: a door is locked or secret")
    expect(strip).to_have_text("Round 1Mi1")
    table.gm.locator(".handle").dispatch_event("pointerdown", {"button": 0})
    expect(row).to_have_text("Guard 18 m")


def test_a_chase_that_never_had_a_map_offers_none(open_table):
    table = ready(open_table(combat=None, clients=["gm"]))
    gm, panel = table.gm, table.gm.locator("#foulee-panel")
    gm.locator("[data-tool=foulee-mapless]").click()
    gm.locator("#foulee-mapless select[aria-label=Guard]").select_option("pursuer")
    submit(gm.locator("#foulee-mapless"))
    expect(pack(panel, "Mira")).to_have_text(["Guard20 m"])
    button(panel, "Options").click()
    expect(panel).to_contain_text("The ground ahead")
    expect(button(panel, "Go on with the map")).to_have_count(0)
    expect(panel.locator(".fc-spot")).to_have_count(0)


def test_off_the_map_a_split_party_keeps_its_lines_and_a_pursuer_that_is_ahead_says_so(open_table):
    table = ready(open_table(tokens=CAST, size=(20, 20), walls=[(0, 10, 15, 10)]))
    panel, [clock] = table.gm.locator("#foulee-panel"), table.state()["clocks"]
    table.ask("override", action="set_mapless", clock=clock)
    expect(table.player.locator("#foulee-strip .foulee-line")).to_have_text(["Mi18 m", "Br24 m"])
    position = table.ask("standings", clock=clock)["tokens"][table.uuid("Mira")]["position"]
    table.ask("override", action="set_position", token=table.uuid("Guard 1"), metres=position + 3)
    expect(pack(panel, "Mira")).to_contain_text(["3 m ahead of Mira"])


def test_off_the_map_a_pursuer_that_is_after_nobody_stays_on_its_line(open_table):
    table = ready(open_table(tokens=CAST, size=(20, 20), walls=[(0, 10, 15, 10)]))
    [clock] = table.state()["clocks"]
    table.ask("override", action="set_mapless", clock=clock)
    table.ask("override", action="set_out", token=table.uuid("Guard 1"))
    expect(table.player.locator("#foulee-strip .foulee-line")).to_have_text(["Br24 m", "Mi1"])


def test_a_return_waits_for_an_open_roll_and_offers_closer_places_only_for_want_of_room(open_table):
    table = ready(open_table(tokens=[CAST[0], CAST[2]], size=(20, 20)))
    panel = table.gm.locator("#foulee-panel")
    button(panel, "Options").click()
    button(panel, "Go on without the map").click()
    table.player.locator("#foulee-strip button").filter(has_text="20").first.click()
    expect(open_card(table.player)).to_be_visible()
    button(panel, "Go on with the map").click()
    expect(panel).to_contain_text("Mira has a roll waiting.")
    expect(button(panel, "Put them there")).to_have_count(0)
    type_total(table.player, 30)
    expect(panel.locator(".fc-gap")).to_have_text("28 m")
    button(panel, "Go on with the map").click()
    expect(button(panel, "Put them there")).to_be_visible()


def test_the_pursuers_of_a_quarry_that_mounts_stay_on_the_strip(open_table):
    horse = MIRA | {"name": "Horse", "at": (12, 2)}
    table = ready(open_table(tokens=[*CAST, horse], size=(20, 20), walls=[(0, 10, 15, 10)]))
    lines, [clock] = table.player.locator("#foulee-strip .foulee-line"), table.state()["clocks"]
    table.ask("override", action="set_target", token=table.uuid("Guard 1"), quarry=table.uuid("Mira"))
    table.ask("ride", token=table.uuid("Mira"), on=table.uuid("Horse"), pilot=True)
    expect(lines.filter(has_text="Mi")).to_have_count(0)
    expect(lines.filter(has_text="Ho")).to_have_text("Ho18 m")
    table.ask("override", action="set_mapless", clock=clock)
    expect(table.gm.locator("#foulee-strip .foulee-line").filter(has_text="Ho")).to_have_text("Ho18 m")
