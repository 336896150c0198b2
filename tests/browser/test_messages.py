"""The module's real messages, and its texts."""

import json
import re
from pathlib import Path

from jsonschema_rs import Draft202012Validator
from playwright.sync_api import expect

from tests.browser.play import (
    API,
    GUARD,
    MIRA,
    caught_up,
    click,
    configure,
    fight,
    lands,
    next_round,
    open_card,
    ready,
    type_in,
    type_total,
    wait_for_covered,
)
from tests.browser.proxy import Proxy

ROOT = Path(__file__).parents[2]


def play_a_little_of_everything(table):
    player = table.player
    player.drag("Mira", (6, 2))
    player.press("Control+z")
    lands(table, (2, 2))
    player.drag("Mira", (22, 2))
    click(player, "cancel")
    expect(player.cards).to_have_count(0)
    player.drag("Mira", (22, 2))
    open_card(player).locator("[name=aim]").select_option("30")
    expect(open_card(player)).to_contain_text("difficulty 10")
    table.queue_dice(1, 1, 1, 2, 1)
    for button in ("roll", "boost"):
        click(player, button)
    expect(open_card(player)).to_contain_text("→ 6")
    click(player, "settle")
    wait_for_covered(table, {"run": 10})
    lands(table, (12, 2))

    next_round(table)
    player.token("Mira", "token.move({x: 1800, elevation: 1, action: 'jump'})")
    type_in(open_card(table.gm), "distance", "4,5")
    expect(open_card(player)).to_contain_text("4.5 m")
    type_total(player, 15)
    lands(table, (18, 2))
    configure(table, ruleset="rinkanou")
    player.token("Mira", f"{API}.request('pin', {{token: token.uuid, gait: 'walk', stance: null}})")
    table.gm.token("Guard", "void await token.delete()")
    table.gm.js("() => game.combat.delete().then(() => {})")
    caught_up(table)


def test_every_request_of_the_module_fits_the_published_schema(open_table, demo):
    schema = Draft202012Validator(
        json.loads((ROOT / "docs/protocol.schema.json").read_text(encoding="utf-8"))
    )
    with Proxy(demo) as proxy:
        play_a_little_of_everything(fight(open_table, address=proxy.address))
    kinds = "hello presence token forget round end move seen pin prepare cancel roll throw boost"
    assert {request["type"] for request in proxy.requests} >= {*kinds.split(), "settle", "override"}
    assert [request for request in proxy.requests if not schema.is_valid(request)] == []


def test_tokens_and_combats_that_have_not_changed_are_not_sent_again(open_table, demo):
    usual = {"penalty": 0, "wild_die": True, "trained_climb": False, "dice_run": "3d6 + 0"}
    odd = {"move": "7,555", "fly": 0, "penalty_pips": 2, "wild_die": False, "dice_swim": "2d - 1"}
    tokens = [
        MIRA | {"sheet": {"wounds": 2, "skills": {"Climb/Jump": 2}}},
        GUARD | {"flags": {"foulee": {"sheet": usual}}},
        {"name": " Odd ", "at": (2, 8), "flags": {"foulee": {"sheet": odd}}},
        {"name": "Crate", "at": (2, 10), "actor": None},
    ]
    with Proxy(demo) as proxy:
        table = fight(open_table, *tokens, address=proxy.address)
        for scene in ("Elsewhere", "Chase"):
            table.gm.view_scene(scene)
            caught_up(table)
        table.gm.reload()
        caught_up(ready(table))
    kinds = [request["type"] for request in proxy.requests]
    assert (kinds.count("token"), kinds.count("round")) == (len(tokens), 1)


def placeholders(language):
    def walk(key, value):
        if isinstance(value, str):
            return {key: sorted(re.findall(r"\{\w+\}", value))}
        return {
            path: names for name, part in value.items() for path, names in walk(f"{key}.{name}", part).items()
        }

    files = [json.loads(path.read_bytes()) for path in ROOT.glob(f"foundry-module/lang/*.{language}.json")]
    return {
        path: names for file in files for path, names in walk("", file["FOULEE"].get("module", {})).items()
    }


def test_both_languages_have_every_text_that_the_scripts_name():
    texts = [path.read_text(encoding="utf-8") for path in ROOT.glob("foundry-module/scripts/**/*.js")]
    scripts = "".join(text for text in texts if re.search(r"import \{[^}]*\bsay\b|FOULEE\.module", text))
    named = {f".{key}" for key in re.findall(r'(?:\bsay\("|"FOULEE\.module\.)([\w.]+)"', scripts)}
    assert placeholders("en") == placeholders("fr")
    assert named
    assert named <= placeholders("en").keys()
