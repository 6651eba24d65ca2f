"""Where the lattice lies in a photo, and pictures cut along it. Training cuts with the same code."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.classes import SIZE

SURVEY_PIXELS = 32  # a square's side in the picture that the survey net sees
FACE_PIXELS = 48  # the side of the picture of one tile
FACE_SPAN = 1.2  # squares that this picture covers
TILE_HEIGHT = 0.18  # squares; real tiles are 3 to 5 mm thick on squares of about 20 mm

# (column, row) of every square's centre, indexed by row and column.
CENTRES = np.stack(np.meshgrid(np.arange(SIZE), np.arange(SIZE)), -1).astype(np.float64)
OUTLINE = np.array([[-0.5, -0.5], [14.5, -0.5], [14.5, 14.5], [-0.5, 14.5]])
_AROUND = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 0.9  # squares that hold a face at any angle
_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
_MIRROR = np.diag([-1.0, 1, 1])
_FOCAL_LENGTHS = np.geomspace(0.6, 2.4, 16)  # in long sides of the photo; a phone has about 0.8


def project(matrix: Array, points: Array) -> Array:
    flat = np.asarray(points, np.float64).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, matrix).reshape(np.shape(points))


def placing(scale: float, x: float, y: float) -> Array:
    """The matrix that scales and then shifts."""
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1.0]])


def resizing(scale: float) -> Array:
    """Where `cv2.resize` takes a pixel's centre."""
    return placing(scale, (scale - 1) / 2, (scale - 1) / 2)


def moved_by(array: Array, rows: int, columns: int, fill: Array | float = 0) -> Array:
    """At each place what lay so many rows and columns further along, or `fill` if nothing did."""
    moved = np.full_like(array, fill)
    to, source = (
        [np.s_[max(-n, 0) : -n if n > 0 else None] for n in (s * rows, s * columns)] for s in (1, -1)
    )
    moved[*to] = array[*source]
    return moved


def pose_matrix(pose: int) -> Array:
    """Takes a place in `in_pose(array, pose)` to its place in `array`, both counted from the middle."""
    turn = np.linalg.matrix_power(_TURN, pose % 4)
    return np.asarray(_MIRROR @ turn if pose >= 4 else turn)


@dataclass(frozen=True, eq=False)
class Grid:
    """`matrix` takes (column, row) of a square's centre to the photo's pixels."""

    matrix: Array

    @classmethod
    def from_corners(cls, corners: Array) -> Grid:
        """From the outer corners of A1, O1, O15 and A15."""
        return cls(cv2.getPerspectiveTransform(OUTLINE.astype(np.float32), corners.astype(np.float32)))

    @property
    def corners(self) -> Array:
        return project(self.matrix, OUTLINE)

    @property
    def square_pixels(self) -> float:
        """The mean side of a square in the photo."""
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32)))) / SIZE

    @property
    def foreshortening(self) -> float:
        """1 from straight above, 0.5 from 30 degrees over the table."""
        centre, right, down = project(self.matrix, np.array([[7, 7], [8, 7], [7, 8]]))
        long, short = np.linalg.svd(np.array([right - centre, down - centre]), compute_uv=False)
        return float(short / long)

    @property
    def is_plausible(self) -> bool:
        """Whether a camera could see a board so: all of it in front, and not squeezed to a line."""
        depths = np.column_stack([OUTLINE, np.ones(4)]) @ self.matrix[2]
        in_front = bool(np.isfinite(self.matrix).all() and (depths / depths[0] > 0.1).all())
        return in_front and self.square_pixels > 3 and self.foreshortening > 0.15

    def outside(self, shape: tuple[int, ...], places: Array = CENTRES) -> Array:
        """Which of these places lie beyond the edge of such a photo."""
        points = project(self.matrix, places)
        return np.asarray(((points < 0) | (points > shape[1::-1])).any(-1))

    def side_in(self, shape: tuple[int, ...]) -> float:
        """`square_pixels` of the squares in such a photo. Those outside a close-up can be far larger."""
        inside = CENTRES[~self.outside(shape)]
        if len(inside) in (0, SIZE * SIZE):
            return self.square_pixels
        depth = self.matrix[2] @ (*inside.mean(0), 1)
        return float(np.sqrt(abs(np.linalg.det(self.matrix) / depth**3)))

    def shifted(self, columns: float, rows: float) -> Grid:
        return Grid(self.matrix @ placing(1, columns, rows))

    def in_pose(self, pose: int) -> Grid:
        """The grid whose squares are `in_pose(squares, pose)`."""
        return Grid(self.matrix @ placing(1, 7, 7) @ pose_matrix(pose) @ placing(1, -7, -7))

    def raised(self, shape: tuple[int, ...], height: float = TILE_HEIGHT) -> Grid:
        """The grid at the height of the tiles' faces, for the camera that best explains it."""
        long_side = max(shape[:2])
        to_pixels = placing(long_side, shape[1] / 2, shape[0] / 2)
        centred = np.linalg.inv(to_pixels) @ self.matrix @ placing(1, 7, 7)
        centred /= centred[2, 2]
        lenses = np.stack([_FOCAL_LENGTHS, _FOCAL_LENGTHS, np.ones_like(_FOCAL_LENGTHS)], 1)
        across, down, origin = (centred[:, axis] / lenses for axis in range(3))
        width, depth = np.linalg.norm(across, axis=1), np.linalg.norm(down, axis=1)
        skew = (across * down).sum(1) / (width * depth)
        # Squares are right-angled, but up to 8% longer than wide.
        misfit = (skew / 0.02) ** 2 + (np.log(width / depth) / 0.06) ** 2
        best = np.argmin(misfit + (np.log(_FOCAL_LENGTHS / 0.85) / 0.4) ** 2)
        up = np.cross(across[best], down[best]) / np.sqrt(width[best] * depth[best])
        up *= -np.sign(up @ origin[best])
        centred[:, 2] += height * up * lenses[best]
        return Grid(to_pixels @ centred @ placing(1, -7, -7))


