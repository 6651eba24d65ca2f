"""The empty board."""

import cv2
import numpy as np

from training.render.canvas import MARGIN, SIDE, box, fill, lettering, multiply, plain, print_at, star, turned
from training.render.dice import Colour, Dice, brightness, mix, shade
from training.render.edition import BoardStyle
from vision.arrays import Array, Image
from vision.classes import LAYOUT, SIZE

_WHITE, _BLACK = (245.0, 245.0, 245.0), (20.0, 20.0, 20.0)


def _place(side: int, along: float, out: float) -> tuple[float, float]:
    """A point `out` squares beyond one side of the grid."""
    return ((along, -0.5 - out), (14.5 + out, along), (along, 14.5 + out), (-0.5 - out, along))[side]


def _size(side: int, along: float, out: float) -> tuple[float, float]:
    return (out, along) if side % 2 else (along, out)


def _border(dice: Dice, image: Image, style: BoardStyle) -> None:
    """Titles, legends and coordinates, some of which look like one more row of squares."""
    for side in range(4):
        ink, turn = dice.choice([_WHITE, _BLACK, dice.colour()]), dice.randrange(4)
        motif = dice.choice(["none", "coordinates", "title", "boxes", "band", "legend"])
        if motif in ("band", "title") and dice.chance(0.7):
            depth = dice.uniform(0.2, 2.4)
            place = _place(side, 7, dice.uniform(0.05, 0.5) + depth / 2)
            fill(image, box(*place, *_size(side, dice.uniform(4, 17), depth)), dice.colour())
        if motif == "title":
            cover = lettering(style.typeface, "CROSSWORD", dice.uniform(0.3, 0.9), 7)
            print_at(
                image, *_place(side, dice.uniform(4, 10), dice.uniform(0.6, 1.4)), np.rot90(cover, side), ink
            )
        if motif in ("coordinates", "legend"):
            cap, out = dice.uniform(0.12, 0.3), dice.uniform(0.25, 0.7)
            step = 1 if motif == "coordinates" else dice.uniform(0.4, 0.8)
            for i in range(int(SIZE / step)):
                text = (
                    f"{chr(65 + i % 26)}-{i % 9}"
                    if motif == "legend"
                    else (chr(65 + i), str(i + 1))[side % 2]
                )
                print_at(image, *_place(side, i * step, out), lettering(style.typeface, text, cap, 0.8), ink)
        if motif == "boxes":
            step, out = dice.choice([1, dice.uniform(0.9, 1.3), dice.uniform(2, 4)]), dice.uniform(0.55, 1.2)
            one_colour, start = dice.chance(0.5), dice.randrange(4)
            for along in np.arange(start, dice.uniform(8, 14.5), step):
                colour = _WHITE if one_colour else dice.choice(list(style.premiums.values()))
                fill(image, box(*_place(side, along, out), *_size(side, step * 0.88, 0.9)), colour)
                text = dice.choice("SCRABLE") if one_colour else "TRIPLE WORD SCORE"
                cover = lettering(style.typeface, text, 0.5 if one_colour else 0.14, 0.8)
                print_at(image, *_place(side, along, out), np.rot90(cover, turn), _BLACK)


def _lines(image: Image, width: float, colour: Colour, shift: Array) -> None:
    for i in np.arange(SIZE + 1) - 0.5:
        fill(image, box(i, 7, width, SIZE + width) + shift, colour)
        fill(image, box(7, i, SIZE + width, width) + shift, colour)


def _spikes(image: Image, style: BoardStyle, premiums: list[tuple[int, int, str]], reach: float) -> None:
    for x, y, kind in premiums:
        count = 1 if style.spikes == 1 else 2 + (kind in "tT") + (style.spikes == 3)
        size = reach * (1.7 if count == 1 else 0.9)
        for quarter in range(4):
            for along in (np.arange(count) - (count - 1) / 2) * 0.19:
                tooth = np.array([[along - size, 0.47], [along + size, 0.47], [along, 0.52 + size]])
                fill(image, turned(tooth, quarter * np.pi / 2) + np.array([x, y]), style.premiums[kind])


