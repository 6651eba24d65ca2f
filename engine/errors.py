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
        "has_left": "{player} has left the game. Choose another player, or take the leaving back.",
        "cannot_leave": "The game cannot go on without this player. End it instead.",
        "blanks_stay": "By this game's rules a blank stays where it is. "
        "Put it back, or allow swapping blanks in the game's options.",
        "no_blank_there": "There is no blank on {square} to swap. Choose a square that holds one.",
        "swap_other_letter": "The blank on {square} stands for {letter}. Swap it for that letter only.",
        "join_too_late": "A position can only be joined at the start. Begin a new game for it.",
        "one_for_each_player": "Give one entry for each of the {players} players.",
        "racks_needed": "The tiles left cannot be worked out. Enter each player's rack.",
        "out_with_tiles": "{player} cannot have gone out and still hold tiles. Empty that rack.",
        "game_finished": "The game is finished. Reopen it to go on, or start a new one.",
    }


class RulesError(TilesightError):
    """The players, options or tile set asked for do not make a game."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "player_count": "A game takes one to four players, not {count}. Add or remove a name.",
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


class RecordError(TilesightError):
    """A file is no GCG record that can be replayed. ``reason``, where given, is another error."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "record_too_large": "The file is over {megabytes} MB or {lines} lines, far more than a game. "
        "Choose a GCG file of one game.",
        "record_unreadable": "The file cannot be opened ({detail}). Check its name and its permissions.",
        "not_a_record": "The file names no two players, so it is no GCG record. Choose a .gcg file.",
        "record_bad_line": "Line {line} cannot be read: {text}. "
        "Write it like “>anna: AEGL 8H GALE +10 10”, or remove it.",
        "record_unknown_nick": "Line {line} is by {nick}, who is not among the players. "
        "Correct the name, or add a #player line.",
        "record_same_nick": "Line {line} declares a player for the second time. Keep one game in a file.",
        "record_whose_line": "Line {line} could be by either player called {nick}. "
        "Give each player a nickname of their own.",
        "record_off_board": "The word in line {line} does not fit on the board. Correct its coordinate.",
        "record_wrong_letter": "The word in line {line} does not match the board at {square}. "
        "Correct its letters or its coordinate.",
        "record_too_many_blanks": "Line {line} lays more blanks than the set has. "
        "Write tiles in capitals; small letters mean blanks.",
        "record_too_many_points": "The record gives more than {most} points. Correct that number.",
        "record_encoding": "Read in the encoding {encoding}, the record lays “{text}”, which is no tile. "
        "Save the file as UTF-8, or name its tile set.",
        "record_illegal_move": "Line {line} breaks the rules. {reason}",
        "record_other_game": "The record is for {name}, which is not built in. "
        "Only the 15x15 board is known; for other tiles, name a tile set.",
    }


class RecordWarning(TilesightError):
    """What other programs will miss in an export, or what is uncertain in an import. Never raised."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "gcg_players": "Other programs hold two players only. Open this record in Tilesight.",
        "gcg_tiles": "The other program does not know these tiles, values or racks, and will refuse the "
        "record or score it otherwise.",
        "gcg_points": "GCG has no line for points by hand, so other programs will show them "
        "as challenge bonuses and time penalties.",
        "gcg_unwritten": "Some points belong to a player who has made no move, and other programs will "
        "not see them. Export the game again after their first move.",
        "gcg_penalties": "Quackle skips points that are taken away, such as those for the tiles left, "
        "so its totals will be too high. For Quackle, take the record made for it.",
        "gcg_scoreless": "Quackle ends a game by itself after six scoreless turns, with racks of its own. "
        "Its totals may differ from there on.",
        "gcg_head_start": "Other programs know no head start, and show the totals without it.",
        "gcg_left": "Other programs do not know that a player has left, and may refuse the turns after it. "
        "Open this record in Tilesight.",
        "record_impossible_rack": "The rack of turn {turns} cannot be right, so the review does without it. "
        "Check it for a tile too many or a wrong letter.",
        "gcg_swaps": "Other programs know no swapped blank, and may refuse the turns after it. "
        "Open this record in Tilesight.",
        "gcg_encoding": "The file does not tell its encoding, and was read as {encoding}. "
        "If “{text}” is spelled wrongly, save the file as UTF-8 and load it again.",
        "gcg_wordless": "Other programs show a turn of points only as a pass with a bonus, and may refuse "
        "the plays after it. Give it its word for a true record.",
        "gcg_left_out": "Woogles allows no play after six scoreless turns, so it will show only five.",
        "gcg_unfinished": "The game will be unfinished in Woogles, which then takes no other upload of "
        "yours. End it here first.",
        "gcg_joined": "The game was joined under way, and other programs cannot read its first position. "
        "Open this record in Tilesight.",
        "gcg_misfits": "Some turns do not fit, and other programs will not see them. Correct them first.",
        "gcg_surplus": "The game has more of a letter than the set holds, which Macondo and Woogles refuse. "
        "Check the turns for a misread tile.",
        "gcg_unnamed_blank": "A blank has no letter, so other programs will show it as {letter}. "
        "Name it for a true record.",
    }


class TileFileError(TilesightError):
    """A user's tile-set file cannot be used."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "tiles_too_large": "The file is over {kilobytes} kB, too large for a tile set. Choose another.",
        "tiles_encoding": "The file is not in UTF-8, so its letters are uncertain. Save it again as UTF-8.",
        "tiles_not_json": "The file is not valid JSON at line {line}. Check its commas, quotes and brackets.",
        "tiles_missing": "The file holds no single tile set. It needs “tiles”, "
        "with each letter's count and value, such as “A”: [9, 1].",
        "tiles_twice": "{name} is in the file twice. Keep one of the two.",
        "tiles_bad_entry": "The entry {name} cannot be used. Correct it after the example, or remove it.",
        "tiles_bad_size": "The set has {count} tiles. Give it {low} to {high}.",
    }


class WordListError(TilesightError):
    """A word list cannot be imported or read."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "list_too_large": "The word list is over {megabytes} MB or {millions} million lines. "
        "Choose a smaller one.",
        "list_empty": "The file has no words that these tiles can spell. "
        "Choose a text file with one word a line, in the language of the tiles.",
        "list_not_text": "The file is no text file. Save the list as plain text, with one word a line.",
        "list_encoding": "Read in the encoding {encoding}, the list has words like “{text}”. "
        "Save it again as UTF-8.",
        "list_files": "These files are not one word list. "
        "Choose one text file, one .oxt file, or a .dic file together with its .aff file.",
        "list_damaged": "The word list {name} is damaged or incomplete. Load it again from a fresh copy.",
        "list_not_saved": "The word list could not be saved ({detail}). Free some disk space and try again.",
    }