def _halved_for(pixels: Image, grid: Grid, wanted: float) -> tuple[Image, Array]:
    """Halve the photo until warping it to `wanted` pixels a square skips no detail."""
    matrix, have = grid.matrix, min(grid.square_pixels, grid.side_in(pixels.shape))
    while have > 1.7 * wanted and min(pixels.shape[:2]) > 32:
        even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        matrix, have = resizing(0.5) @ matrix, have / 2
    return pixels, matrix


def _warp(pixels: Image, matrix: Array, side: int) -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(pixels, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def view_to_grid(square: float, margin: float) -> Array:
    """The matrix from the pixels of a `top_view` to columns and rows."""
    start = -0.5 - margin + 0.5 / square
    return placing(1 / square, start, start)


def in_survey_view(places: Array) -> Array:
    """Columns and rows as pixels of the `top_view` that the surveyor sees."""
    return np.asarray((places + 1.5) * SURVEY_PIXELS - 0.5)


def top_view(pixels: Image, grid: Grid, square: float = SURVEY_PIXELS, margin: float = 1) -> Image:
    """The board from above, `square` pixels a square, with `margin` squares around it."""
    pixels, matrix = _halved_for(pixels, grid, square)
    return _warp(pixels, matrix @ view_to_grid(square, margin), round(square * (SIZE + 2 * margin)))


class FaceCutter:
    """Cuts grey pictures of single tiles."""

    def __init__(self, pixels: Image, grid: Grid, side: int = FACE_PIXELS, near: Array | None = None) -> None:
        """With `near`, it can cut only at those centres, and spares the work on the rest of the photo."""
        if near is not None and len(near):
            reach = project(grid.matrix, near[:, None] + _AROUND).reshape(-1, 2)
            left, top = (
                (reach.min(0).clip(0, np.array(pixels.shape[1::-1]) - 1) // 8 * 8).astype(int).tolist()
            )
            right, bottom = reach.max(0).clip(0, max(pixels.shape)).astype(int).tolist()
            pixels, grid = (
                pixels[top : bottom + 8, left : right + 8],
                Grid(placing(1, -left, -top) @ grid.matrix),
            )
        grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        self._grey, self._matrix = _halved_for(grey, grid, side / FACE_SPAN)
        self._side = side
        steps = (np.arange(side, dtype=np.float32) - (side - 1) / 2) * (FACE_SPAN / side)
        self._from_middle = np.stack([np.tile(steps, side), steps.repeat(side), np.ones(side**2, np.float32)])

    def cut(self, centres: Array, sides: Array | None = None) -> Image:
        """One picture for each (column, row). The columns of its matrix in `sides` become right and down."""
        frames = np.tile(np.eye(3), (len(centres), 1, 1))
        frames[:, :2, 2], frames[:, :2, :2] = centres, np.eye(2) if sides is None else sides
        if not len(centres):
            return np.empty((0, self._side, self._side), np.uint8)
        # In one call, since on a phone each is a trip to another worker.
        x, y, depth = ((self._matrix @ frames).astype(np.float32) @ self._from_middle).transpose(1, 0, 2)
        faces = cv2.remap(self._grey, x / depth, y / depth, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return faces.reshape(-1, self._side, self._side)