def _labels(dice: Dice, image: Image, style: BoardStyle, premiums: list[tuple[int, int, str]]) -> None:
    covers, inks = {}, {}
    small, large, width = dice.uniform(0.1, 0.18), dice.uniform(0.22, 0.42), dice.uniform(0.6, 0.86)
    by_contrast, strength = dice.chance(0.5), dice.uniform(0.5, 1)
    for kind, text in style.labels.items():
        cover = lettering(style.typeface, text, small if " " in text else large, width)
        covers[kind] = np.rot90(cover, style.label_turns) * np.float32(strength)
        inks[kind] = _WHITE if by_contrast and brightness(style.premiums[kind]) < 140 else _BLACK
    for x, y, kind in premiums:
        if (x, y) != (7, 7):
            print_at(image, x, y, covers[kind], inks[kind])
    if dice.chance(0.85):
        shape = star(dice.choice([5, 5, 5, 4, 6, 8]), dice.uniform(0.25, 0.44), dice.uniform(0.1, 0.22))
        fill(image, turned(shape, dice.uniform(0, 6)) + 7, dice.choice([_BLACK, _WHITE, dice.colour()]))


def draw_board(dice: Dice, style: BoardStyle, lean: Array) -> tuple[Image, Image]:
    """The picture, and where the board is. `lean` is the shift of a point one square high."""
    image = plain(SIDE, SIDE, dice.choice([style.ground, style.ground, style.line, dice.colour()]))
    _border(dice, image, style)
    fill(image, box(7, 7, SIZE, SIZE), style.ground)
    premiums = [(x, y, kind) for y, row in enumerate(LAYOUT) for x, kind in enumerate(row) if kind != "."]
    inset = dice.choice([1, 1, dice.uniform(0.8, 1)])
    for x, y, kind in premiums:
        fill(image, box(x, y, inset - 0.02, inset - 0.02), style.premiums[kind])
    reach, spikes_on_top = dice.uniform(0.06, 0.1), dice.chance(0.5) and not style.raised
    if style.spikes and not spikes_on_top:
        _spikes(image, style, premiums, reach * 1.2)
    _labels(dice, image, style, premiums)
    width = style.line_width - 0.02
    if style.raised:
        _lines(
            image,
            width,
            shade(mix(style.line, style.ground, 0.6), dice.uniform(0.4, 0.85)),
            dice.vector(0.03),
        )
        _lines(image, width, style.line, lean * dice.uniform(0.02, 0.09))
        if dice.chance(0.5):
            _lines(
                image, 0, mix(style.line, _WHITE, dice.uniform(0.2, 0.8)), lean * 0.06 + dice.vector(0.015)
            )
    else:
        _lines(image, width, style.line, np.zeros(2))
    if style.spikes and spikes_on_top:
        _spikes(image, style, premiums, reach)
    for fold in (box(7, 7, 21, dice.uniform(0, 0.07)), box(7, 7, dice.uniform(0, 0.07), 21)):
        if dice.chance(0.25):
            fill(
                image,
                fold + dice.vector(0.1),
                mix(style.ground, dice.choice([_WHITE, _BLACK]), dice.uniform(0.2, 0.8)),
            )
    texture = dice.noise(dice.choice([12, 60, 300]), dice.choice([12, 60, 300]))
    image = multiply(image, 1 + dice.log_uniform(0.005, 0.05) * texture)
    if dice.chance(0.3):
        # Moulded or worn boards differ a little from square to square.
        squares = SIZE + 2 * MARGIN
        patches = cv2.resize(dice.noise(squares, squares), (SIDE, SIDE), interpolation=cv2.INTER_NEAREST)
        image = multiply(image, 1 + dice.uniform(0.005, 0.03) * patches)
    extent = np.zeros((SIDE, SIDE), np.uint8)
    left, top, right, bottom = (dice.choice([dice.uniform(0.1, 1), dice.uniform(0.3, 2.9)]) for _ in range(4))
    outline = box(7 + (right - left) / 2, 7 + (bottom - top) / 2, SIZE + left + right, SIZE + top + bottom)
    fill(extent, outline, (255, 255, 255))
    return image, extent
