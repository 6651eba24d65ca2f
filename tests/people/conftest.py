from contextlib import closing

import pytest

from tilesight.store import Store


@pytest.fixture(autouse=True)
def _without_the_reserve(monkeypatch):
    """Writing its 4 MB would be most of these tests' time."""
    monkeypatch.setattr("tilesight.store.reserve.RESERVE_BYTES", 0)


@pytest.fixture
def other(tmp_path):
    """The store of a second phone."""
    with closing(Store(tmp_path / "other phone" / "games.sqlite")) as opened:
        yield opened
