"""A past round is packed without the fields that hold their defaults."""

from random import Random

import pytest

from foulee_bridge.table.games.registry import NAMES
from foulee_bridge.table.state.world import RoundEnd
from tests.bridge.evening import WEIGHTED_KINDS, invent, set_table
from tests.core.socketless import Engine


@pytest.mark.parametrize("ruleset", NAMES)
def test_a_packed_round_unpacks_whole(ruleset, monkeypatch):
    pack, packed = RoundEnd.packed, []
    monkeypatch.setattr(RoundEnd, "packed", lambda ended: packed.append(ended) or pack(ended))
    gm, rng = Engine().join(), Random(5)
    set_table(gm)
    gm.ok("configure", settings={"ruleset": ruleset})
    for kind in rng.choices([kind for kind in WEIGHTED_KINDS if kind != "configure"], k=150):
        gm.call(kind, **invent(kind, gm.ok("state"), rng))
        gm.take()
    assert any(ended.rolls for ended in packed)
    for ended in packed:
        assert RoundEnd.parse_json(pack(ended)).dump() == ended.dump()
