"""A phone in a hand that comes up over the board: video composed from one photo."""

from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np

from engine import Square
from vision.arrays import Array, Image
from vision.board.grid import Grid, placing, project

UPRIGHT = (1080, 1920)
_EXPOSURE = 1 / 40  # seconds, as a phone's video has it indoors
_FOCAL_LENGTH = 0.8  # long sides of the frame
_SLEEVE, _SKIN = (90, 55, 45), (120, 150, 205)


@dataclass(frozen=True)
class _Swaying:
    """Sums of sines, one for each of a few quantities."""

    sizes: Array
    rates: Array
    phases: Array

    @classmethod
    def of(cls, chance: np.random.Generator, sizes: list[float], hertz: tuple[float, float]) -> "_Swaying":
        shape = (3, len(sizes))
        return cls(np.array(sizes), chance.uniform(*hertz, shape), chance.uniform(0, 2 * np.pi, shape))

    def at(self, time: float) -> Array:
        return np.asarray(self.sizes * np.sin(2 * np.pi * self.rates * time + self.phases).mean(0))


class HandHeld:
    """The board swings in from beyond the frame's edge, then drifts, tilts and shakes.

    In half of the takes a lamp's reflection lies on a new tile and wanders off; else it is anywhere.
    In one of five the player's hand is still on the word. `grid` lies as the game does.
    """

    def __init__(
        self, photo: Image, grid: Grid, new: Collection[Square], seed: int, size: tuple[int, int] = UPRIGHT
    ) -> None:
        self._chance = chance = np.random.default_rng(seed)
        self._size, self._grid = size, grid
        self._new = np.array([square[::-1] for square in sorted(new)] or [(7, 7)], float)
        photo = cv2.convertScaleAbs(photo, alpha=chance.uniform(0.7, 1.05))
        self._table = tuple(np.median(photo[[0, -1]].reshape(-1, 3), 0).tolist())
        centre, span = grid.corners.mean(0), np.linalg.norm(grid.corners - grid.corners.mean(0), axis=1).max()
        scale = chance.uniform(0.46, 0.56) * min(size) / span
        self._photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self._to_photo = placing(scale, 0, 0) @ grid.matrix
        self._centred = placing(1, *(-centre * scale))
        # A pose is a shift in short sides of the frame, two tilts and a roll in radians, and a zoom.
        lean = 0.3 * (grid.foreshortening > 0.85)  # a photo from a player's seat is steep enough
        self._rest = chance.uniform(-1, 1, 6) * [0.02, 0.02, lean, lean / 2, 0.1, 0]
        away = chance.uniform(0, 2 * np.pi)
        self._start = np.array([np.cos(away) * size[0], np.sin(away) * size[1], 0, 0, 0, 0]) / min(size) * 0.6
        self._start[2:] = chance.uniform(-0.2, 0.2, 4)
        self._arrives = chance.uniform(0.7, 1.4)
        self._drift = _Swaying.of(chance, [0.04, 0.04, 0.08, 0.08, 0.04, 0.05], (0.1, 0.6))
        self._shake = _Swaying.of(chance, [0.003, 0.003, 0.004, 0.004, 0.003, 0], (4, 10))
        self._aim = self._new[chance.integers(len(self._new))]
        self._lamp = (
            self._aim + chance.normal(0, 0.3, 2) if chance.random() < 0.5 else chance.uniform(0, 14, 2)
        )
        way = chance.uniform(0, 2 * np.pi)
        self._lamp_speed = chance.uniform(0.7, 2) * np.array([np.cos(way), np.sin(way)])  # squares a second
        self._lamp_radius, self._lamp_strength = chance.uniform(0.5, 1.5), chance.uniform(0.75, 1)
        self._hand_leaves = self._arrives + chance.uniform(0.2, 1) if chance.random() < 0.2 else -1.0
        self._noise = chance.normal(0, 3, (size[1] + 64, size[0], 1)).astype(np.int8).repeat(3, -1)

    def is_whole_and_clear(self, time: float) -> bool:
        """Whether all corners are in the frame, the hand is off the word, and so is the reflection's core."""
        corners = Grid(self._view(time) @ self._to_photo).corners
        lit = np.linalg.norm(self._new - self._lamp_at(time), axis=1).min() < self._lamp_radius + 0.5
        return bool(((corners >= 0) & (corners < self._size)).all()) and not lit and time > self._hand_leaves

    def frame(self, time: float) -> Image:
        view = self._view(time)
        frame = cv2.warpPerspective(self._photo, view, self._size, borderValue=self._table)
        grid = Grid(view @ self._to_photo)
        self._reflect(frame, grid, time)
        self._reach_in(frame, grid, time)
        middle = np.array([7.0, 7.0])
        smear = project(self._view(time + _EXPOSURE) @ self._to_photo, middle) - project(grid.matrix, middle)
        frame = _smeared(frame, smear)
        top = int(self._chance.integers(64))
        return cv2.add(frame, self._noise[top : top + self._size[1]], dtype=cv2.CV_8U)

    def jpeg(self, time: float) -> bytes:
        """As the page sends it."""
        return cv2.imencode(".jpg", self.frame(time), [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()

    def _view(self, time: float) -> Array:
        """From the photo's pixels to the frame's."""
        still_to_go = np.cos(np.pi / 2 * min(1, time / self._arrives)) ** 2
        pose = self._rest + self._start * still_to_go + self._drift.at(time) + self._shake.at(time)
        turn, distance = cv2.Rodrigues(pose[2:5])[0], _FOCAL_LENGTH * max(self._size)
        plane = np.column_stack([turn[:, :2], [*pose[:2] * min(self._size), distance * (1 + pose[5])]])
        return np.asarray(placing(distance, self._size[0] / 2, self._size[1] / 2) @ plane @ self._centred)

    def _lamp_at(self, time: float) -> Array:
        return np.asarray(self._lamp + self._lamp_speed * (time - self._arrives))

    def _reflect(self, frame: Image, grid: Grid, time: float) -> None:
        (x, y), radius = project(grid.matrix, self._lamp_at(time)), self._lamp_radius * grid.square_pixels
        rows, columns = (slice(max(0, int(at - 3 * radius)), max(0, int(at + 3 * radius))) for at in (y, x))
        patch = frame[rows, columns]
        down, across = np.ogrid[: patch.shape[0], : patch.shape[1]]
        far = np.hypot(down + rows.start - y, across + columns.start - x) / radius
        # A core that burns out, in a faint halo.
        glow = self._lamp_strength * np.maximum(np.exp(-(far**4)), 0.3 * np.exp(-(far**2) / 2))[..., None]
        patch[:] = patch * (1 - glow) + 255 * glow

    def _reach_in(self, frame: Image, grid: Grid, time: float) -> None:
        if time > self._hand_leaves:
            return
        tip = self._aim + np.array([0.3, 1]) * 40 * max(0, time - self._hand_leaves + 0.4)
        for start, end, width, colour in ((0, 3, 0.9, _SKIN), (4.5, 8, 3.5, _SKIN), (9, 16, 4, _SLEEVE)):
            ends = project(grid.matrix, tip + np.outer([start, end], [0.3, 1])).astype(np.int32)
            cv2.polylines(frame, [ends], False, colour, int(width * grid.square_pixels), cv2.LINE_AA)


def _smeared(frame: Image, smear: Array) -> Image:
    """What moved by so many pixels during the exposure."""
    if np.abs(smear).max() > 10:  # nothing finer is left, and a large filter is slow
        halved = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.resize(_smeared(halved, smear / 2), frame.shape[1::-1])
    reach = int(np.abs(smear).max() / 2) + 1
    along = np.linspace(-0.5, 0.5, 4 * reach)[:, None] * smear
    columns, rows = (along.clip(-reach, reach) + reach).round().astype(int).T
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(kernel, (rows, columns), 1 / len(along))
    return cv2.filter2D(frame, -1, kernel)
