"""What the table keeps in memory, and what it lets go of."""

import gc
import weakref

from foulee_bridge.table.games.memo import by_identity
from tests.table.playing import start


def test_the_same_record_is_worked_on_once_and_an_equal_one_again():
    seen = []
    note = by_identity(seen.append)
    record = {"move": 10}
    for each in (record, record, dict(record)):
        note(each)
    assert len(seen) == 2


def test_a_record_that_takes_the_address_of_a_freed_one_gets_its_own_result():
    move_of = by_identity(lambda record: record["move"])
    assert [move_of({"move": number}) for number in range(2_000)] == list(range(2_000))


def test_an_old_world_is_freed_without_waiting_for_the_collector():
    table = start()
    gc.disable()
    try:
        old = weakref.ref(table.world)
        table.move(5)
        assert old() is None
    finally:
        gc.enable()
