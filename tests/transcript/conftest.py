import gc

import pytest


@pytest.fixture(scope="module")
def lasting_imports():
    """The SDKs make a million lasting objects, which every later collection would look through."""
    gc.disable()
    yield
    gc.collect()
    gc.freeze()
    gc.enable()
