"""Who may ask what."""

import pytest

from tests.core.relayed import USERS, Relayed

LEGS = {"clock": "c", "legs": [{"mode": "run", "metres": 1}]}


@pytest.fixture
def table():
    return Relayed()


def test_a_player_cannot_overrule_or_act_for_anothers_token(table):
    own, guards = table.drag(40), table.drag(40, "Guard")
    before = table.state
    attempts = [
        ("override", {"action": "pass", "prompt": own}, "forbidden"),
        ("undo", {"token": "Mira", "forget_roll": True, "to": {"x": 200}}, "forbidden"),
        ("undo", {"token": "Mira"}, "forbidden"),
        ("configure", {"settings": {"enforcement": "off"}}, "forbidden"),
        ("token", {"token": "Mira", "sheet": {"move": 99}}, "forbidden"),
        ("round", {"clock": "c", "round": 2}, "forbidden"),
        ("state", {}, "forbidden"),
        ("log", {}, "forbidden"),
        ("no such thing", {}, "forbidden"),
        ("pin", {"token": "Guard"}, "forbidden"),
        ("move", {"token": "Guard", **LEGS}, "forbidden"),
        ("roll", {"prompt": guards, "total": 1, "token": "Mira"}, "unknown_prompt"),
    ]
    for kind, fields, code in attempts:
        assert table.refusal("ann", kind, **fields)["code"] == code
    assert table.refusal("bob", "roll", prompt=own, total=1)["code"] == "unknown_prompt"
    assert table.state == before


def test_a_refusal_does_not_tell_a_player_what_exists(table):
    hidden = table.drag(40, "Sentry")
    assert table.refusal("ann", "cancel", prompt=hidden) == table.refusal("ann", "cancel", prompt="none")
    assert table.refusal("ann", "book", token="Sentry", **LEGS) == table.refusal(
        "ann", "book", token="Nobody", **LEGS
    )


def test_a_request_is_made_in_its_askers_name_whatever_it_claims(table):
    table.drag(40, by="Game master", mover="gm", reason="Because")
    [prompt], entry = table.state["prompts"], table.relay.ok("log")["entries"][0]
    assert (prompt["mover"], entry["by"], entry["reason"]) == ("ann", "Ann", None)
    table.overrule("pass", prompt=prompt["id"], reason="Because")
    entry = table.relay.ok("log")["entries"][0]
    assert (entry["by"], entry["reason"]) == ("Game master", "Because")


def test_a_token_that_changes_hands_obeys_its_new_player_at_once(table):
    prompt = table.drag(40)
    table.describe("Mira", owners=["bob"])
    assert table.refusal("ann", "roll", prompt=prompt, total=15)["code"] == "unknown_prompt"
    assert table.ask("bob", "roll", prompt=prompt, total=15)["outcome"] == "passed"


@pytest.mark.parametrize("kind", ["hello", "presence", "view", "done", "repost"])
@pytest.mark.parametrize("user", ["gm", "ann"])
def test_the_relays_own_requests_are_nobodys_to_make(table, user, kind):
    assert table.refusal(user, kind)["code"] == "forbidden"


def test_a_gm_who_is_overheard_is_told_nothing_of_the_whole_table(table):
    for kind, fields in [("state", {}), ("log", {}), ("chart", {"clock": "c"})]:
        assert table.refusal("overheard", kind, **fields)["code"] == "not_private"
        assert table.ask("gm", kind, **fields)
    assert table.ask("overheard", "override", action="pass", prompt=table.drag(40))["outcome"] == "passed"


def test_only_the_relay_has_viewers_and_an_unreadable_asker_is_refused(table):
    assert table.engine.join().error("view", tab="t", viewer=USERS["ann"]) == "not_applicable"
    assert table.relay.error("state", asker={"user": "ann"}) == "bad_request"
