"""Play the demo in Chromium, and save the manual's pictures: `python -m scripts.screenshots`."""

from pathlib import Path
from typing import Any

from tests.browser import play
from tests.browser.stage import practice_table

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
CAST = {"en": ("Thief", "Guard 1", "Guard 2"), "fr": ("Voleuse", "Garde 1", "Garde 2")}


def run(table: Any, name: str, *path: tuple[int, int]) -> None:
    """Drag one of the player's tokens, and roll well."""
    table.queue_dice(4, 5, 3, 4)
    table.player.drag(name, *path)
    play.open_card(table.player, name).locator("button[name=roll]").click()
    play.lands(table, path[-1], name)


def photograph(table: Any, language: str) -> None:
    thief, *guards = CAST[language]
    run(table, "Mira", (24, 3))
    table.gm.drag(thief, (27, 5))
    play.wait_for_covered(table, {"run": 10}, thief)
    play.next_round(table)
    table.player.drag("Bram", (20, 5))
    play.wait_for_difficulties(table, 5)
    with table.player.dragging("Mira", (33, 3), (33, 10), (12, 10), drop=False):
        table.page.screenshot(path=PICTURES / f"chase-{language}.png")
    if language != "en":
        return
    run(table, "Mira", (33, 3), (33, 10), (17, 10))
    table.gm.select(*guards)
    table.gm.drag(guards[0], (29, 1), (20, 1))
    play.wait_for_difficulties(table, 5, 5, 5)
    console = table.open_console()
    console.set_viewport_size({"width": 1280, "height": 760})
    console.locator(".fc-token").first.wait_for()
    console.wait_for_load_state("networkidle")
    console.screenshot(path=PICTURES / "console.png")


def main() -> None:
    for language in CAST:
        with practice_table(demo=f"language={language}", world="mill-road") as table:
            photograph(play.ready(table), language)


if __name__ == "__main__":
    main()
