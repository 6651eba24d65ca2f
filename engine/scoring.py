"""The points of a play, in a form that can explain itself."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import prod

from engine.board import Premium, Square
from engine.play import Word
from engine.rules import Rules
from engine.tiles import Tile

FULL_RACK_BONUS = 50


@dataclass(frozen=True, slots=True)
class LetterScore:
    """One tile of a word. ``premium`` is ``Premium.NONE`` under a tile of an earlier turn."""

    square: Square
    tile: Tile
    value: int
    premium: Premium

    @property
    def points(self) -> int:
        """The tile's value times its letter premium."""
        return self.value * self.premium.letter


@dataclass(frozen=True, slots=True)
class WordScore:
    """One word of a play, letter by letter."""

    word: Word
    letters: tuple[LetterScore, ...]

    @property
    def multiplier(self) -> int:
        """The product of the word premiums newly covered."""
        return prod(letter.premium.word for letter in self.letters)

    @property
    def points(self) -> int:
        """The letters' points times the multiplier."""
        return sum(letter.points for letter in self.letters) * self.multiplier

    @property
    def formula(self) -> str:
        """The sum in figures, such as ``(3 + 1×2 + 1) × 2``."""
        terms = " + ".join(
            f"{letter.value}×{letter.premium.letter}" if letter.premium.letter > 1 else str(letter.value)
            for letter in self.letters
        )
        factors = "".join(f" × {letter.premium.word}" for letter in self.letters if letter.premium.word > 1)
        return f"({terms}){factors}" if factors else terms

    def __str__(self) -> str:
        return f"{self.word}: {self.formula} = {self.points}"


@dataclass(frozen=True, slots=True)
class Score:
    """A play's words, the main one first, and the bonus for a whole rack (50 or 0)."""

    words: tuple[WordScore, ...]
    bonus: int

    @property
    def total(self) -> int:
        """What the play scores."""
        return sum(word.points for word in self.words) + self.bonus

    def __str__(self) -> str:
        bonus = [f"Whole rack: {self.bonus}"] if self.bonus else []
        return "\n".join([*map(str, self.words), *bonus, f"Total: {self.total}"])


def score_words(words: Iterable[Word], new: Collection[Square], rules: Rules) -> Score:
    """Score the words of a play that covered the squares ``new``."""

    def letter(square: Square, tile: Tile) -> LetterScore:
        premium = square.premium if square in new else Premium.NONE
        return LetterScore(square, tile, rules.tiles.value(tile.face), premium)

    scored = tuple(WordScore(word, tuple(map(letter, word.squares, word.tiles))) for word in words)
    return Score(scored, FULL_RACK_BONUS if len(new) == rules.rack else 0)
