import pytest


@pytest.fixture(autouse=True)
def _without_the_reserve(monkeypatch):
    """Writing its 4 MB would be most of these tests' time."""
    monkeypatch.setattr("tilesight.store.reserve.RESERVE_BYTES", 0)
