"""Gives each tile that the finder sees on the board its square, and marks what else lies there.

The surveyor judges squares, and is the better judge while every tile sits on one. Where a tile lies
askew or between two, the finder overrules it.
"""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from vision import classes
from vision.arrays import Array, log_sum, median, normalised
from vision.board.grid import CENTRES, view_to_grid
from vision.board.square_contents import Survey
from vision.classes import FIND_CELL, FIND_SIDE, SIZE, Kind
from vision.nats import MOST_VOICE
from vision.reading import LEANING, PLAINLY_ON
from vision.tiles.finder import CLEAR, Found, distances, look_for_tiles, tiles_in

_SQUARES = CENTRES.reshape(-1, 2)
_MARGIN = 0.5  # squares around the grid that the finder sees: one cell
_REACH = 0.88  # squares; no tile is counted further from where it lies
_LONGEST_PUSH = 7  # tiles that give way to one
_OVER_THE_EDGE = 0.6  # squares from the middle of the outermost; beyond that a tile lies beside the board
_ASIDE, _ASKEW = 0.2, np.radians(12)  # the surveyor has seen little of more than this
_SAME_TILE = 0.62  # squares between two opinions on a centre
_MOST_PARALLAX = 0.25  # squares by which all faces may seem shifted, since tiles differ in height
_OVERHANG = 0.85  # squares from a tile's centre to the middle of a square that it reaches well into
_TRUST, _UNSEEN_COST = 1.5, 2.0  # its nats count so; less these for what may be printing
_CLEAR_OF = 0.75  # squares that a faint find must keep from a clear one
_MAYBE_EMPTY = np.log(0.25)  # log-probability
_FOREIGN = 1.0  # log-odds


@dataclass(frozen=True, eq=False)
class Placement:
    """Each array is by row and column."""

    survey: Survey
    """Put right where a tile is astray."""
    unsurveyed: Array
    """The squares for which the finder has a tile, and the surveyor none or hardly one."""
    offsets: Array
    """Right and down from the middle of the square, less the shift that all tiles share."""
    angles: Array
    """Clockwise radians by which a tile must be cut out, and zero if it is about straight."""
    overhung: Array
    """The empty squares that have a part of a neighbour's tile on them."""
    foreign: Array


