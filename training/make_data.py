"""`python -m training.make_data FOLDER FIRST LAST` renders shards of examples for the nets.

A shard's number is its seed.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np

from training import finder_examples, record
from training.batches import IGNORED
from training.render.camera import Viewpoint, bend
from training.render.dice import Dice
from training.render.edition import DRAWINGS, Edition, invent_edition
from training.render.glyphs import SERIFS, installed_typefaces
from training.render.scene import Obstacle, Place, Scene, compose
from training.render.tiles import LaidTile, face_centre
from training.tile_positions import random_tiles
from vision.arrays import Array
from vision.board.grid import CENTRES, FaceCutter, Grid, project, top_view
from vision.classes import BLANK_FACE, DRAWN_FACE, LAYOUT, LETTERS, NO_FACE, PRINTS, SIZE, Kind

SCENES_PER_SHARD = 100
LOCATOR_SIDE = 320

Examples = dict[str, list[Array]]


def _obstacles(dice: Dice) -> list[Obstacle]:
    things = [
        thing
        for thing, share in (("hand", 0.13), ("rack", 0.1), ("glare", 0.27), ("gloss", 0.2))
        if dice.chance(share)
    ]
    return [
        Obstacle(t, dice.uniform(-1, 15), dice.uniform(-1, 15), dice.log_uniform(0.3, 1.8)) for t in things
    ]


def _with_rare_tiles(dice: Dice, edition: Edition, viewpoint: Viewpoint) -> Edition:
    """Some are thick, as travel tiles are, and some have the digit close to the letter."""
    tiles = edition.tiles
    # From lower down, a thick tile's face would lie over the next square.
    if dice.chance(0.25) and viewpoint.tilt < 0.65:
        tiles = replace(tiles, height=dice.uniform(0.3, 0.5))
    if dice.chance(0.25):
        tiles = replace(tiles, digit_gap=dice.uniform(0.03, 0.2))
    return replace(edition, tiles=tiles)


def _with_rare_print(dice: Dice, edition: Edition) -> Edition:
    """Hairlines, serifs, small or heavy letters, tiny digits, tight pairs, and blanks with a sign."""
    tiles = replace(edition.tiles, long_width=dice.uniform(0.72, 1.05), spells_qu=dice.chance(0.4))
    if dice.chance(0.3):
        tiles = replace(tiles, hairlines=dice.randint(1, 4), weight=0)
    elif dice.chance(0.2):
        tiles = replace(tiles, weight=dice.choice([0, 1]), digit_cap=dice.uniform(0.1, 0.17))
    if dice.chance(0.3):
        tiles = replace(tiles, cap=dice.uniform(0.33, 0.45), digit_cap=dice.uniform(0.11, 0.2))
    if dice.chance(0.25) and (serifs := [name for name in installed_typefaces() if SERIFS.search(name)]):
        tiles = replace(tiles, typefaces=tuple(dice.choices(serifs, k=6)))
    if dice.chance(0.25):
        tiles = replace(tiles, blank_mark=dice.choice(DRAWINGS))
    return replace(edition, tiles=tiles)


def _locator_example(dice: Dice, scene: Scene, examples: Examples) -> None:
    photo, grid = scene.photograph(
        dice, dice.log_uniform(7, 27), (LOCATOR_SIDE, LOCATOR_SIDE), dice.vector(LOCATOR_SIDE * 0.09)
    )
    examples["scenes"].append(photo)
    examples["scene_centres"].append(project(grid.matrix, CENTRES).reshape(-1, 2).astype(np.float32))


def _reader_examples(
    dice: Dice,
    scene: Scene,
    edition: Edition,
    laid: dict[Place, LaidTile],
    examples: Examples,
    *,
    small: bool = False,
) -> None:
    usual = dice.choice([dice.uniform(19, 32), dice.uniform(28, 48), dice.uniform(38, 56)])
    square_pixels = dice.uniform(15, 28) if small else usual
    width, height = (scene.viewpoint.span() * square_pixels * dice.uniform(1, 1.2)).astype(int).tolist()
    photo, truth = scene.photograph(dice, square_pixels, (width, height), dice.vector(square_pixels * 0.15))
    if small and dice.chance(0.3):
        photo = cv2.GaussianBlur(photo, (0, 0), square_pixels * dice.uniform(0.02, 0.05))
    found = Grid(truth.matrix @ bend(dice, dice.choice([0.03, 0.06, 0.11]))).raised(photo.shape)
    to_found = np.linalg.inv(found.matrix) @ truth.matrix

    kinds, faces = np.full((SIZE, SIZE), Kind.EMPTY.value), CENTRES.copy()
    for place, tile in laid.items():
        kinds[place] = Kind.BLANK if tile.letter == "?" else Kind.LETTER
        faces[place] = face_centre(tile, edition.tiles, scene.viewpoint.position)
    faces = project(to_found, faces)
    seen_at = project(found.matrix, faces)
    in_photo = (
        (seen_at > 0.15 * square_pixels) & (seen_at < np.array([width, height]) - 0.15 * square_pixels)
    ).all(-1)
    kinds[~in_photo] = IGNORED
    prints = np.array([[PRINTS.index(mark) for mark in row] for row in LAYOUT])
    prints[(kinds != Kind.EMPTY) | (scene.hidden > 0.3)] = IGNORED
    kinds[scene.hidden > 0.25] = IGNORED
    kinds[scene.hidden > 0.6] = Kind.HIDDEN
    offsets = np.concatenate([faces - CENTRES, project(to_found, CENTRES) - CENTRES], -1)
    examples["views"].append(top_view(photo, found))
    examples["kinds"].append(np.pad(kinds, 1, constant_values=IGNORED).astype(np.int8))
    examples["prints"].append(np.pad(prints, 1, constant_values=PRINTS.index("#")).astype(np.int8))
    examples["offsets"].append(np.pad(offsets, ((1, 1), (1, 1), (0, 0))).astype(np.float16))

    cutter = FaceCutter(photo, found)
    blank = DRAWN_FACE if edition.tiles.blank_mark in DRAWINGS else BLANK_FACE
    for row, column in np.argwhere((scene.hidden < 0.15) & in_photo).tolist():
        if on_it := laid.get((row, column)):
            label = (blank if on_it.letter == "?" else LETTERS.index(on_it.letter), on_it.value)
        elif dice.chance(0.05 if LAYOUT[row][column] == "." else 0.2):
            label = (NO_FACE, 0)
        else:
            continue
        examples["faces"].append(cutter.cut(faces[row, column][None] + dice.vector(0.03))[0])
        examples["face_labels"].append(np.array(label, np.int8))


def render_shard(seed: int, rare: bool = False, reader: bool = False) -> dict[str, Array]:
    dice = Dice(seed)
    examples: Examples = defaultdict(list)
    for _ in range(SCENES_PER_SHARD):
        edition, viewpoint = invent_edition(dice, installed_typefaces()), Viewpoint.invent(dice)
        if viewpoint.tilt > 0.8:
            viewpoint = replace(viewpoint, distance=max(viewpoint.distance, 21))
        if rare:
            edition = _with_rare_tiles(dice, edition, viewpoint)
        if reader:
            edition = _with_rare_print(dice, edition)
        laid, loose = random_tiles(dice, edition, crowded=reader)
        if rare and dice.chance(0.3):
            laid.pop((7, 7), None)  # the bare star must not pass for a blank that bears one
        scene = compose(dice, edition, viewpoint, [*laid.values(), *loose], _obstacles(dice))
        if reader:
            _reader_examples(dice, scene, edition, laid, examples, small=True)
        else:
            _locator_example(dice, scene, examples)
        _reader_examples(dice, scene, edition, laid, examples)
    return {name: np.stack(arrays) for name, arrays in examples.items()}


def render_finder_shard(seed: int) -> dict[str, Array]:
    dice = Dice(seed)
    examples: Examples = defaultdict(list)
    for scene in range(SCENES_PER_SHARD):
        of_racks = scene % 2 == 1
        example = (
            finder_examples.racks(dice, tipped_out=scene % 4 == 3)
            if of_racks
            else finder_examples.untidy_board(dice)
        )
        for name, array in (example | {"of_racks": np.array(of_racks)}).items():
            examples[name].append(array)
    return {name: np.stack(arrays) for name, arrays in examples.items()}


def write_shard(
    folder: Path, seed: int, rare: bool = False, finder: bool = False, reader: bool = False
) -> None:
    shard, unfinished = folder / f"shard-{seed:04}", folder / f"unfinished-{seed:04}"
    if shard.exists():
        return
    cv2.setNumThreads(1)
    unfinished.mkdir(parents=True, exist_ok=True)
    for name, array in (render_finder_shard(seed) if finder else render_shard(seed, rare, reader)).items():
        np.save(unfinished / name, array)
    typefaces = record.of_typefaces(installed_typefaces())
    how = {
        **record.surroundings(),
        "scenes_each": SCENES_PER_SHARD,
        "rare": rare,
        "reader": reader,
        "typefaces": typefaces,
    }
    record.write(unfinished / "record.json", how)
    unfinished.rename(shard)
    print(shard, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--rare", action="store_true", help="add thick tiles, close digits and bare stars")
    parser.add_argument("--finder", action="store_true", help="untidy boards and racks, for the finder alone")
    parser.add_argument("--reader", action="store_true", help="crowded boards, rare print and small photos")
    parser.add_argument("--processes", type=int, help="how many render at once; by default one for each core")
    args = parser.parse_args()
    shards = [
        (args.folder, seed, args.rare, args.finder, args.reader) for seed in range(args.first, args.last + 1)
    ]
    with Pool(args.processes) as pool:
        pool.starmap(write_shard, shards, 1)


if __name__ == "__main__":
    main()
