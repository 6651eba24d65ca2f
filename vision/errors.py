"""Why a photo cannot be used, and advice on one that can."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from engine import TilesightError


class VisionError(TilesightError):
    """The photo cannot be used. The game is unchanged; take another, or enter the move by hand."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "unreadable_file": "The file cannot be opened ({reason}). Check its name and that you may read it.",
        "empty_file": "The file is empty. Take or send the photo again.",
        "not_a_picture": "This file is no picture that Tilesight knows. "
        "Use a JPEG, PNG, WebP, AVIF, TIFF or BMP photo.",
        "damaged_picture": "The picture is damaged or cut off. Take or send the photo again.",
        "file_too_large": "The file is larger than {limit} MB. Send a smaller copy of the photo.",
        "too_many_pixels": "The picture has more than {limit} megapixels. Send a smaller copy of it.",
        "heic_missing": "HEIC photos need an extra. Set the camera to JPEG (Most Compatible), "
        "or run: {command}",
        "no_board": "No board found. Photograph the board, or the new word with the squares around it.",
        "board_cut_off": "Part of the board is outside the picture. Step back.",
        "bad_corners": "Those four points do not outline a board. Put one on each corner of the grid.",
        "board_covered": "Something covers the tiles. Take hands and racks away and photograph again.",
        "board_glaring": "Glare hides the tiles. Move the lamp, or stand elsewhere, and photograph again.",
        "other_size": "This board has {count} squares a side. Tilesight scores only boards of 15 by 15.",
        "larger_board": "This board has more than 15 squares a side, like Super Scrabble. "
        "Tilesight scores only boards of 15 by 15.",
        "other_layout": "The premium squares of this board lie elsewhere than on the standard one, "
        "so the scores would be wrong. Play on a standard board.",
        "star_uncovered": "The first word must cover the centre star. Move it there and photograph again.",
        "tiles_moved_up": "All the tiles have moved up. Slide them back down and photograph again.",
        "tiles_moved_down": "All the tiles have moved down. Slide them back up and photograph again.",
        "tiles_moved_left": "All the tiles have moved left. Slide them back right and photograph again.",
        "tiles_moved_right": "All the tiles have moved right. Slide them back left and photograph again.",
        "no_legal_play": "The new tiles on {squares} are no legal play. Lay them in one line without a gap, "
        "touching the other tiles or, at first, the centre star, and photograph again.",
        "other_game": "This board does not show this game. Photograph the right board, or switch games.",
        "unclear_photo": "The tiles cannot be read well enough. Photograph again: closer, more from above, "
        "and with nothing over the board.",
        "old_photo": "This photo is from earlier in the game. Take a new one.",
        "no_rack": "No tiles found. Photograph the rack from the front, close enough to fill the picture.",
        "overfull_rack": "The photo shows {count} tiles, more than a rack holds. "
        "Photograph only your own tiles.",
        "stale_reading": "The stored reading was made by another version. Read the photo again.",
        "unknown_reader": "There is no reader called {reader}. Choose net or tesseract.",
        "tesseract_missing": "The Tesseract program is not installed. Windows: winget install "
        "UB-Mannheim.TesseractOCR; macOS: brew install tesseract; Debian or Ubuntu: "
        "sudo apt install tesseract-ocr. Or choose the net reader.",
        "tesseract_failed": "Tesseract failed ({reason}). Install it again, or choose the net reader.",
    }


@dataclass(frozen=True)
class Advice:
    """Something that the players should know about a photo that could be used."""

    code: str
    values: dict[str, Any] = field(default_factory=dict)

    MESSAGES: ClassVar[dict[str, str]] = {
        "move_closer": "The letters are small in this photo. Go closer.",
        "more_from_above": "The photo is taken from low down. Hold the camera more above the board.",
        "move_lamp": "Glare hides some squares. Move the lamp, or stand elsewhere.",
        "more_light": "The photo is dark. Turn on more light.",
        "hold_still": "Some letters are hard to read. Hold the camera still and let it focus.",
        "uncover": "Something covers part of the board. Take hands and racks away.",
        "step_back": "This photo shows too little of the board. Step back a little.",
        "loose_tile": "The tile on {square} may not belong there. Lay it straight on its square, "
        "or take it off the board.",
        "knocked_tile": "The {letter} from {square} has slipped off its square. Push it back.",
        "missing_tile": "The game has {letter} on {square}, but that square is empty. "
        "Put the tile back, or correct that turn.",
        "other_tile": "The game has {letter} on {square}, but the photo shows another tile. "
        "Photograph again, or correct that turn.",
        "straighten": "Some tiles lie off their squares. Push each onto its own.",
        "stray_tile": "The tile on {square} belongs to no play. Take it off the board.",
        "open_question": "No photo has shown {square} since the word there was laid. "
        "That turn's score may still change.",
        "swapped_blank": "The blank on {square} has given way to the letter {letter}. "
        "It still counts as a blank.",
        "other_letter": "This tile set has no {letter}.",
        "several_plays": "This photo shows {count} plays. Check who played what.",
        "other_values": "The numbers on the tiles do not fit this tile set: {letter} shows {seen}, "
        "not {expected}.",
    }

    def __str__(self) -> str:
        return self.MESSAGES[self.code].format(**self.values)
