"""What is kept on disk: games, photos, backups, remembered choices and word lists."""

from tilesight.people.summary import Listed
from tilesight.store.games import (
    BATCH,
    HOME_PLACE,
    LONGEST_PLACE_NAME,
    Corners,
    Evidence,
    Kind,
    Revision,
    SavedGame,
    SavedPhoto,
    Store,
    Waiting,
)
from tilesight.store.people import People

__all__ = [
    "BATCH",
    "HOME_PLACE",
    "LONGEST_PLACE_NAME",
    "Corners",
    "Evidence",
    "Kind",
    "Listed",
    "People",
    "Revision",
    "SavedGame",
    "SavedPhoto",
    "Store",
    "Waiting",
]
