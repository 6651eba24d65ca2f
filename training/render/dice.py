"""Seeded chance: numbers, colours and textures."""

import colorsys
import random
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array

Colour = tuple[float, float, float]  # blue, green, red
Span = tuple[float, float]


def shade(colour: Colour, factor: float) -> Colour:
    blue, green, red = (min(255.0, part * factor) for part in colour)
    return blue, green, red


def mix(first: Colour, second: Colour, share: float) -> Colour:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def brightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


@cache
def _noise_bank() -> Array:
    return np.random.default_rng(0).standard_normal((2400, 2400), np.float32)


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return float(low * (high / low) ** self.random())

    def colour(self, hue: Span = (0, 1), saturation: Span = (0, 1), value: Span = (0.05, 1)) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        )
        return 255 * blue, 255 * green, 255 * red

    def vector(self, spread: float) -> Array:
        return np.array([self.gauss(0, spread), self.gauss(0, spread)])

    def noise(self, height: int, width: int) -> Array:
        """Read-only white noise, cut from one sheet because drawing it afresh is slow."""
        bank = _noise_bank()
        top, left = self.randrange(len(bank) - height), self.randrange(len(bank) - width)
        return bank[top : top + height, left : left + width]

    def clouds(self, height: int, width: int, down: int, across: int | None = None) -> Array:
        """Smooth noise with so many bumps down and across."""
        return cv2.resize(self.noise(down, across or down), (width, height), interpolation=cv2.INTER_CUBIC)

    def wood(self, side: int) -> Array:
        """Grain in some direction, between about -1 and 1."""
        angle, (rows, columns) = self.uniform(0, np.pi), np.ogrid[:side, :side]
        along = (rows * np.cos(angle) + columns * np.sin(angle)).astype(np.float32) / side
        rings = np.sin(along * self.uniform(12, 70) + self.clouds(side, side, 3) * self.uniform(0.3, 4))
        return np.asarray(0.7 * rings + 0.5 * self.clouds(side, side, 3, self.randint(3, 20)))
