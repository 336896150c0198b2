import gc

# The files with the longest tests. One that began last would keep the whole run waiting.
_FIRST = ("test_evening.py", "test_state_machine.py", "test_history.py", "test_builtin_play.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in _FIRST)


def pytest_collection_finish():
    """Else Python looks through every collected test for garbage, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
