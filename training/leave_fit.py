"""From the turns of self-play to a table for `engine.leaves`.

A whole rack is worth its best choice: the score, plus the worth of what that keeps. That is regressed on
the rack's tiles, pairs and balance. Kept tiles are then worth the mean of the racks that they grow into.
Each depends on the other, so both steps are repeated. Regressing on whole racks, and not on the tiles kept,
takes out the luck of the draw, so that some hundred games will do.
"""

import unicodedata
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import TileSet
from engine.tiles import BLANK_SIGN, Rack

Numbers = NDArray[np.float64]
Indexes = NDArray[np.int64]

_REPEATS = 12
_STAGES = 8
"""Of a game, by the bag. Each has a mean of its own, as boards fill up."""
# In points: how far a number may be expected to lie from what the tiles' kinds and values suggest.
_SPREAD = {"single": 3.0, "pair": 1.2, "balance": 3.0, "stage": 50.0, "trend": 5.0, "noise": 18.0}
_Y_IS_A_VOWEL = ("cs", "sk", "pl", "sv", "no", "fr")
_BLANK, _VOWEL, _CONSONANT = range(3)


class Turn(NamedTuple):
    rack: Rack
    bag: int
    choices: Sequence[tuple[int, Rack]]
    """The score and the tiles kept."""


class _Table(NamedTuple):
    """`singles` and `pairs` end with zeros for no tile."""

    singles: Numbers
    pairs: Numbers
    balance: Numbers


