"""From a photo of the board to a proposed move.

reading = read_board(load_photo("turn1.jpg"), game.rules.tiles)
game = infer_move(game, reading).applied(game)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from vision.errors import Advice, VisionError
from vision.moves.repair import Repair
from vision.pictures.photo import MAX_PHOTO_BYTES, Photo, load_photo

if TYPE_CHECKING:
    from vision.moves.memory import Memory
    from vision.moves.proposal import Proposal, infer_move
    from vision.reading import Reading, align
    from vision.tiles.overlay import straighten
    from vision.tiles.pooling import pool
    from vision.tiles.rack import RackReading, read_rack
    from vision.tiles.whole_board import check_reader, read_board
else:
    # These need NumPy and OpenCV, for which no start should wait.
    _AT_FIRST_USE = {
        "moves.memory": ("Memory",),
        "moves.proposal": ("Proposal", "infer_move"),
        "reading": ("Reading", "align"),
        "tiles.overlay": ("straighten",),
        "tiles.pooling": ("pool",),
        "tiles.rack": ("RackReading", "read_rack"),
        "tiles.whole_board": ("check_reader", "read_board"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _AT_FIRST_USE.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"vision.{module}"), name))
        raise AttributeError(f"module 'vision' has no attribute {name!r}")


__all__ = [
    "MAX_PHOTO_BYTES",
    "Advice",
    "Memory",
    "Photo",
    "Proposal",
    "RackReading",
    "Reading",
    "Repair",
    "VisionError",
    "align",
    "check_reader",
    "infer_move",
    "load_photo",
    "pool",
    "read_board",
    "read_rack",
    "straighten",
]
