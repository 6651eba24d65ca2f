"""What gets in the way: the table, hands, racks and glare."""

import cv2
import numpy as np

from training.render.canvas import SIDE, SQUARE, box, fill, multiply, plain, to_canvas, turned
from training.render.dice import Dice, shade
from vision.arrays import Array, Image

_SMALL = SIDE // 4


def draw_table(dice: Dice, height: int, width: int) -> Image:
    colour = dice.choice([dice.colour(), dice.colour((0.04, 0.13), (0.1, 0.7), (0.2, 0.95))])
    table = plain(height, width, colour)
    if dice.chance(0.25):
        step, thread, slant = dice.randint(8, 60), dice.colour(), dice.randint(-200, 200)
        pen = dice.randint(1, step // 2)
        for i in range(-200, max(height, width) + 200, step):
            cv2.line(table, (i, 0), (i + slant, height), thread, pen, cv2.LINE_AA)
            cv2.line(table, (0, i), (width, i - slant), thread, pen, cv2.LINE_AA)
    for _ in range(dice.randint(0, 14)):
        size = (dice.uniform(0.01, 0.3) * width, dice.uniform(0.01, 0.3) * width)
        thing = cv2.boxPoints(((dice.uniform(0, width), dice.uniform(0, height)), size, dice.uniform(0, 90)))
        cv2.fillPoly(table, [thing.astype(np.int32)], dice.colour(), cv2.LINE_AA)
    return multiply(table, 1 + dice.uniform(0, 0.18) * dice.noise(dice.randint(4, 250), dice.randint(4, 250)))


def _limb(image: Image, cover: Image, ends: Array, width: float, colour: tuple[float, float, float]) -> None:
    start, end = (tuple(point) for point in to_canvas(ends).astype(int).tolist())
    cv2.line(cover, start, end, (255,), int(width * SQUARE))
    for share, gain in ((1, 0.62), (0.88, 0.8), (0.7, 0.93), (0.42, 1.03)):
        cv2.line(image, start, end, shade(colour, gain), int(width * SQUARE * share))


def _draw_hand(dice: Dice, paint: Image, cover: Image, at: Array) -> None:
    angle, size = dice.uniform(0, 2 * np.pi), dice.uniform(0.85, 1.4)
    skin = dice.colour((-0.01, 0.09), (0.2, 0.6), (0.35, 1))

    def limb(ends: list[tuple[float, float]], width: float, colour: tuple[float, float, float]) -> None:
        _limb(paint, cover, turned(np.array(ends) * size, angle) + at, width * size, colour)

    limb([(0, 1.5), (0, 20)], 2.8, skin)
    limb([(-1.2, 1), (-dice.uniform(2, 3.5), dice.uniform(-2, 0))], 1, skin)
    limb([(0, -0.3), (0, 1)], 3.8, skin)
    spread = dice.uniform(1, 1.9)
    for x in (-1.3, -0.45, 0.45, 1.3):
        limb([(x, -0.8), (x * spread, -dice.uniform(2, 5.5))], dice.uniform(0.8, 1), skin)
    if dice.chance(0.6):
        limb(
            [(0, dice.uniform(4, 8)), (0, 20)],
            dice.uniform(3.4, 5),
            dice.colour(value=(0.03, dice.choice([0.3, 1]))),
        )


def _draw_thing(dice: Dice, paint: Image, cover: Image, at: Array) -> None:
    """A rack, a notepad or a phone."""
    angle = dice.choice([dice.uniform(0, np.pi), dice.randrange(2) * np.pi / 2 + dice.gauss(0, 0.05)])
    colour = dice.choice([dice.colour(), dice.colour((0.05, 0.12), (0.25, 0.6), (0.6, 0.95))])
    length, width = dice.uniform(5, 9), dice.choice([dice.uniform(1.1, 2), dice.uniform(1.5, 5)])
    fill(cover, turned(box(0, 0, length, width), angle) + at, (255, 255, 255))
    fill(paint, turned(box(0, 0, length, width), angle) + at, colour)
    for _ in range(dice.randint(0, 7)):
        ridge = box(0, dice.uniform(-0.45, 0.45) * width, length, dice.uniform(0.03, 0.4))
        fill(paint, turned(ridge, angle) + at, shade(colour, dice.uniform(0.5, 1.2)))


def cover_with(dice: Dice, image: Image, thing: str, at: Array) -> tuple[Image, Array]:
    """The picture with a "hand" or a "rack" on it, and how much that hides of each point."""
    paint, cover = image.copy(), np.zeros((SIDE, SIDE), np.uint8)
    (_draw_hand if thing == "hand" else _draw_thing)(dice, paint, cover, at)
    paint = cv2.blur(paint, (dice.randint(2, 9),) * 2)
    paint = multiply(
        paint, 1 + dice.uniform(0.02, 0.1) * dice.noise(dice.randint(15, 90), dice.randint(15, 90))
    )
    hidden = cv2.blur(cover, (dice.randint(2, 7),) * 2).astype(np.float32) / 255
    shadow = np.roll(
        cv2.blur(cv2.resize(hidden, (_SMALL, _SMALL)), (11, 11)), dice.randint(-9, 9), dice.randrange(2)
    )
    image = multiply(image, 1 - dice.uniform(0.1, 0.5) * shadow)
    return cv2.blendLinear(paint, image, hidden, 1 - hidden), hidden


def add_gloss(dice: Dice, image: Image, at: Array) -> Image:
    """Streaks of light on an uneven, shiny board: strong enough to see, too weak to hide a tile."""
    side = SIDE // 2
    rows, columns = np.ogrid[:side, :side]
    x, y = to_canvas(at) / 2
    across, down = (dice.uniform(1, 6) * SQUARE / 2 for _ in range(2))
    reach = np.exp(-(((columns - x) / across) ** 2) - ((rows - y) / down) ** 2).astype(np.float32)
    streaks = dice.clouds(side, side, dice.randint(20, 90), dice.randint(20, 90)) + 0.4 * dice.noise(
        side, side
    )
    veil = reach * np.clip(streaks * dice.uniform(0.6, 3) + dice.uniform(-0.5, 0.5), 0, 1)
    return ~multiply(~image, 1 - dice.uniform(0.3, 0.85) * veil)


def add_glare(dice: Dice, image: Image, at: Array, strength: float) -> tuple[Image, Array]:
    """The picture with a lamp's reflection, and where nothing shows through it."""
    rows, columns = np.ogrid[:_SMALL, :_SMALL]
    x, y = to_canvas(at) / 4
    across, down = (dice.uniform(0.8, 4) * SQUARE / 4 for _ in range(2))
    veil = strength * np.exp(-(((columns - x) / across) ** 2) - ((rows - y) / down) ** 2)
    veil = np.clip(veil * (1 + 0.08 * dice.clouds(_SMALL, _SMALL, 50)), 0, 1).astype(np.float32)
    return ~multiply(~image, 1 - veil), cv2.resize((veil > 0.93).astype(np.float32), (SIDE, SIDE))
