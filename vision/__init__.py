"""From a photo of the board to a proposed move.

reading = read_board(load_photo("turn1.jpg"), game.rules.tiles)
game = infer_move(game, reading).applied(game)
"""

from vision.errors import Advice, VisionError
from vision.moves.correction import Correction
from vision.moves.memory import Memory
from vision.moves.proposal import Proposal, infer_move
from vision.moves.repair import Repair
from vision.pictures.photo import MAX_PHOTO_BYTES, Photo, load_photo
from vision.reading import Reading, align
from vision.tiles.overlay import straighten
from vision.tiles.pooling import pool
from vision.tiles.rack import RackReading, read_rack
from vision.tiles.whole_board import check_reader, read_board

__all__ = [
    "MAX_PHOTO_BYTES",
    "Advice",
    "Correction",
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