def _within_reach(x: float, y: float) -> dict[int, float]:
    """The squares on which a tile may be counted, with its squared distance from each."""
    columns, rows = ({int(at // 1), int(at // 1) + 1} & set(range(SIZE)) for at in (x, y))
    return {
        row * SIZE + column: (column - x) ** 2 + (row - y) ** 2
        for row, column in product(sorted(rows), sorted(columns))
        if max(abs(column - x), abs(row - y)) < _REACH
    }


def assign(centres: Array, clear: Array) -> Array:
    """For each tile the number of its square, or -1 if none is free within reach.

    The sum of the squared distances is kept small, so a word that was pushed together spreads out again.
    A tile that is not `clear` gets its nearest square or none.
    """
    owners: dict[int, int] = {}

    def cheapest(tile: int, taken: frozenset[int]) -> tuple[float, dict[int, int]]:
        """A square for this tile, and one for each that must then give way."""
        ways: list[tuple[float, dict[int, int]]] = [(np.inf, {})]
        for square, cost in _within_reach(*centres[tile]).items():
            if square not in owners:
                ways.append((cost, {square: tile}))
            elif square not in taken and len(taken) < _LONGEST_PUSH:
                more, moves = cheapest(owners[square], taken | {square})
                now = _within_reach(*centres[owners[square]])[square]
                ways.append((cost + more - now, moves | {square: tile}))
        return min(ways, key=lambda way: way[0])

    nearest = centres.round().clip(0, SIZE - 1)
    numbers = (nearest @ (1, SIZE)).astype(int).tolist()
    for tile in np.lexsort([np.hypot(*(centres - nearest).T), ~clear]).tolist():
        if numbers[tile] not in owners:
            owners[numbers[tile]] = tile
        elif clear[tile]:
            owners |= cheapest(tile, frozenset())[1]
    squares = np.full(len(centres), -1)
    squares[list(owners.values())] = list(owners)
    return squares


def _groups(squares: set[int]) -> list[set[int]]:
    """These numbered squares, split into those that hang together."""
    left, groups = set(squares), []
    while left:
        group = [left.pop()]
        for square in group:
            row = square // SIZE
            near = {square - SIZE, square + SIZE, *(s for s in (square - 1, square + 1) if s // SIZE == row)}
            group += near & left
            left -= near
        groups.append(set(group))
    return groups


def _as_words(squares: Array, centres: Array, clear: Array) -> Array:
    """A tile between two squares takes the one on which it joins more of the others."""
    squares, leans = squares.copy(), centres - _SQUARES[squares]
    for tile in np.flatnonzero(clear & (squares >= 0) & (np.abs(leans).max(1) > LEANING)):
        axis, taken = np.abs(leans[tile]).argmax(), set(squares[clear].tolist()) - {-1}
        step = np.sign(leans[tile, axis]).astype(int)
        other = int(squares[tile] + step * (1, SIZE)[axis])
        free = 0 <= _SQUARES[squares[tile], axis] + step < SIZE and other not in squares
        if free and len(_groups(taken - {squares[tile]} | {other})) < len(_groups(taken)):
            squares[tile] = other
    return squares


def _on_the_rim(squares: Array, centres: Array, survey: Survey) -> Array:
    """The tiles that hang over the edge, unless a word may lead to them: players put leftovers there."""
    over = (np.abs(centres - SIZE // 2).max(1) > SIZE // 2 + PLAINLY_ON) & (squares >= 0)
    outer = set(squares[over].tolist())
    taken = np.append(squares[squares >= 0], np.flatnonzero(survey.kinds.argmax(-1) != Kind.EMPTY))
    return np.isin(
        squares, [square for group in _groups(set(taken.tolist())) if group <= outer for square in group]
    )


def _common_shift(centres: Array) -> Array:
    """It counts for less where few tiles show it: they may have been pushed together."""
    if not len(centres):
        return np.zeros(2)
    shift = median((centres - centres.round()).T) * len(centres) / (len(centres) + 4)
    return np.asarray(shift.clip(-_MOST_PARALLAX, _MOST_PARALLAX))


def _in_place(found: Found, centres: Array) -> Array:
    return np.asarray((np.abs(found.centres - centres).max(1) < _ASIDE) & (np.abs(found.angles) < _ASKEW))


def _may_be_printing(found: Found, survey: Survey, places: tuple[Array, Array]) -> Array:
    """Those on a square that is bare to the surveyor, unless they plainly lie across its lines."""
    bare = survey.kinds[places].argmax(-1) == Kind.EMPTY
    return np.asarray(bare & (_in_place(found, CENTRES[places]) | (found.nats < CLEAR)))


def _worth_a_square(found: Found, survey: Survey) -> Found:
    """The reader will check a letter, but nothing checks a blank: it must be clear, and no bare square."""
    found = found[np.abs(found.centres - SIZE // 2).max(1) < SIZE // 2 + _OVER_THE_EDGE]
    columns, rows = found.centres.round().clip(0, SIZE - 1).astype(int).T
    clear = (found.nats > 0) & ~(_may_be_printing(found, survey, (rows, columns)) & (found.blank > 0))
    apart = (distances(found.centres, found.centres[clear]) > _CLEAR_OF).all(1)
    return found[clear | (found.blank < 0) & apart]


def _foreign(cells: Array) -> Array:
    """Each square has a cell in its middle, and shares one with each neighbour."""
    return np.asarray(cells[2::2, 2::2, classes.FIND_FOREIGN] > _FOREIGN)


def _overhung(survey: Survey, astray: Found) -> Array:
    """The squares that these tiles reach into, unless the surveyor sees another tile there."""
    near = (np.abs(_SQUARES[:, None] - astray.centres).max(-1) < _OVERHANG).any(1)
    same = (distances(survey.face_centres.reshape(-1, 2), astray.centres) < _SAME_TILE).any(1)
    sees_a_tile = np.isin(survey.kinds.argmax(-1), (Kind.LETTER, Kind.BLANK))
    return np.asarray(near.reshape(SIZE, SIZE) & (same.reshape(SIZE, SIZE) | ~sees_a_tile))


def _overruled(survey: Survey, found: Found, places: tuple[Array, Array], overhung: Array) -> Survey:
    """The survey with these tiles on these squares, and nothing on the overhung ones."""
    outputs = survey.outputs.copy()
    kinds, offsets = (
        outputs[1:-1, 1:-1, part] for part in (classes.SURVEY_KINDS, classes.SURVEY_FACE_OFFSET)
    )
    kinds[overhung], offsets[overhung] = (0, -MOST_VOICE, -MOST_VOICE, -2 * MOST_VOICE), 0
    surveyed = survey.kinds_in_view[places]
    printing = _may_be_printing(found, survey, places)
    nats = np.minimum(_TRUST * found.nats, MOST_VOICE) - _UNSEEN_COST * printing
    nats = np.maximum(nats, log_sum(surveyed[:, Kind.LETTER :]) - surveyed[:, Kind.EMPTY])
    blank = np.where(
        printing, -2 * MOST_VOICE, found.blank.clip(-MOST_VOICE, MOST_VOICE)
    )  # the star is no blank
    faces = normalised(np.column_stack([np.zeros(len(found)), blank]))
    kinds[places] = np.column_stack([-nats, faces, np.full(len(found), -2 * MOST_VOICE)])
    offsets[places] = 10 * (found.centres - CENTRES[places])
    return replace(survey, outputs=outputs)


def _by_square(places: tuple[Array, Array], values: Array) -> Array:
    array = np.zeros((SIZE, SIZE, *values.shape[1:]), values.dtype)
    array[places] = values
    return array


def place_tiles(survey: Survey) -> Placement:
    cells = look_for_tiles(survey.half_view[FIND_CELL:-FIND_CELL, FIND_CELL:-FIND_CELL])
    found = _worth_a_square(tiles_in(cells).placed(view_to_grid(FIND_SIDE, _MARGIN)), survey)
    centres = found.centres - _common_shift(found.centres[found.nats > 0])
    centres = centres.clip(-_OVER_THE_EDGE, SIZE - 1 + _OVER_THE_EDGE)
    squares = _as_words(assign(centres, found.nats > 0), centres, found.nats > 0)
    surplus = centres[(squares < 0) & (found.nats > 0)]
    foreign = _foreign(cells) | (np.abs(CENTRES[:, :, None] - surplus).max(-1) < _SAME_TILE).any(-1)

    on_the_rim = _on_the_rim(squares, centres, survey)
    leftovers, counted = found[on_the_rim], (squares >= 0) & ~on_the_rim
    found, centres, places = found[counted], centres[counted], np.divmod(squares[counted], SIZE)
    has_tile, askew = _by_square(places, np.ones(len(found), bool)), np.abs(found.angles) > _ASKEW
    # The surveyor follows a tile a little way off its square.
    followed = np.abs(found.centres - survey.face_centres[places]).max(1) < _ASIDE / 2
    kinds = survey.kinds[places].argmax(-1)
    unsurveyed = _by_square(places, survey.kinds[places][:, Kind.EMPTY] > _MAYBE_EMPTY)
    astray = ~_in_place(found, CENTRES[places]) & (askew | ~followed | (kinds != Kind.LETTER))
    astray &= (found.nats > 0) | (kinds != Kind.HIDDEN)
    overhung = _overhung(survey, Found.joined([found[astray & (found.nats > 0)], leftovers]))
    overhung &= ~has_tile & ~foreign
    if (disputed := astray | (kinds == Kind.EMPTY)).any() or overhung.any():
        survey = _overruled(survey, found[disputed], (places[0][disputed], places[1][disputed]), overhung)
    offsets, angles = _by_square(places, centres - CENTRES[places]), _by_square(places, found.angles * askew)
    return Placement(survey, unsurveyed, offsets, angles, overhung, foreign)
