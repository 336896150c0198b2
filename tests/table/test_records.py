"""A record is the same whether it was checked, assembled unchecked, copied, or read back."""

import pickle

import pytest
from pydantic import ValidationError

from foulee_bridge.protocol.fields import Record
from foulee_bridge.table.state.world import Drag


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_a_changed_copy_leaves_the_original_alone():
    drag = Drag(id="a", length=4)
    assert (drag.but(cut=True), drag) == (Drag(id="a", length=4, cut=True), Drag(id="a", length=4))


def test_an_unchecked_record_is_written_as_a_checked_one():
    fields = {"mover": "ann", "length": 4.0, "id": "a"}
    drag = Drag.unchecked(**fields)
    assert drag.to_json() == Drag(**fields).to_json()
    assert pickle.loads(pickle.dumps(drag)) == Drag.parse_json(drag.to_json()) == Drag(**fields)


def test_a_record_takes_no_unknown_field_and_no_assignment():
    with pytest.raises(ValidationError):
        Drag.parse({"id": "a", "length": 4, "lenght": 5})
    with pytest.raises(AttributeError):
        Drag(id="a", length=4).cut = True


def test_every_record_has_its_fields_in_one_order():
    """pydantic puts first any field that is not for keywords alone, as one given by its own `Field` is."""
    for kind in descendants(Record):
        assert all(each.kw_only for each in kind.record_fields().values()), kind
