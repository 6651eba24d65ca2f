"""Who plays, and their seasons. `Store.people` keeps them."""

from tilesight.people.colours import seat_colours
from tilesight.people.names import nearly
from tilesight.people.new_games import game_for, paper_game
from tilesight.store import PeopleError, Person

__all__ = ["PeopleError", "Person", "game_for", "nearly", "paper_game", "seat_colours"]
