"""What is kept on disk: games, photos, backups, remembered choices and word lists."""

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
    decode_game,
    encode_game,
)
from tilesight.store.people import People, PeopleError, Person
from tilesight.store.summary import Listed, Summary

__all__ = [
    "BATCH",
    "HOME_PLACE",
    "LONGEST_PLACE_NAME",
    "Corners",
    "Evidence",
    "Kind",
    "Listed",
    "People",
    "PeopleError",
    "Person",
    "Revision",
    "SavedGame",
    "SavedPhoto",
    "Store",
    "Summary",
    "Waiting",
    "decode_game",
    "encode_game",
]
