"""Who plays, and their seasons. The store keeps them."""

from tilesight.people.colours import seat_colours
from tilesight.people.names import LONGEST_NAME, NAMELESS, is_stand_in, name_key, nearly, tidy_name
from tilesight.people.new_games import game_for, paper_game
from tilesight.people.person import PeopleError, Person

__all__ = [
    "LONGEST_NAME",
    "NAMELESS",
    "PeopleError",
    "Person",
    "game_for",
    "is_stand_in",
    "name_key",
    "nearly",
    "paper_game",
    "seat_colours",
    "tidy_name",
]
