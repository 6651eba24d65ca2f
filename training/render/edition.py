"""An invented edition of the game: how its board is printed and its tiles are made."""

from collections.abc import Sequence
from dataclasses import dataclass

from training.render.dice import Colour, Dice, brightness, mix, shade

_WORDINGS = (
    ("DOUBLE", "TRIPLE", "{n} LETTER SCORE", "{n} WORD SCORE"),
    ("DOUBLE", "TRIPLE", "{n} LETTER SCORE", "{n} WORD SCORE"),
    ("DOUBLE", "TRIPLE", "{n} LETTER", "{n} WORD"),
    ("DOPPELTER", "DREIFACHER", "{n} BUCHSTABEN WERT", "{n} WORT WERT"),
    ("DOUBLE", "TRIPLE", "LETTRE COMPTE {n}", "MOT {n}"),
    ("2x", "3x", "{n} PISMENO", "{n} SLOVO"),
    ("D", "T", "{n}L", "{n}W"),
    ("2", "3", "{n}L", "{n}W"),
    ("2", "3", "{n}x", "x{n}"),
    ("", "", "", ""),
    ("", "", "", ""),
)
BLANK_MARKS = ("plain",) * 14 + ("dot", "sticker", "sticker", "face", "face", "star", "picture", "frame")
DRAWINGS = ("face", "star", "picture", "logo", *"@@@@@@@@*?#")


@dataclass(frozen=True)
class BoardStyle:
    """Lengths are in squares."""

    ground: Colour
    line: Colour
    line_width: float
    raised: bool
    premiums: dict[str, Colour]
    labels: dict[str, str]
    label_turns: int
    spikes: int
    typeface: str


@dataclass(frozen=True)
class TileStyle:
    """The tile's own lengths are in squares, those on its face in tile sides."""

    colour: Colour
    colour_spread: float
    ink: Colour
    grain: float
    width: float
    length: float
    height: float
    corner: float
    bevel: float
    typefaces: tuple[str, ...]
    cap: float
    stretch: float
    weight: int
    letter_at: tuple[float, float]
    digit_cap: float
    digit_at: tuple[float, float]
    engraving: float
    wear: float
    dimples: tuple[tuple[int, int], ...]
    blank_mark: str
    slop: float
    digit_gap: float | None = None
    """With it, the digit follows a narrow letter instead of keeping to its corner."""
    hairlines: int = 0
    """Pixels by which a glyph's level strokes are thinner than its stems."""
    long_width: float = 1
    """How much of the usual width a tile of several signs takes."""
    spells_qu: bool = False


@dataclass(frozen=True)
class Edition:
    board: BoardStyle
    tiles: TileStyle


def _board_style(dice: Dice, typefaces: Sequence[str]) -> BoardStyle:
    green, beige = (
        dice.colour((0.25, 0.52), (0.3, 1), (0.2, 0.7)),
        dice.colour((0.04, 0.16), (0.05, 0.45), (0.5, 0.95)),
    )
    ground = dice.choice(
        [green, green, beige, beige, dice.colour(saturation=(0, 0.1), value=(0.75, 1)), dice.colour()]
    )
    premiums = {
        "T": dice.colour((-0.06, 0.07), (0.55, 1), (0.45, 1)),
        "D": dice.colour((-0.14, 0.16), (0.2, 0.9), (0.7, 1)),
        "t": dice.colour((0.52, 0.68), (0.5, 1), (0.3, 0.9)),
        "d": dice.colour((0.48, 0.66), (0.12, 0.7), (0.65, 1)),
    }
    odd = dice.choice([0, 0, 0, 0.3, 1])
    faded = dice.uniform(0.2, 0.6) if dice.chance(0.15) else 0
    premiums = {k: mix(dice.colour() if dice.chance(odd) else c, ground, faded) for k, c in premiums.items()}
    white = dice.colour(saturation=(0, 0.15), value=(0.75, 1))
    faint = shade(ground, dice.choice([dice.uniform(0.7, 0.92), dice.uniform(1.06, 1.3)]))
    double, triple, letter, word = dice.choice(_WORDINGS)
    raised = dice.chance(0.38)
    return BoardStyle(
        ground=ground,
        line=dice.choice([white, white, white, faint, faint, dice.colour(value=(0, 0.25)), dice.colour()]),
        line_width=dice.uniform(0.06, 0.15) if raised else dice.uniform(0.02, 0.11),
        raised=raised,
        premiums=premiums,
        labels={
            "d": letter.format(n=double),
            "t": letter.format(n=triple),
            "D": word.format(n=double),
            "T": word.format(n=triple),
        },
        label_turns=dice.choice([0, 0, 0, 1, 2, 3]),
        spikes=dice.choice([0, 0, 1, 2, 3]),
        typeface=dice.choice(typefaces),
    )


