"""The pattern of a board's premium squares by their colours alone, which knows no habits of editions."""

from itertools import product

import cv2
import numpy as np

from vision.arrays import Array, Image, median
from vision.board.grid import CENTRES, OUTLINE, Grid, top_view, view_to_grid
from vision.board.square_colours import APART, PRINT_OF, ground_colours, light_and_hues, usual_near
from vision.board.square_contents import Survey
from vision.classes import SIZE, Kind

_SQUARE = 8  # pixels of the picture that corners are fitted on
_MOST_PULL = 1.6  # squares
_MARGIN = round(_MOST_PULL) + 0.5
# None, or one corner or the two of an edge along one axis.
_MOVED = np.vstack([np.zeros(4), np.eye(4), np.eye(4) + np.roll(np.eye(4), 1, 1)])
_MOVES = np.array([np.outer(corners, step) for corners, step in product(_MOVED, [*np.eye(2), *-np.eye(2)])])

_UNIT = np.array([0.12, 0.04, 0.05])  # of `light_and_hues`; plain squares differ by less than one
_MARKED = 3.0  # such units from a plain square's colour
_LEAST_WITNESSES = 3  # squares of one orbit; two will do if their colour rules out that they are the blanks
_SMALLEST = 9  # squares a side
_SYMMETRIC = 0.92  # the share of squares that are like their mirror images
_PREMIUM_SHARE = (0.12, 0.45)


def _orbits(size: int) -> Array:
    """A number for each square, the same for those that turning or mirroring the board exchanges."""
    rows, columns = np.abs(np.indices((size, size)) - size // 2)
    return np.asarray(np.maximum(rows, columns) * size + np.minimum(rows, columns))


def _free(survey: Survey) -> Array:
    return np.asarray(np.isin(survey.kinds.argmax(-1), (Kind.EMPTY, Kind.BLANK)) & ~survey.outside)


def _from_plain(survey: Survey, plain: Array) -> Array:
    """Each square's colour less that of the `plain` squares near it."""
    colours = light_and_hues(ground_colours(survey)) / _UNIT
    return np.asarray(colours - usual_near(colours, plain.ravel())).reshape(SIZE, SIZE, 3)


def differs_from_standard(survey: Survey) -> bool:
    """Whether a board that mostly fits lacks some premiums, or has more, in all its quarters alike.

    The surveyor cannot say: it has seen only the standard layout, and sees what it expects.
    """
    free, prints, orbits = _free(survey), PRINT_OF.reshape(SIZE, SIZE), _orbits(SIZE)
    plain = free & (prints == ".")
    if not plain.any():
        return False
    off = _from_plain(survey, plain)
    apart = np.linalg.norm(off, axis=-1)
    near_plain = apart < _MARKED
    # A premium ends at its lines, and a strip of gloss does not.
    around = ((APART > 0) & (APART < 2)) * (apart * plain).ravel()
    glossy = plain & ~near_plain & (around.max(1).reshape(SIZE, SIZE) > apart / 2) & survey.trusted
    lettered = survey.kinds.argmax(-1) == Kind.LETTER
    no_blank = lettered.any() and np.linalg.norm(off - median(off[lettered].T), axis=-1) > 2 * _MARKED
    # Only an orbit in which no square looks as it should is worth a closer look.
    for orbit in set(orbits[free].tolist()) - set(orbits[free & (near_plain == plain) | glossy].tolist()):
        these = free & (orbits == orbit)
        mark = prints[these][0]
        for other in "dtDT" if mark == "." else mark:
            alike = free & ~these & (prints == other)
            if min(these.sum() + ((these & no_blank).sum() > 1), alike.sum()) >= _LEAST_WITNESSES:
                premium = median(off[alike].T)
                wrong, contrast = premium * (mark == "."), np.linalg.norm(premium)
                if contrast > _MARKED and np.linalg.norm(off[these] - wrong, axis=1).max() < contrast / 4:
                    return True
    return False


def size_of_other_board(survey: Survey) -> int | None:
    """The squares a side of a symmetric pattern of premiums, where the standard one does not fit."""
    free, colours = _free(survey), light_and_hues(ground_colours(survey)).reshape(SIZE, SIZE, 3) / _UNIT
    found = None
    for size in range(_SMALLEST, SIZE + 1, 2):
        edge = _orbits(size) >= size // 2 * size
        for top, left in product(range(SIZE - size + 1), repeat=2):
            window = np.s_[top : top + size, left : left + size]
            seen = free[window]
            if seen.mean() < 0.5 or not seen[edge].any():
                continue
            marked = np.linalg.norm(colours[window] - median(colours[window][seen].T), axis=-1) > _MARKED
            alike = [(marked == turn(marked))[seen & turn(seen)] for turn in (np.rot90, np.fliplr)]
            low, high = _PREMIUM_SHARE
            if low < marked[seen].mean() < high and marked[edge & seen].mean() < 0.6:
                found = size if np.concatenate(alike).mean() > _SYMMETRIC else found
    return found


def fitted_to_premiums(pixels: Image, survey: Survey) -> Grid:
    """The grid with its corners pulled to where the empty squares of each kind are most alike in colour."""
    grid, free = survey.grid, (survey.kinds.argmax(-1) != Kind.LETTER) & ~survey.outside
    view = cv2.blur(top_view(pixels, grid, _SQUARE, _MARGIN), (5, 5))
    to_view = np.linalg.inv(view_to_grid(_SQUARE, _MARGIN))
    centres, prints = CENTRES[free], PRINT_OF[free.ravel()]
    kinds = np.array([prints == mark for mark in sorted(set(prints))], np.float32)

    pull = np.zeros((4, 2))
    for size in 0.5 ** np.arange(_SQUARE.bit_length()):  # from a square down to a pixel
        while True:
            pulls = (pull + size * _MOVES).clip(-_MOST_PULL, _MOST_PULL)
            places = np.column_stack([centres, np.ones(len(centres))]) @ (to_view @ _pulling(pulls)).swapaxes(
                1, 2
            )
            places = (places[..., :2] / places[..., 2:]).astype(np.float32)
            colours = cv2.remap(view, places, None, cv2.INTER_LINEAR).astype(float)
            colours -= colours.mean(1, keepdims=True)
            best = int((((kinds @ colours) ** 2).sum(-1) / kinds.sum(1)).sum(1).argmax())
            if best == 0:
                break
            pull = pulls[best]
    return Grid(grid.matrix @ _pulling(pull[None])[0])


def _pulling(pulls: Array) -> Array:
    """The matrices that move the outline's corners so. All at once, since a phone calls OpenCV slowly."""
    corners, to = np.column_stack([OUTLINE, np.ones(4)]), OUTLINE + pulls
    equations = np.zeros((len(pulls), 4, 2, 8))
    equations[..., 0, :3] = equations[..., 1, 3:6] = corners
    equations[..., 6:] = -to[..., None] * OUTLINE[:, None]
    solved = np.linalg.solve(equations.reshape(-1, 8, 8), to.reshape(-1, 8, 1))[..., 0]
    return np.column_stack([solved, np.ones(len(pulls))]).reshape(-1, 3, 3)
