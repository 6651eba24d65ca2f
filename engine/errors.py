"""Errors that carry a code and values, so that a page can word them in any language."""

from functools import partial
from typing import Any, ClassVar


class TilesightError(Exception):
    """Base of every error that bad input can cause.

    ``code`` names the cause and ``values`` holds its details. ``str(error)`` is English and gives
    cause and remedy, from the template that the class's ``MESSAGES`` has for the code.
    """

    MESSAGES: ClassVar[dict[str, str]] = {}

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return self.MESSAGES.get(self.code, self.code).format(**self.values)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.values), ()


class IllegalMoveError(TilesightError):
    """The rules do not allow this event now. The game is unchanged; try another."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "no_tiles": "A play needs at least one tile. Add a tile, or pass.",
        "too_many_tiles": "{count} tiles are more than a rack of {rack} holds. "
        "Remove some, or split them into two turns.",
        "square_taken": "There is already a tile on {square}. Lay new tiles on empty squares only.",
        "unknown_letter": "This tile set has no letter {letter}. Pick another letter, or another tile set.",
        "not_in_line": "The new tiles are not in one row or column. Remove those that do not belong.",
        "gap": "The new tiles leave a gap at {square}. Fill it, or remove the tiles beyond it.",
        "off_centre": "The first play must cover the centre star. Move the word onto it.",
        "first_too_short": "The first play needs at least two tiles. Add another.",
        "not_connected": "The new tiles touch no tile on the board. Lay them next to one.",
        "word_too_short": "{word} is too short: by these rules a word needs {shortest} letters, "
        "unless the play adds a single tile. Lay a longer word.",
        "unknown_player": "This game has no player number {number}. Choose one of its players.",
        "out_of_turn": "It is the turn of {expected}, not of {player}. "
        "Change the player, or record the passes between.",
        "bag_too_small": "The bag holds {bag}, and this exchange needs {needed}. Play or pass instead.",
        "nothing_to_challenge": "There is no play to challenge or take back. Correct a past turn instead.",
        "challenge_too_late": "Only the last play can be challenged or taken back. "
        "Once the next play is made, a word stands and scores.",
        "own_challenge": "Nobody can challenge their own play. Choose who challenged it.",
        "join_too_late": "A position can only be joined at the start. Begin a new game for it.",
        "one_for_each_player": "Give one entry for each of the {players} players.",
        "racks_needed": "The tiles left cannot be worked out. Enter each player's rack.",
        "out_with_tiles": "{player} cannot have gone out and still hold tiles. Empty that rack.",
        "game_finished": "The game is finished. Reopen it to go on, or start a new one.",
    }


class RulesError(TilesightError):
    """The players, options or tile set asked for do not make a game."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "player_count": "A game takes two to four players, not {count}. Add or remove a name.",
        "empty_name": "A player has no name. Give each player one.",
        "unknown_tile_set": "There is no tile set called {key}. Choose one of: {known}.",
        "unknown_preset": "There is no preset called {key}. Choose one of: {known}.",
        "bad_option": "{option} cannot be {value}. Choose from {allowed}.",
        "bad_square": "{name} is not a square. Give a column A-O and a row 1-15, such as H8.",
        "bad_rows": "A board is 15 rows of 15 squares. Use a full stop for each empty square.",
    }


class EditError(TilesightError):
    """The edit does not apply to that turn. The game is unchanged."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "no_such_turn": "This game has no turn {number}. Choose one from the score sheet.",
        "not_a_play": "Turn {number} is not a play. Choose a turn that laid tiles.",
        "has_no_player": "Line {number} belongs to no single player. Choose another turn.",
        "bad_split": "Each half of a split needs a tile. Choose some of the play's tiles, but not all.",
        "no_tile_there": "No turn laid a tile on {square}. Choose a square that holds one.",
    }


class FormatError(TilesightError):
    """A stored game cannot be understood."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "damaged_game": "The stored game is damaged ({detail}). Restore it from a backup.",
        "newer_game": "The game was stored by a newer Tilesight (format {found}). Update Tilesight.",
    }
