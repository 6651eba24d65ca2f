"""What the application itself refuses, beside the errors of the engine and of vision."""

from typing import ClassVar

from engine import TilesightError


class TableError(TilesightError):
    """A change was refused, and the game is as it was."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "stale_revision": "The game has changed in the meantime, so nothing was recorded. "
        "Look at it, and try again if need be.",
        "not_allowed": "This device may not change this game. Scan the table's QR code to play, "
        "or ask the organiser if its round is over.",
        "nothing_to_undo": "There is nothing to undo yet.",
        "nothing_to_redo": "There is nothing to redo.",
        "draft_changed": "The move was corrected just now, so nothing was recorded. Check it and tap again.",
        "move_waits": "A move is still waiting, so nothing was recorded. Commit or discard it first.",
        "points_missing": "Type the points first.",
        "total_missing": "Enter the points of {name} so far, or 0.",
        "no_open_photo": "No photo is waiting. Take one first.",
        "no_such_game": "This game does not exist, or it was deleted. Start a new one.",
        "no_such_table": "This table was removed. Scan the QR code of another.",
        "no_such_photo": "This photo is no longer stored. Take a new one.",
        "upload_too_large": "This file is larger than {megabytes} MB. Send a smaller one.",
        "other_camera": "Another camera is watching this game. Stop that one first.",
        "same_names": "Two players are called {name}. Give each a name of their own.",
        "bad_table_name": "A table needs a name of its own, of at most {longest} characters. Choose another.",
    }
