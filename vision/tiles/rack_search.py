"""Which tiles of a photo are the rack's: the nearest group that is not on the board."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.board.grid import Grid, placing, project, resizing
from vision.board.lattice import ANOTHER_BOARD, find_lattices
from vision.board.location import locate
from vision.classes import FIND_CELL, SIZE
from vision.errors import VisionError
from vision.tiles.finder import CLEAR, Found, distances, look_for_tiles, tiles_in

Levels = list[tuple[Image, float]]
"""Ever smaller copies of a photo, each with its scale."""

MOST_TILES = 8
# Pixels. A tile may be from a thirtieth to a third of the photo; the first size is for smaller ones.
_LONG_SIDES = (672, 448, 300, 200, 132, 88)
_SIZES = (11.5, 30)  # pixels at which the finder is believed
_OVERLAP = 0.55  # tile sides; a weaker find so near is the same tile, or its digit
TOUCHING, _NEAR = 1.6, 4.5  # tile sides between centres
_LIKE_SIZE = np.log(1.45)  # between neighbours, which perspective explains
_OFF_LINE = 0.6  # tile sides
_CLOSE_UP, _CLOSE_SIDE = 96, 20  # pixels of the picture around one tile, and of that tile
_CLOSE_REACH = 1.5  # tile sides; only its neighbours lie as it does
_UNSEEN = -3.0  # nats for a tile that a look should have shown and did not
_RIM = 1.1  # squares around the grid, where a board has its logo and its coordinates
_TILE_SIZES = (0.75, 1.8)  # squares; the letters of a logo are smaller, and a tile on a rack seems larger


def _pyramid(pixels: Image, long_sides: Sequence[int]) -> Levels:
    step = max(1, max(pixels.shape[:2]) // long_sides[0])  # shrinking by a whole factor is much quicker
    rows, columns = (max(1, length // step) for length in pixels.shape[:2])
    picture = cv2.resize(
        pixels[: rows * step, : columns * step], (columns, rows), interpolation=cv2.INTER_AREA
    )
    levels = []
    for long_side in long_sides:
        scale = long_side / max(pixels.shape[:2])
        size = [max(FIND_CELL, round(length * scale)) for length in pixels.shape[1::-1]]
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        levels.append((picture, scale))
    return levels


def _strongest(found: Found) -> Found:
    """Without the finds that lie on a clearer one."""
    found = found[np.argsort(-found.nats)]
    on = distances(found.centres, found.centres) < _OVERLAP * np.maximum.outer(found.sizes, found.sizes)
    kept: list[int] = []
    for index in range(len(found)):
        kept += [] if on[index, kept].any() else [index]
    return found[np.array(kept, int)]


def _at_any_size(levels: Levels) -> Found:
    finds = []
    for picture, scale in levels:
        found = tiles_in(look_for_tiles(picture))
        believed = (found.sizes > _SIZES[0]) & (found.sizes < _SIZES[1]) & (found.nats > 0)
        finds.append(found[believed].placed(resizing(1 / scale)))
    return _strongest(Found.joined(finds))


def _promising(found: Found) -> Array:
    """The reader will check a letter, so that may be fainter."""
    return np.asarray(found.nats > np.where(found.blank > 0, CLEAR, CLEAR / 3))


def _linked(found: Found, reach: float) -> Array:
    sizes = found.sizes
    alike = np.abs(np.log(sizes[:, None] / sizes)) < _LIKE_SIZE
    return np.asarray(
        alike & (distances(found.centres, found.centres) < reach * (sizes[:, None] + sizes) / 2)
    )


def _connected(links: Array) -> Array:
    """For each tile, all that a chain of links leads to."""
    while not np.array_equal(wider := links.astype(np.float32) @ links > 0, links):
        links = wider
    return links


def _on_line_with(found: Found, group: Found) -> Array:
    """The tiles that could stand on the same rack."""
    centres, middle = group.centres, group.centres.mean(0)
    if len(centres) > 1:
        across = np.linalg.svd(centres - middle)[2][1]
    else:
        across = group.sides[0, :, 1] / np.hypot(*group.sides[0, :, 1])
    return np.asarray(np.abs((found.centres - middle) @ across) < _OFF_LINE * found.sizes)


def _is_a_row(found: Found) -> bool:
    clear = found[_promising(found)]
    return len(clear) > 3 and bool(_on_line_with(clear, clear).all())


def _groups(found: Found) -> Array:
    """For each tile, those that it lies squarely against, as in a row or a crossword and not in a heap."""
    steps = np.linalg.solve(found.sides[:, None], (found.centres - found.centres[:, None])[..., None])[..., 0]
    squarely = np.abs(steps).min(-1) < _OFF_LINE / 2
    return _connected(_linked(found, TOUCHING) & squarely & squarely.T)


def _board(pixels: Image, found: Found) -> Grid | None:
    """Looked for only where the tiles are more than one plain rack."""
    clear = found[_promising(found)]
    if len(clear) <= MOST_TILES and (_is_a_row(clear) or _groups(clear).all()):
        return None
    lattice = next(find_lattices(pixels, _LONG_SIDES[1]), None)
    if lattice is None or lattice.peaks < ANOTHER_BOARD:
        return None
    try:
        return locate(pixels)[0].grid
    except VisionError as error:
        return None if error.code == "no_board" else lattice.grid


def _beside(found: Found, board: Grid | None, rim: bool) -> Found:
    """Without the board's tiles and its printing. A rack that is held over it has larger tiles."""
    if board is None or not len(found):
        return found
    ends = found.centres[:, None] + np.array([[0, 0], [1, 0], [0, 1]]) @ found.sides.transpose(0, 2, 1)
    places = project(np.linalg.inv(board.matrix), ends)
    short, long = np.sort(np.linalg.norm(places[:, 1:] - places[:, :1], axis=-1)).T
    beyond = np.abs(places[:, 0] - SIZE // 2).max(1) - SIZE / 2
    laid = (beyond < 0) & (np.log(short) < _LIKE_SIZE)
    plain = (found.nats > 2 * CLEAR) & (rim | (beyond > _RIM))
    expected = (beyond > _RIM) & (long < _TILE_SIZES[1])
    return found[~laid & (long > _TILE_SIZES[0]) & (expected | plain)]


def _nearest_group(found: Found) -> tuple[Array, bool, Array]:
    """The tiles that take up most of the photo with those that go with them, if in a row, and any rivals."""
    groups = _groups(found)
    weights = found.sizes**2 / (1 + np.exp(2 * (CLEAR - found.nats))) * np.where(found.blank > 0, 0.3, 1)
    counts = groups.sum(1)
    on_a_board = counts > MOST_TILES + 1
    chosen = groups[np.argmax(groups @ weights * np.minimum(1, MOST_TILES / counts) / (1 + 3 * on_a_board))]
    while True:
        near, far, anywhere = (_linked(found, reach)[chosen].any(0) for reach in (_NEAR, MOST_TILES, np.inf))
        clear = _promising(found) & ~on_a_board & ~chosen
        on_line = _on_line_with(found, found[chosen])
        in_a_row = bool(counts[chosen].max() > 3 and on_line[chosen].all())
        more = groups[clear & (far & on_line | near & (not in_a_row))].any(0)
        if not more.any() or (chosen | more).sum() > MOST_TILES + 1:
            return chosen, in_a_row, clear & (found.blank < 0) & (far | anywhere & (found.nats > CLEAR))
        chosen = chosen | more


def _close_looks(levels: Levels, rough: Found) -> Found:
    """Each tile and its neighbours once more, seen square on."""
    middle = (_CLOSE_UP - 1) / 2
    views = np.tile(np.eye(3), (len(rough), 1, 1))
    views[:, :2, :2], views[:, :2, 2] = rough.sides / _CLOSE_SIDE, rough.centres
    pictures = []
    for view, size in zip(views, rough.sizes, strict=True):
        picture, scale = min(levels, key=lambda level: abs(np.log(level[1] * size / (1.2 * _CLOSE_SIDE))))
        matrix, flags = (
            resizing(scale) @ view @ placing(1, -middle, -middle),
            cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        pictures.append(
            cv2.warpPerspective(
                picture, matrix, (_CLOSE_UP,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE
            )
        )
    cells, finds = look_for_tiles(np.vstack(pictures)), []
    for view, part in zip(views, np.split(cells, len(views)), strict=True):
        found = tiles_in(part).placed(placing(1, -middle, -middle))
        finds.append(found[np.hypot(*found.centres.T) < _CLOSE_REACH * _CLOSE_SIDE].placed(view))
    return Found.joined(finds)


def _agreed(looks: Found, rough: Found) -> Found:
    """Each tile with the mean of the looks that were taken from these places."""
    leaders = _strongest(looks)
    same = distances(leaders.centres, looks.centres) < _OVERLAP * leaders.sizes[:, None]
    within = np.linalg.solve(rough.sides, (leaders.centres[:, None] - rough.centres)[..., None])[..., 0]
    missed = np.maximum(
        (np.hypot(within[..., 0], within[..., 1]) < 0.85 * _CLOSE_REACH).sum(1) - same.sum(1), 0
    )
    nats = (same @ looks.nats + _UNSEEN * missed) / (same.sum(1) + missed)
    # Near 45 degrees two looks may name the sides differently.
    alike = same & (np.abs(leaders.angles[:, None] - looks.angles) < np.pi / 4)
    shares = alike / alike.sum(1, keepdims=True)
    sides = (shares @ looks.sides.reshape(-1, 4)).reshape(-1, 2, 2)
    return Found(shares @ looks.centres, sides, nats, shares @ looks.blank)


def find_rack(pixels: Image, *, rim: bool) -> tuple[Found, bool]:
    """What may be the rack's tiles, faint ones among them, and whether others of their size lie near.

    Without `rim`, nothing on a board's rim counts.
    """
    levels = _pyramid(pixels, _LONG_SIDES[1:])
    found = _at_any_size(levels)
    board = _board(pixels, found)
    if board or (found.nats > CLEAR).sum() < 2:
        far = _pyramid(pixels, _LONG_SIDES[:1])
        levels, found = far + levels, _strongest(Found.joined([found, _at_any_size(far)]))
        board = board or _board(pixels, found)
    found = _beside(found, board, rim)
    if not len(found):
        return found, False
    tiles, rivals = _nearest_rack(levels, found, board, rim)
    if _promising(tiles).sum() > MOST_TILES + 1:
        # Too many for a rack, as when the bag's tiles are laid out. A row behind them may be one.
        rest = found[distances(found.centres, tiles.centres).min(1) > TOUCHING * found.sizes]
        if len(rest) and _is_a_row(other := _nearest_rack(levels, rest, board, rim)[0]):
            return other, True
    return tiles, rivals


def _nearest_rack(levels: Levels, found: Found, board: Grid | None, rim: bool) -> tuple[Found, bool]:
    """The nearest group as closer looks show it, and whether it has rivals."""
    chosen, in_a_row, rivals = _nearest_group(found)
    rough = further = found[chosen]
    looks: list[Found] = []
    # A row may go on where its tiles were too small or too slanted for the first look.
    while len(further) and len(rough) <= 2 * MOST_TILES:
        looks.append(_close_looks(levels, further))
        tiles = _beside(_agreed(Found.joined(looks), rough), board, rim)
        tiles = tiles[_on_line_with(tiles, found[chosen])] if in_a_row else tiles
        new = (distances(tiles.centres, rough.centres) > _OVERLAP * tiles.sizes[:, None]).all(1)
        further = tiles[new & _promising(tiles)]
        rough = Found.joined([rough, further])
    return rough if len(further) else tiles, bool(rivals.any())
