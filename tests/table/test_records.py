"""`but` and `unchecked` assemble a model themselves, and must give what pydantic would."""

import pickle

from foulee_bridge.protocol.fields import Model
from foulee_bridge.table.state.world import Drag, Past


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_a_changed_copy_is_as_pydantics_own_and_leaves_the_original_alone():
    drag = Drag(id="a", length=4)
    ours, theirs = drag.but(cut=True), drag.model_copy(update={"cut": True})
    assert ours.__getstate__() == theirs.__getstate__()
    assert (drag.cut, drag.model_fields_set) == (False, {"id", "length"})


def test_an_unchecked_record_is_written_as_a_checked_one():
    fields = {"mover": "ann", "length": 4.0, "id": "a"}
    drag = Drag.unchecked(**fields)
    assert drag.to_json() == Drag(**fields).to_json()
    assert pickle.loads(pickle.dumps(drag)) == Drag(**fields)


def test_numerous_records_share_one_set_of_names_however_they_were_made():
    made = Past(round=1, gone=0, metres=4, packed="{}")
    read = Past.model_validate_json(made.to_json())
    assert made.model_fields_set is read.model_fields_set is read.but(standing=None).model_fields_set


def test_no_model_has_attributes_that_a_copy_would_lose():
    for kind in descendants(Model):
        assert kind.model_config["extra"] != "allow" and not kind.__private_attributes__, kind