def _dimples(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Marks of the mould, in pixels from the middle of the face."""
    x, y = dice.randint(9, 18), dice.randint(14, 21)
    top, bottom = (dice.choice([[-x, x], [-x, x], [0], []]) for _ in range(2))
    return (*((at, -y) for at in top), *((at, y) for at in bottom))


def _tile_style(dice: Dice, typefaces: Sequence[str], board: BoardStyle) -> TileStyle:
    material = dice.choices(["wood", "ivory", "like the board", "coloured"], [27, 30, 20, 23])[0]
    colour = {
        "wood": dice.colour((0.03, 0.13), (0.15, 0.7), (0.5, 0.97)),
        "ivory": dice.colour((0.08, 0.18), (0, 0.45), (0.78, 1)),
        "like the board": mix(
            shade(board.ground, dice.uniform(0.8, 1.12)), dice.colour(), dice.uniform(0, 0.13)
        ),
        "coloured": dice.colour(value=(0.08, 0.95)),
    }[material]
    ink = dice.choice(
        [dice.colour(value=(0, 0.22))] * 2 + [dice.colour(saturation=(0.4, 1), value=(0.15, 0.5))]
    )
    if brightness(colour) < dice.uniform(85, 135) or brightness(colour) - brightness(ink) < 45:
        ink = dice.colour((0.08, 0.16), (0, dice.choice([0.1, 0.5])), (0.85, 1))
    if material == "wood" and dice.chance(0.4):
        # Pale wood on a beige or grey board is the commonest reason to miss a blank.
        colour = mix(colour, board.ground, dice.uniform(0.2, 0.7) * (brightness(board.ground) > 120))
    wooden = material == "wood" or (material == "like the board" and dice.chance(0.6))
    length = dice.uniform(0.8, 0.94) if board.raised else dice.uniform(0.87, 1.0)
    cap = dice.uniform(0.4, 0.66)
    return TileStyle(
        colour=colour,
        colour_spread=dice.uniform(0.02, 0.1) if wooden else dice.uniform(0, 0.025),
        ink=mix(ink, colour, dice.choice([0, 0, dice.uniform(0, 0.5)])),
        grain=dice.uniform(0.01, 0.1) if wooden else 0,
        width=length * dice.choice([1, dice.uniform(0.9, 1)]),
        length=length,
        height=dice.uniform(0.08, 0.32),
        corner=dice.uniform(0.01, 0.07) if wooden else dice.uniform(0.03, 0.17),
        bevel=dice.uniform(0, 0.4),
        # Several typefaces on one board teach more for the time spent.
        typefaces=tuple(dice.choices(typefaces, k=dice.choice([1, 6, 12]))),
        cap=cap,
        stretch=dice.uniform(0.82, 1.15),
        weight=dice.choice([-1, 0, 0, 0, 1]),
        letter_at=(dice.uniform(0.4, 0.52), dice.uniform(0.42, 0.52)),
        digit_cap=dice.uniform(0.15, 0.26),
        digit_at=(dice.uniform(0.82, 0.95), dice.uniform(0.66, 0.86)),
        engraving=dice.choice([0, dice.uniform(0, 0.5)]),
        wear=dice.choice([0, 0, 0, 0.2, 0.6]),
        dimples=_dimples(dice) if dice.chance(0.16) else (),
        blank_mark=dice.choice(BLANK_MARKS),
        slop=dice.uniform(0.005, 0.025) if board.raised else dice.uniform(0.01, 0.1),
    )


def invent_edition(dice: Dice, typefaces: Sequence[str]) -> Edition:
    board = _board_style(dice, typefaces)
    return Edition(board, _tile_style(dice, typefaces, board))
