"""What the library's tests share."""

import pytest
from hypothesis import settings

from foulee_rules import RulesError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def refusal(call, *args, **options):
    """The error that this call must raise."""
    with pytest.raises(RulesError) as caught:
        call(*args, **options)
    return caught.value
