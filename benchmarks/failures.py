"""`python -m benchmarks.failures SHEET.png [NAME…]` draws the misread squares of the real photos.

Red is an error that nothing flagged, amber a flagged one, grey (with --unsure) a needless doubt.
It also prints how often squares are wrong at each margin, which is what `SURE_MARGIN` is set by.
"""

import argparse
import unicodedata
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

import vision
from benchmarks.reference import ABSENT, PHOTOS, RealPhoto, real_boards, real_games
from engine import Board, Square, TileSet
from vision.arrays import Image
from vision.reading import margins

_SQUARE, _CARD, _CARDS_A_ROW, _MOST_CARDS = 56, 112, 10, 100
_MOST_A_PHOTO = 8
_MARGIN_STEPS = (0, 1, 2, 3, 4, 6, 9)
_RED, _AMBER, _GREY = (60, 60, 255), (0, 200, 255), (190, 190, 190)


def _face(board: Board, square: Square) -> str:
    return board[square].face if square in board else "."


def _card(view: Image, square: Square, lines: list[str], colour: tuple[int, int, int]) -> Image:
    top, left = square.row * _SQUARE, square.col * _SQUARE
    card = np.vstack([view[top : top + _CARD, left : left + _CARD], np.zeros((28, _CARD, 3), np.uint8)])
    for index, line in enumerate(lines):
        text = unicodedata.normalize("NFD", line).encode("ascii", "replace").decode()
        cv2.putText(card, text, (1, _CARD + 11 + 13 * index), cv2.FONT_HERSHEY_SIMPLEX, 0.42, colour)
    return card


def _cards(case: RealPhoto, with_unsure: bool, tally: Counter[tuple[int, bool]]) -> list[Image]:
    photo, truth = vision.load_photo(case.path), case.board
    assert truth is not None
    try:
        reading = vision.read_board(photo, TileSet.for_language(case.language))
    except vision.VisionError as error:
        print(case.name, error.code)
        return [_card(cv2.resize(photo.pixels, (_CARD, _CARD)), Square(0, 0), [case.name, error.code], _RED)]
    view, lead = vision.straighten(photo, reading, size=16 * _SQUARE).pixels, margins(reading.odds)
    cards = []
    for square in sorted({*truth, *reading.board, *reading.unsure}):
        true, seen = _face(truth, square), _face(reading.board, square)
        tally[max(step for step in _MARGIN_STEPS if step <= lead[square]), true == seen] += 1
        if true != seen or (with_unsure and square in reading.unsure):
            colour = _GREY if true == seen else _AMBER if square in reading.unsure else _RED
            caption = [case.name[-14:], f"{square.name} {true}>{seen} {lead[square]:.1f}"]
            cards.append(_card(view, square, caption, colour))
    return cards[:_MOST_A_PHOTO]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("names", nargs="*", help="only photos whose name begins so; a game's too")
    parser.add_argument("--unsure", action="store_true")
    args = parser.parse_args()
    if not PHOTOS.is_dir():
        print("Skipped.", ABSENT)
        return
    cases = real_boards() + [photo for game in real_games().values() for photo in game if args.names]
    chosen = [c for c in cases if c.board is not None and c.name.startswith(tuple(args.names) or "")]
    tally: Counter[tuple[int, bool]] = Counter()
    cards = [card for case in chosen for card in _cards(case, args.unsure, tally)][:_MOST_CARDS]
    for step in _MARGIN_STEPS:
        print(f"margin from {step}: {tally[step, False]} wrong of {tally[step, False] + tally[step, True]}")
    if cards:
        cards += [np.zeros_like(cards[0])] * (-len(cards) % _CARDS_A_ROW)
        rows = [np.hstack(cards[i : i + _CARDS_A_ROW]) for i in range(0, len(cards), _CARDS_A_ROW)]
        args.sheet.write_bytes(cv2.imencode(".png", np.vstack(rows))[1].tobytes())


if __name__ == "__main__":
    main()