def fit(tiles: TileSet, turns: Sequence[Turn]) -> dict[str, Any]:
    model = _Model(tiles)
    racks = model.indexes([turn.rack for turn in turns])
    features = model.features(racks, np.array([turn.bag * _STAGES // tiles.size for turn in turns]))
    gram = (features.T @ features).astype(np.float64)
    scores = np.array([score for turn in turns for score, _ in turn.choices])
    kept = model.indexes([kept for turn in turns for _, kept in turn.choices])
    firsts = np.cumsum([0, *(len(turn.choices) for turn in turns[:-1])])

    table, spread = model.table(np.zeros(len(gram))), model.spread
    for _ in range(_REPEATS):
        best = np.maximum.reduceat(scores + model.worth(table, kept), firsts)
        prior = np.diag(spread**2) + model.trends(table)
        noise = _SPREAD["noise"] ** 2 * np.eye(len(gram))
        pull = np.linalg.solve(gram @ prior + noise, features.T @ best.astype(np.float32))
        table = model.table(prior @ pull)
        # A few pairs, such as Q and U, lie far out: the prior has heavy tails.
        spread = np.sqrt(0.75 * model.spread**2 + 0.5 * (spread**2 * pull) ** 2)
    return model.as_data(table)


def _is_vowel(letter: str, language: str) -> bool:
    return unicodedata.normalize("NFD", letter)[0] in "AEIOUÆØ" + "Y" * (language in _Y_IS_A_VOWEL)


class _Model:
    """The weights lie in a row: tiles, pairs, balances by blanks and vowels, stages."""

    def __init__(self, tiles: TileSet) -> None:
        self._faces, self._rack, self._blanks = (*tiles.letters, BLANK_SIGN), tiles.rack, tiles.blanks
        kinds = [_VOWEL if _is_vowel(letter, tiles.language) else _CONSONANT for letter in tiles.letters]
        self._kinds = np.array([*kinds, _BLANK, -1])
        self._values = np.array([tiles.value(face) for face in self._faces])
        self._chances = np.array([tiles.count(face) for face in self._faces]) / tiles.size
        self._upper = np.triu_indices(len(self._faces))
        self._pair_at = np.zeros((len(self._faces),) * 2, np.int64)
        self._pair_at[self._upper] = self._pair_at.T[self._upper] = np.arange(len(self._upper[0]))
        sizes = [len(self._faces), len(self._upper[0]), (self._blanks + 1) * (self._rack + 1), _STAGES]
        self._begins = np.cumsum(sizes)[:-1]
        self.spread = np.repeat([_SPREAD[part] for part in ("single", "pair", "balance", "stage")], sizes)

    def indexes(self, racks: Sequence[Rack]) -> Indexes:
        at, none = {face: index for index, face in enumerate(self._faces)}, [len(self._faces)]
        return np.array([[at[face] for face in rack] + none * (self._rack - len(rack)) for rack in racks])

    def _counts(self, racks: Indexes) -> tuple[Indexes, ...]:
        return tuple((self._kinds[racks] == kind).sum(1) for kind in (_BLANK, _VOWEL, _CONSONANT))

    def features(self, racks: Indexes, stages: Indexes) -> NDArray[np.float32]:
        pairs_begin, balance_begins, stages_begin = self._begins
        blanks, vowels, _ = self._counts(racks)
        columns = [*racks.T, *(pairs_begin + self._pair_at[a, b] for a, b in combinations(racks.T, 2))]
        columns += [balance_begins + blanks * (self._rack + 1) + vowels, stages_begin + stages]
        features = np.zeros((len(racks), len(self.spread)), np.float32)
        for column in columns:
            features[np.arange(len(racks)), column] += 1
        return features

    def trends(self, table: _Table) -> Numbers:
        """The covariance of what tiles have in common by their kind, their value and their worth so far."""
        blank, vowel = self._kinds[:-1] == _BLANK, self._kinds[:-1] == _VOWEL
        traits = [5.0 * blank, 1.0 * vowel, np.log1p(self._values), np.log(self._chances) / 3]
        paired = [1.0 * blank, 1.0 * vowel, np.log1p(self._values) / 2, table.singles[:-1] * ~blank / 10]
        pairs = [np.outer(a, b) + np.outer(b, a) for n, a in enumerate(paired) for b in paired[n:]]
        pairs += [np.diag(trait) for trait in (np.ones(len(blank)), *paired)]
        rows = [(0, trait) for trait in traits] + [(len(blank), pair[self._upper]) for pair in pairs]
        basis = np.array([np.pad(row, (at, len(self.spread) - at - len(row))) for at, row in rows])
        covariance: Numbers = _SPREAD["trend"] ** 2 * basis.T @ basis
        return covariance

    def table(self, weights: Numbers) -> _Table:
        """The mean over the draws. Once centred, every term with a tile still to be drawn drops out."""
        singles, upper, by_blanks, _ = np.split(weights, self._begins)
        pairs, chances = upper[self._pair_at], self._chances
        means = pairs @ chances
        singles = singles + (self._rack - 1) * means
        pairs = pairs - means - means[:, None] + means @ chances

        whole = by_blanks.reshape(self._blanks + 1, -1)
        blank, vowel, consonant = (chances[self._kinds[:-1] == kind].sum() for kind in range(3))
        balance = np.zeros((self._rack + 1,) * 3)
        for b, v, c in sorted(np.ndindex(balance.shape), key=sum, reverse=True):
            if b + v + c == self._rack:
                balance[b, v, c] = whole[min(b, self._blanks), v]
            elif b + v + c < self._rack:
                drawn = balance[b + 1, v, c], balance[b, v + 1, c], balance[b, v, c + 1]
                balance[b, v, c] = np.dot((blank, vowel, consonant), drawn)
        return _Table(
            np.pad(singles - singles @ chances, (0, 1)), np.pad(pairs, (0, 1)), balance - balance[0, 0, 0]
        )

    def worth(self, table: _Table, kept: Indexes) -> Numbers:
        pairs = sum(table.pairs[a, b] for a, b in combinations(kept.T, 2))
        worth: Numbers = table.singles[kept].sum(1) + pairs + table.balance[self._counts(kept)]
        return worth

    def as_data(self, table: _Table) -> dict[str, Any]:
        singles, pairs, balance = (np.rint(10 * part).astype(int) for part in table)
        return {
            "faces": " ".join(self._faces),
            "vowels": " ".join(face for at, face in enumerate(self._faces) if self._kinds[at] == _VOWEL),
            "singles": singles[:-1].tolist(),
            "pairs": [pairs[at, at:-1].tolist() for at in range(len(self._faces))],
            "balance": [
                [balance[b, v, : self._rack + 1 - b - v].tolist() for v in range(self._rack + 1 - b)]
                for b in range(self._blanks + 1)
            ],
        }
