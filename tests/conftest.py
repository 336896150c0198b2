import gc


def pytest_collection_finish():
    """Else Python looks through every collected test for garbage, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
