from contextlib import closing

import pytest

from tilesight.store import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "Spielstände č" / "games.sqlite")) as opened:
        yield opened
