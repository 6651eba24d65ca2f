"""What the nets tell apart. The order of each list is part of the shipped models."""

from enum import IntEnum

from engine import Square, board

# The letters of every shipped tile set. New ones go last, so that a reader can start from the one before.
LETTERS = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *"ÁÄÅĄÇĆČĎÉĘĚÍĹĽŁÑŃŇÓÔÖŔŘŚŠŤÚÜŮÝŹŻŽ",
    *("CH", "LL", "RR", "L·L", "NY", "Æ", "Ø"),
)
# How often training shows each: the many letters with a mark are rarer.
SHOWN = tuple(1 if len(letter) == 1 and not letter.isascii() else 3 for letter in LETTERS)
DRAWN_FACE = len(LETTERS)  # a blank that bears a sign or a picture; the last of the faces with ink
BLANK_FACE = DRAWN_FACE + 1
NO_FACE = BLANK_FACE + 1
FACES = NO_FACE + 1
VALUES = 11  # the small number on a tile: none, or 1 to 10
POSES = 8  # four quarter turns, then the same seen in a mirror
EMBEDDING = 64


class Kind(IntEnum):
    """What lies at a place of the lattice."""

    EMPTY = 0
    LETTER = 1
    BLANK = 2
    HIDDEN = 3


# The board's printing: plain, double and triple letter, double and triple word, and beyond the grid.
PRINTS = ".dtDT#"
SIZE = board.SIZE
LAYOUT = tuple("".join(Square(row, col).premium.value for col in range(SIZE)) for row in range(SIZE))

# The surveyor's numbers for one place.
SURVEY_KINDS = slice(0, 4)
SURVEY_PRINTS = slice(4, 9)
SURVEY_BEYOND = 9
SURVEY_OFFSETS = slice(10, 14)  # of the tile's face, then of the printed square, in tenths of a square
SURVEY_FACE_OFFSET = slice(10, 12)
SURVEY_OUTPUTS = 14

# The reader's numbers for one tile.
READ_FACES = slice(0, FACES)
READ_VALUES = slice(FACES, FACES + VALUES)
READ_POSES = slice(READ_VALUES.stop, READ_VALUES.stop + POSES)
READ_EMBEDDING = slice(READ_POSES.stop, READ_POSES.stop + EMBEDDING)

# The finder's numbers for one cell of a picture, about the tile whose centre is near.
FIND_CELL = 8  # pixels
FIND_SIDE = 16  # pixels; a square's side when it looks at a board
FIND_TILE, FIND_BLANK, FIND_FOREIGN = 0, 1, 2  # log-odds; the last of a thing that is no tile and no printing
FIND_OFFSET = slice(3, 5)  # to the centre, in half cells
FIND_TURN = slice(5, 7)  # cosine and sine of four times the angle, since a tile has four like sides
FIND_SHAPE = slice(7, 10)  # the log of its size over `FIND_SIDE`, and its stretch along and across the axes
FIND_SHAPE_SCALE = 4
FIND_OUTPUTS = 10
