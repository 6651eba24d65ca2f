"""A hand-held camera: where it is, what it frames, and what lens, light and sensor do."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render.canvas import TO_CANVAS, multiply, turned
from training.render.clutter import draw_table
from training.render.dice import Dice
from vision.arrays import Array, Image
from vision.board.grid import OUTLINE, Grid, project, resizing


@dataclass(frozen=True)
class Viewpoint:
    """`tilt` from straight above and `seat` around the board are in radians, `distance` in squares."""

    tilt: float = 0.3
    seat: float = 0
    distance: float = 28
    roll: float = 0
    aspect: float = 1  # a square's length over its width

    @classmethod
    def invent(cls, dice: Dice) -> "Viewpoint":
        return cls(
            tilt=dice.choice([dice.uniform(0, 0.35), dice.uniform(0, 0.7), dice.uniform(0.4, 1.08)]),
            seat=dice.randrange(4) * np.pi / 2 + dice.choice([dice.gauss(0, 0.12), dice.uniform(-0.8, 0.8)]),
            distance=dice.log_uniform(17, 50),
            roll=dice.gauss(0, 0.08) + dice.choice([0, 0, 0, 1, 2, 3]) * np.pi / 2,
            aspect=dice.choice([1, dice.uniform(1, 1.09)]),
        )

    @property
    def position(self) -> Array:
        """Column, row and height."""
        x, y = turned(np.array([0, self.distance * np.sin(self.tilt)]), self.seat) + 7
        return np.array([x, y, self.distance * np.cos(self.tilt)])

    def frame(self, square_pixels: float, width: int, height: int, shift: Array) -> Grid:
        """The grid in a photo of this size, `shift` pixels from its middle."""
        plane = turned((OUTLINE - 7) * (1, self.aspect), -self.seat)
        seen = plane * (1, np.cos(self.tilt)) / (self.distance - plane[:, 1:] * np.sin(self.tilt))
        seen = turned(seen, self.roll)
        seen *= square_pixels * 15 / np.sqrt(cv2.contourArea(seen.astype(np.float32)))
        return Grid.from_corners(seen - (seen.max(0) + seen.min(0)) / 2 + (width / 2, height / 2) + shift)

    def span(self) -> Array:
        """The grid's width and height in a photo with one pixel a square."""
        return np.asarray(np.ptp(project(self.frame(10, 0, 0, np.zeros(2)).matrix, OUTLINE), axis=0) / 10)


def place_on_table(dice: Dice, board: Image, extent: Image, grid: Grid, width: int, height: int) -> Image:
    matrix, have = grid.matrix @ np.linalg.inv(TO_CANVAS), TO_CANVAS[0, 0]
    while have > 1.5 * grid.square_pixels:
        board, extent = (
            cv2.resize(x, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for x in (board, extent)
        )
        matrix, have = matrix @ resizing(2), have / 2
    table = draw_table(dice, height, width)
    seen = cv2.warpPerspective(board, matrix, (width, height))
    return cv2.copyTo(
        seen, (cv2.warpPerspective(extent, matrix, (width, height)) > 200).view(np.uint8), table
    )


def bend(dice: Dice, amount: float) -> Array:
    """A small warp of the lattice itself, as a grid that was found not quite right."""
    corners = OUTLINE + np.array([dice.vector(amount) for _ in range(4)]) + dice.vector(amount * 0.7)
    return Grid.from_corners(corners).matrix


def _lighting(dice: Dice) -> Array:
    gain = 1 + dice.uniform(0, 0.2) * dice.clouds(128, 128, 3)
    if dice.chance(0.4):
        gain *= 1 - dice.uniform(0.15, 0.6) * np.clip(
            dice.clouds(128, 128, 4) * dice.log_uniform(1, 25), 0, 1
        )
    warmth = dice.gauss(0.03, 0.11)
    lamp = np.array([1 - warmth, dice.gauss(1, 0.03), 1 + warmth * 0.7], np.float32)
    exposure = dice.uniform(0.18, 0.8) if dice.chance(0.2) else dice.uniform(0.8, 1.2)
    return np.asarray(gain[..., None] * lamp * exposure)


def _soften(dice: Dice, image: Image, square_pixels: float) -> Image:
    sigma = square_pixels * (dice.uniform(0.015, 0.048) if dice.chance(0.22) else dice.uniform(0.002, 0.018))
    if dice.chance(0.14):
        streak, (x, y) = (
            np.zeros((9, 9), np.float32),
            np.clip(dice.vector(square_pixels * 0.035), -4, 4).astype(int),
        )
        cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
        # A shaking hand dwells at the ends of its way, which doubles the strokes.
        streak[4 - y, 4 - x] += dice.uniform(0, 3)
        streak[4 + y, 4 + x] += dice.uniform(0, 3)
        return cv2.filter2D(image, -1, streak / streak.sum())
    return cv2.GaussianBlur(image, (0, 0), sigma) if sigma > 0.4 else image


def expose(dice: Dice, image: Image, square_pixels: float) -> Image:
    """Uneven light, softness, noise, a phone's sharpening and JPEG."""
    image = _soften(dice, multiply(image, _lighting(dice)), square_pixels)
    haze = dice.choice([0, dice.uniform(-20, 50)])
    curve = 255 * (np.arange(256) / 255) ** dice.log_uniform(0.7, 1.4) * (1 - haze / 255) + haze
    image = cv2.LUT(image, np.clip(curve, 0, 255).astype(np.uint8))
    grain = cv2.convertScaleAbs(dice.noise(*image.shape[:2]), alpha=dice.log_uniform(0.5, 6), beta=40)
    image = cv2.addWeighted(image, 1, cv2.cvtColor(grain, cv2.COLOR_GRAY2BGR), 1, -40)
    if dice.chance(0.5):
        amount = dice.uniform(0.3, 1.4)
        image = cv2.addWeighted(
            image, 1 + amount, cv2.GaussianBlur(image, (0, 0), dice.uniform(0.8, 2)), -amount, 0
        )
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(40, 95)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
