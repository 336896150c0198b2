"""What each user is shown."""

import json
import random

import pytest

from tests.core.relayed import USERS, Relayed

PARTS = ("clocks", "tokens", "prompts", "bands", "cards")


@pytest.fixture
def table():
    table = Relayed()
    table.sent()
    return table


def test_players_get_nothing_of_the_gms_tokens_not_even_an_empty_message(table):
    for token in ("Guard", "Sentry"):
        table.throw(table.drag(25, token), 5, 5, 5, 5, user="gm")
    table.describe("Late")
    table.round(1)
    table.relay.ok("forget", token="Guard")
    sent = table.sent()
    assert (sent["ann"], sent["bob"], sent["overheard"]) == ([], [], [])
    assert "Sentry" in json.dumps(sent["gm"])
    table.round(2, name="Ambush")
    seen = json.dumps([table.sent()["ann"], table.view("ann"), table.view("overheard")])
    assert "Mira" in seen
    assert not [name for name in ("Guard", "Sentry", "Late", "Ambush", '"entries"') if name in seen]
    assert table.orders("card") == []


def test_one_player_is_not_shown_anothers_prompt(table):
    table.describe("Tobin", owners=["bob"])
    table.ask("ann", "roll", prompt=table.drag(20), total=5)
    sent = table.sent()
    assert "Mira" not in json.dumps([sent["bob"], table.view("bob")])
    for user in ("ann", "overheard"):
        assert [news["kind"] for update in sent[user] for news in update.get("news", [])] == [
            "opened",
            "settled",
        ]


def test_a_script_in_foundrys_place_is_sent_nothing_new(table):
    table.relay.leave()
    script = table.engine.join("foundry", watch=True)
    script.ok("move", token="Mira", clock="c", legs=[{"mode": "run", "metres": 20}])
    names = {name for frame in [script.welcome, *script.take()] for name in frame}
    assert not names & {"cards", "relay_orders", "news", "views"}


@pytest.mark.parametrize("thrower", ["ann", "gm"])
def test_a_blind_rolls_player_learns_only_that_it_was_made(table, thrower):
    prompt = table.drag(40)
    if thrower == "ann":
        assert table.ask("ann", "throw_blind", prompt=prompt) is None
        table.done(*table.orders("throw"), faces={"plain": [5, 5, 5], "wild": [4]})
    else:
        assert table.throw(prompt, 5, 5, 5, 4, user="gm", privacy="gm")["outcome"] == "passed"
    sent = table.sent()
    table.relay.leave()
    table.connect()
    seen = json.dumps([sent["ann"], sent["overheard"], table.view("ann")])
    assert not [
        secret for secret in ('"total":', '"faces"', '"outcome": "passed"', '"settled"') if secret in seen
    ]
    assert table.view("ann")["cards"][prompt]["state"] == "hidden"
    card = table.view("gm")["cards"][prompt]
    assert (card["result"]["total"], card["public"]) == (19, [])
    assert "dice" in [news["kind"] for update in sent["gm"] for news in update.get("news", [])]


def test_a_blind_roll_that_is_compared_anew_stays_blind():
    table = Relayed(ruleset="rinkanou")
    table.ask("ann", "throw_blind", prompt=table.drag(5))
    table.done(*table.orders("throw"), faces={"plain": [37]})
    table.drag(20)
    assert len(table.state["tokens"]["Mira"]["rolls"]) == 2
    assert '"total":' not in json.dumps([table.sent()["ann"], table.view("ann")])


@pytest.mark.parametrize(("privacy", "hidden"), [("gm", False), ("self", False), ("public", True)])
def test_private_dice_reach_their_player_and_the_gm_and_never_the_chat(table, privacy, hidden):
    table.describe("Mira", hidden=hidden)
    prompt = table.drag(20)
    table.throw(prompt, 5, 5, 5, 5, privacy=privacy)
    sent = table.sent()
    shown = {u: [n for each in sent[u] for n in each.get("news", []) if n["kind"] == "dice"] for u in USERS}
    assert [len(shown[user]) for user in ("gm", "ann", "bob")] == [1, 1, 0]
    assert table.state["cards"][prompt]["public"] == []


def keyed(state):
    return {**state, "prompts": {prompt["id"]: prompt for prompt in state["prompts"]}}


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_follows_their_updates_has_what_a_fresh_view_shows(table, seed):
    dice = random.Random(seed)
    mirrors = {user: keyed(table.view(user)) for user in ("ann", "bob", "overheard")}
    for _ in range(40):
        token, prompts = dice.choice(["Mira", "Guard"]), table.state["prompts"]
        match dice.randrange(6):
            case 0:
                table.describe(token, owners=dice.choice([[], ["ann"], ["bob"], ["ann", "bob"]]))
            case 1:
                table.round(dice.randint(1, 3), tokens=["Mira", "Guard"])
            case 2 | 3 if prompts:
                privacy = dice.choice(["public", "blind"])
                table.throw(prompts[0]["id"], 3, 3, 3, dice.randint(1, 5), user="gm", privacy=privacy)
            case 4:
                table.overrule("restart", token=token)
            case _:
                table.drag(dice.choice([5, 25, 40]), token)
        sent = table.sent()
        for user, mirror in mirrors.items():
            for update in sent[user]:
                for part in PARTS:
                    mirror[part] = {k: v for k, v in (mirror[part] | update.get(part, {})).items() if v}
            assert mirror == keyed(table.view(user))
