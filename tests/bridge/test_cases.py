import pytest

from tests.table.playing import expect
from tests.table.test_cases import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_a_worked_example_plays_as_written_over_the_websocket(bridge, case):
    client, newest = bridge.join(role="foundry"), None
    for step in case["steps"]:
        fields = {name: newest if value == "$a" else value for name, value in step["send"].items()}
        if "error" in step:
            assert client.error(fields["type"], **fields) == step["error"]
            continue
        result = client.ok(fields["type"], **fields)
        expect(result, **step.get("expect", {}))
        for carrier in [*client.take_pushes("prompt"), result]:
            newest = carrier["prompt"]["id"] if carrier.get("prompt") else newest
