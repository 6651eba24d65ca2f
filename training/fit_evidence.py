"""`python -m training.fit_evidence` weighs the signs of an empty square, a blank and a letter, on renders.

Run it after any change to a net, or to `vision.tiles.evidence.signs`.
"""

import argparse
from dataclasses import replace

import cv2
import numpy as np

from engine import TileSet
from training import record
from training.render.camera import Viewpoint, bend
from training.render.dice import Dice
from training.render.edition import DRAWINGS, invent_edition
from training.render.glyphs import installed_typefaces
from training.render.scene import Obstacle, compose
from training.tile_positions import random_tiles
from vision.arrays import Array, Image, normalised
from vision.board.grid import Grid, project
from vision.board.square_contents import Survey
from vision.classes import SIZE
from vision.nets import MODELS
from vision.tiles.evidence import WEIGHTS, signs
from vision.tiles.observations import Sight, look

_EMPTY, _BARE, _DRAWN, _LETTER = range(4)
_SURPRISE = 2.0  # nats of noise on the surveyor, which knows renders far better than real boards


def _shone_on(dice: Dice, photo: Image, at: Array, square: float) -> None:
    """A lamp's small reflection turns white, and a window's sheen takes only the ink."""
    sheen = dice.chance(0.4)
    radius = square * (dice.uniform(0.6, 2) if sheen else dice.uniform(0.25, 1))
    left, top = (at + dice.vector(0.3 * square) - 2 * radius).astype(int).tolist()
    side = int(4 * radius)
    patch = photo[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
    if patch.shape[:2] == (side, side):
        apart = np.hypot(*np.indices((side, side)) - side / 2)[..., None] / radius
        share = (dice.uniform(0.7, 1.2) * np.exp(-(apart**3))).clip(0, 1)
        light = cv2.medianBlur(patch.copy(), int(0.8 * square) | 1) if sheen else 255
        patch[:] = patch * (1 - share) + light * share


def example(seed: int) -> tuple[Sight, Array]:
    """What the nets make of an invented board, and what is on each square."""
    dice = Dice(f"evidence {seed}")
    edition, viewpoint = invent_edition(dice, installed_typefaces()), Viewpoint.invent(dice)
    if dice.chance(0.2):
        edition = replace(edition, tiles=replace(edition.tiles, blank_mark=dice.choice(DRAWINGS)))
    laid, loose = random_tiles(dice, edition)
    x, y = dice.vector(4) + SIZE // 2
    things = [Obstacle(thing, x, y, 0.8) for thing in ("glare", "gloss") if dice.chance(0.2)]
    scene, square = compose(dice, edition, viewpoint, [*laid.values(), *loose], things), dice.uniform(22, 50)
    width, height = (viewpoint.span() * square * 1.2).astype(int).tolist()
    photo, grid = scene.photograph(dice, square, (width, height), np.zeros(2))
    for row, column in dice.choices(sorted(laid), k=dice.choice([0, 0, 2, 4])) if laid else ():
        _shone_on(dice, photo, project(grid.matrix, np.array([column, row]) + dice.vector(0.7)), square)
    kinds, blank = np.full((SIZE, SIZE), _EMPTY), _DRAWN if edition.tiles.blank_mark in DRAWINGS else _BARE
    for place, tile in laid.items():
        kinds[place] = blank if tile.letter == "?" else _LETTER
    survey = Survey.of(photo, Grid(grid.matrix @ bend(dice, 0.06)))
    return look(photo, survey, TileSet.for_language("en")), kinds


def _as_if_real(sight: Sight, seed: int) -> dict[str, Array]:
    kinds = sight.survey.kinds_in_view
    kinds[:] = normalised(kinds + np.random.default_rng(seed).normal(0, _SURPRISE, kinds.shape))
    return signs(sight)


def fitted(rows: Array, truths: Array) -> Array:
    """A logistic regression by Newton's method: each sign's weight for each kind of tile against none."""
    weights, wanted = np.zeros((_LETTER, rows.shape[1])), np.eye(1 + _LETTER)[truths][:, 1:]
    for _ in range(20):
        shares = np.exp(normalised(np.pad(rows @ weights.T, ((0, 0), (1, 0)))))[:, 1:]
        kinds = range(len(weights))
        curvature = np.block(
            [[(rows.T * shares[:, a] * ((a == b) - shares[:, b])) @ rows for b in kinds] for a in kinds]
        )
        slope = (shares - wanted).T @ rows + weights
        weights -= np.linalg.solve(curvature + np.eye(weights.size), slope.ravel()).reshape(weights.shape)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=400)
    boards, rows, truths = parser.parse_args().boards, [], []
    made = record.surroundings()
    for seed in range(boards):
        sight, kinds = example(seed)
        found, in_view = _as_if_real(sight, seed), sight.survey.hidden < 0.5
        rows.append(np.dstack([*found.values()])[in_view])
        truths.append(kinds[in_view])
    weights = zip(found, fitted(np.vstack(rows), np.hstack(truths)).T.round(2).tolist(), strict=True)
    lines = ",\n".join(f' "{name}": {each}' for name, each in weights)
    WEIGHTS.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    nets = {net.stem: record.digest(net) for net in sorted(MODELS.glob("*.onnx"))}
    record.write(record.RECORDS / "evidence.json", {"boards": boards, "nets": nets, **made})
    print(lines)


if __name__ == "__main__":
    main()
