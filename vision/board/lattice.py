"""From the locator's heat map to the 15x15 lattice that best explains it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import nets
from vision.arrays import Array, Image
from vision.board.grid import Grid, placing, project, resizing, top_view
from vision.classes import SIZE

_LEAST_HEAT = 0.15
_ON_NODE = 0.27  # squares between a peak and the node that it counts for
_REACH = 2 * SIZE  # nodes from the seed, either way
_SEEDS = 14
# Seen from a low angle, a peak's nearest neighbours can be diagonal ones.
_SHEARS = np.array(
    [[[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]]]
)
_MOST_LATTICES = 3
# A long side in pixels, with the fewest peaks that count: for a whole board, a close-up, a far one and so on.
LOOKS = ((416, 45), (200, 16), (640, 45), (120, 16), (960, 45))
COMPLETE = 215  # peaks; no other seed will do better
ANOTHER_BOARD = COMPLETE // 2  # peaks, for which the search goes on after a whole board


@dataclass(frozen=True)
class Lattice:
    grid: Grid
    peaks: int
    """How many of the 225 squares the locator saw."""
    lines: int
    """How many full rows or columns it saw, within those squares or not."""


def _peaks(pixels: Image) -> Array:
    """The centres of squares, strongest first."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % 8, 0, -width % 8, cv2.BORDER_REPLICATE)
    logits = nets.run("locator", padded[None])[0, 0]
    heat = np.pad(1 / (1 + np.exp(-logits.clip(-30, 30))), 1)
    rows, columns = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _LEAST_HEAT))
    top = heat[rows, columns]

    def between(before: Array, after: Array) -> Array:
        return np.asarray((after - before) / (2 * (2 * top - before - after) + 1e-6))

    x = columns + between(heat[rows, columns - 1], heat[rows, columns + 1])
    y = rows + between(heat[rows - 1, columns], heat[rows + 1, columns])
    return np.asarray((np.column_stack([x, y])[np.argsort(-top)] - 1) * 2 + 0.5)


def _grow(points: Array, seed: int) -> tuple[Array, Array] | None:
    """Spread a lattice from one peak: its matrix, and the nodes that have a peak."""
    steps = points - points[seed]
    near = steps[np.argsort(np.linalg.norm(steps, axis=1))[1:9]]
    sines = (near[0, 0] * near[:, 1] - near[0, 1] * near[:, 0]) / np.linalg.norm(near, axis=1)
    across = np.flatnonzero(np.abs(sines) > 0.6 * np.linalg.norm(near[0]))
    if not len(across):
        return None
    second = near[across[0]] * np.sign(sines[across[0]])
    matrix = np.vstack([np.column_stack([near[0], second, points[seed]]), [0, 0, 1]])
    fitted = np.zeros(len(points), bool)
    for radius in (1, 2, 3, 5, 8, 11, 15, 15):
        places = project(np.linalg.inv(matrix), points)
        nodes = places.round()
        on = (np.abs(places - nodes).max(1) < _ON_NODE) & (np.abs(nodes).max(1) <= radius)
        if on.sum() < 6:
            return None
        if (on == fitted).all():
            continue
        matrix, fitted = cv2.findHomography(nodes[on], points[on])[0], on
        if matrix is None or not abs(np.linalg.det(matrix)) > 1e-6:
            return None
    return matrix, nodes[on].astype(int)


def _fullest_window(matrix: Array, nodes: Array) -> Lattice:
    """A part of a board fills many windows alike, and is put in the middle of its own."""
    windows = []
    for shear in _SHEARS:
        hits, (x, y) = np.zeros((2 * _REACH + 1,) * 2, np.float32), (nodes @ shear.T + _REACH).T
        hits[y, x] = 1
        counts = cv2.boxFilter(
            hits, -1, (SIZE, SIZE), anchor=(0, 0), normalize=False, borderType=cv2.BORDER_CONSTANT
        )
        middles = np.arange(len(hits)) + SIZE // 2
        off_centre = np.abs(middles - y.mean())[:, None] + np.abs(middles - x.mean())
        row, column = divmod(int((counts - off_centre / _REACH).argmax()), len(counts))
        unshear = np.eye(3)
        unshear[:2, :2] = np.linalg.inv(shear)
        grid = Grid(matrix @ unshear @ placing(1, column - _REACH, row - _REACH))
        lines = max(int((hits.sum(axis) > 2 * SIZE / 3).sum()) for axis in (0, 1))
        windows.append(Lattice(grid, int(counts[row, column]), lines))
        if windows[-1].peaks >= min(COMPLETE, 0.9 * len(nodes)):
            break
    return max(windows, key=lambda window: window.peaks)


def unsheared(pixels: Image, grid: Grid) -> Grid:
    """A part of a board fits its window along the diagonals too, so the printed lines must tell."""
    square = 8
    view = top_view(pixels, grid, square, margin=0).sum(-1, dtype=np.float32)
    inside = np.kron(~grid.outside(pixels.shape), np.ones((square, square))) > 0
    down, right = (slope[inside] for slope in np.gradient(view))
    slopes = np.einsum("skj,kp->sjp", _SHEARS, [right, down])
    edges = slopes[:, 0] + 1j * slopes[:, 1]
    # Four times an edge's angle is the same for all sides of a square.
    best = (np.cos(4 * np.angle(edges)) @ np.hypot(right, down)).argmax()
    shear = np.eye(3)
    shear[:2, :2] = _SHEARS[best]
    return Grid(grid.shifted(7, 7).matrix @ shear).shifted(-7, -7)


def _shrunk(pixels: Image, scale: float) -> Image:
    """Halving is several times quicker than averaging by any other factor."""
    size = (max(8, round(pixels.shape[1] * scale)), max(8, round(pixels.shape[0] * scale)))
    while pixels.shape[1] >= 1.6 * size[0] and pixels.shape[0] >= 1.6 * size[1]:
        pixels = cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2))
    return cv2.resize(pixels, size)


def _best_lattice(points: Array) -> Lattice | None:
    best = None
    for seed in np.linspace(0, min(len(points), 200) * 0.7, _SEEDS).astype(int):
        if grown := _grow(points, int(seed)):
            found = _fullest_window(*grown)
            if found.grid.is_plausible and (best is None or found.peaks > best.peaks):
                best = found
            if best and best.peaks >= min(COMPLETE, 0.9 * len(points)):
                break
    return best


def find_lattices(pixels: Image, long_side: int) -> Iterator[Lattice]:
    """Look at the picture at this size. The locator knows squares of 7 to 27 pixels.

    A checked tablecloth is a lattice too, so a second one is sought among the peaks off the first.
    """
    scale = long_side / max(pixels.shape[:2])
    points = _peaks(_shrunk(pixels, scale))
    for _ in range(_MOST_LATTICES):
        if len(points) < SIZE or not (best := _best_lattice(points)):
            return
        yield replace(best, grid=Grid(resizing(1 / scale) @ best.grid.matrix))
        places = project(np.linalg.inv(best.grid.matrix), points)
        off = np.abs(places - places.round()).max(1) > _ON_NODE
        beyond = np.abs(places - SIZE // 2).max(1) > SIZE / 2
        # A cloth goes on beyond the window. Else the peaks there that lie on its nodes do so by chance.
        goes_on = off[beyond].sum() < beyond.sum() / 2
        points = points[off if goes_on else off | beyond]
        if best.peaks >= COMPLETE and len(points) < ANOTHER_BOARD:
            return
