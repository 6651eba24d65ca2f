"""Which tiles a rendered scene shows, and where."""

from engine import TileSet, tile_set_keys
from training.render.dice import Dice
from training.render.edition import Edition
from training.render.scene import Place, scatter
from training.render.tiles import LaidTile
from vision.classes import LETTERS, SHOWN, SIZE


def _crossword(dice: Dice) -> list[Place]:
    places = {(7, 7)} if dice.chance(0.95) else set()
    wanted = dice.choice([6, 25, 60, 80, 100, 100, 120]) if places else 0
    while len(places) < wanted:
        row, column = dice.choice(sorted(places)) if dice.chance(0.9) else divmod(dice.randrange(225), SIZE)
        length, down = dice.randint(2, 8), dice.chance(0.5)
        start = min(max((row if down else column) - dice.randrange(length), 0), SIZE - length)
        word = {(i, column) if down else (row, i) for i in range(start, start + length)} - places
        beside = sum((r + (not down) * d, c + down * d) in places for r, c in word for d in (-1, 1))
        if beside <= 2 or dice.chance(0.08):
            places |= word
    return sorted(places)


def random_face(dice: Dice, blanks: float, values_of: TileSet | None = None) -> tuple[str, int]:
    """A letter and its value. `blanks` is the share of "?"."""
    if dice.chance(blanks):
        return "?", 0
    letter = dice.choices(LETTERS, SHOWN)[0]
    if values_of and letter in values_of.letters:
        return letter, values_of.value(letter)
    return letter, dice.choice([1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10])


def random_tiles(
    dice: Dice, edition: Edition, *, crowded: bool = False
) -> tuple[dict[Place, LaidTile], list[LaidTile]]:
    """Tiles on squares, and loose ones beside the grid."""
    tile_set = TileSet.for_language(dice.choice(tile_set_keys()))
    # Half the scenes have true values; in the rest the net must read the digit instead of guessing it.
    true_values, blanks = dice.chance(0.5), dice.choice([0.03, 0.07, 0.12])
    digits = dice.chance(0.97)

    def face() -> tuple[str, int]:
        letter, value = random_face(dice, blanks, tile_set if true_values else None)
        return letter, value * digits

    places = {*_crossword(dice), *(_crossword(dice) + _crossword(dice) if crowded else ())}
    laid = scatter(dice, {place: face() for place in sorted(places)}, edition.tiles.slop)
    loose = []
    for _ in range(dice.choice([0, 0, 1, 2, 3])):
        along, out = dice.uniform(0, 10), dice.choice([-1, 1]) * dice.uniform(8.1, 9.3) + 7
        down, untidy = dice.chance(0.5), dice.choice([0.03, 0.5])
        for i in range(dice.randint(1, 5)):
            x, y = (out, along + i * 1.05) if down else (along + i * 1.05, out)
            loose.append(LaidTile(*face(), x, y, dice.gauss(0, untidy), dice.getrandbits(32)))
    return laid, loose
