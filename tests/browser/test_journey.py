"""A party's journey on a map of the country."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.windows import wait_for_bands

PARTY = [
    {"name": name, "at": (2, row), "owner": "player", "sheet": {"souplesse": souplesse}}
    for name, row, souplesse in [("Aude", 2, 70), ("Bastien", 4, 50), ("Célia", 6, 60)]
]


@pytest.mark.parametrize("engine", ["bridge", "builtin"])
def test_three_days_of_road_in_french_advance_the_clock_in_one_click(open_table, engine):
    table = open_table(
        engine=engine,
        language="fr",
        system={"id": "homebrew"},
        ruleset="rinkanou",
        tokens=PARTY,
        combat=None,
        grid={"distance": 5, "units": "km"},
    )
    wait_for_bands(table.player, "Célia")
    table.player.select("Aude", "Bastien", "Célia")
    with table.player.dragging("Aude", (26, 2)):
        [label] = table.player.labels()
    assert re.sub("[\u00a0\u202f]", " ", label).splitlines() == [
        "120 km",
        "24 h (marche)",
        "3 jours de marche, à 8 h par jour",
        "Le plus lent des 3 : Bastien",
    ]
    table.player.wait_for_position("Célia", (26, 6))

    offer = table.gm.locator("#foulee-march")
    expect(offer).to_contain_text("Le groupe a parcouru 120 km.")
    expect(table.player.locator("#foulee-march")).to_have_count(0)
    offer.get_by_role("button", name="Avancer l’horloge de 3 jours").click()
    table.player.wait("() => game.time.worldTime", 3 * 86_400)
    expect(offer).to_have_count(0)

    # Stages add up until the offer is taken, and one that is undone is not offered.
    table.player.drag("Aude", (27, 2))
    table.player.drag("Aude", (29, 2))
    expect(offer.get_by_role("button", name="Avancer l’horloge de 3 h")).to_be_visible()
    table.player.press("Control+z")
    offer.get_by_role("button", name="Avancer l’horloge de 1 h").click()
    table.player.wait("() => game.time.worldTime", 3 * 86_400 + 3600)
    assert table.state()["prompts"] == []
