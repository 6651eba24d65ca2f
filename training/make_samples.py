"""`python -m training.make_samples` draws the pictures in samples/."""

from dataclasses import replace
from pathlib import Path

import cv2

from engine import Board, Square, Tile, TileSet
from samples import FOLDER, demo_game
from training.render.camera import Viewpoint
from training.render.glyphs import installed_typefaces
from training.render.studio import Studio, green_edition
from vision.arrays import Image

_BOARDS = {
    "de": {"F8": "BRÜCKE", "H5": "|GEMÜT", "K8": "|ERKLÄR?N"},
    "cs": {"E8": "KŘÍŽOVKA", "L8": "|AŤ", "E5": "|ŠÍPKŮ", "I6": "|ČLOVĚK"},
}


def _save(path: Path, photo: Image) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes())


def _position(words: dict[str, str]) -> Board:
    """Words by their first square; one that begins with a bar runs down."""
    tiles = {}
    for name, word in words.items():
        (row, column), down = Square.parse(name), word.startswith("|")
        for i, face in enumerate(word.removeprefix("|")):
            square = Square(row + i, column) if down else Square(row, column + i)
            tiles[square] = Tile("", blank=True) if face == "?" else Tile(face)
    return Board(tiles)


def main() -> None:
    typeface = next(name for name in installed_typefaces() if name.endswith("OpenSans-Semibold.ttf"))
    demo, board = demo_game(), Board()
    studio = Studio(
        TileSet.for_language(demo.language), green_edition(typeface), size=(1040, 960), square_pixels=48
    )
    for number, (path, turn) in enumerate(zip(demo.photos, demo.turns, strict=True)):
        board, side = board.with_tiles(turn.tiles), (-1) ** number
        viewpoint = Viewpoint(tilt=0.3 + 0.04 * number, seat=0.02 * side * (2 + number))
        _save(path, replace(studio, viewpoint=viewpoint).photo(board))
    for language, words in _BOARDS.items():
        photo = replace(studio, tiles=TileSet.for_language(language)).photo(_position(words))
        _save(FOLDER / "boards" / f"{language}.jpg", photo)


if __name__ == "__main__":
    main()
