"""What can help with a photo that gives no move, besides taking another."""

from typing import Literal

from engine import IllegalMoveError, TilesightError

Remedy = Literal["corners", "by_hand", "join", "history", "options", "settings"]

_BY_CODE: dict[str, tuple[Remedy, ...]] = {
    "no_board": ("corners",),
    "bad_corners": ("corners",),
    "board_cut_off": ("corners",),  # a grid found one row off seems to leave the picture
    "unclear_photo": ("corners", "by_hand"),
    "no_legal_play": ("by_hand",),
    "other_game": ("history", "join"),
    "tesseract_missing": ("settings",),
    "tesseract_failed": ("settings",),
}


def remedies(error: TilesightError) -> tuple[Remedy, ...]:
    if isinstance(error, IllegalMoveError):  # an option of the game forbids the play
        return ("options",)
    return _BY_CODE.get(error.code, ())


def is_other_board(error: TilesightError | None) -> bool:
    """Whether no photo of this board will ever do."""
    return error is not None and error.code in ("other_size", "larger_board", "other_layout")
