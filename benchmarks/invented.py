"""`python -m benchmarks.invented [--sheet FILE.png]` plays games on editions that no net has seen.

They are renders, and harsher than most real photos. They show whether doubt is honest when reading
fails, and cover the letters of which we have no real photos; they do not measure accuracy.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

import vision
from engine import Board, Game, Play, Rules, Square, Tile, TilesightError
from training.render.camera import Viewpoint
from training.render.dice import Dice
from training.render.edition import invent_edition
from training.render.glyphs import installed_typefaces
from training.render.scene import Obstacle, compose
from training.render.studio import Studio
from vision.arrays import Image
from vision.moves.plays import legal_spans

_TURNS = 12
_ALL = frozenset(Square(row, column) for row in range(15) for column in range(15))


def _random_play(dice: Dice, game: Game) -> Board:
    taken = frozenset(game.board)
    spans = sorted(map(sorted, legal_spans(taken, _ALL - taken, _ALL - taken, game.rules.rack)))
    apart = [
        s for s in spans if sum(abs(a.row - b.row) + abs(a.col - b.col) == 1 for a in s for b in taken) <= 2
    ]
    span = dice.choice(apart or spans)
    faces = dice.sample(game.unseen, len(span))
    return Board({s: Tile("", blank=True) if x == "?" else Tile(x) for s, x in zip(span, faces, strict=True)})


def _photo(dice: Dice, studio: Studio, board: Board) -> Image:
    viewpoint, square_pixels = Viewpoint.invent(dice), dice.uniform(36, 60)
    things = [thing for thing in ("glare", "gloss", "hand") if dice.chance(0.06)]
    obstacles = [
        Obstacle(t, dice.uniform(0, 14), dice.uniform(0, 14), dice.uniform(0.3, 1.3)) for t in things
    ]
    tiles = [studio.lay(square, tile) for square, tile in board.items()]
    scene = compose(Dice(studio.seed), studio.edition, viewpoint, tiles, obstacles)
    width, height = (viewpoint.span() * square_pixels * dice.uniform(1.1, 1.4)).astype(int).tolist()
    return scene.photograph(dice, square_pixels, (min(width, 2300), min(height, 2300)), np.zeros(2))[0]


def _game(seed: int, counts: Counter[str], failures: list[Image]) -> None:
    """After each photo the players commit the true play, as they would in the page."""
    dice = Dice(f"invented {seed}")
    game, memory = Game(("A", "B"), Rules.for_language(("cs", "de", "en")[seed % 3])), vision.Memory()
    edition = invent_edition(dice, [dice.choice(installed_typefaces())])
    studio = Studio(game.rules.tiles, edition, seed=seed)
    for turn in range(_TURNS):
        play = Play(game.on_turn, _random_play(dice, game))
        after = game.after(play)
        pixels, reading, said = _photo(dice, studio, after.board), None, ""
        try:
            reading = vision.read_board(vision.Photo(pixels), game.rules.tiles)
            proposal = vision.infer_move(game, reading, memory=memory)
            outcome = f"{proposal.status}_and_{'right' if proposal.then[0] == (play,) else 'wrong'}"
            said = " / ".join(repr(event.tiles) for event in proposal.then[0] if isinstance(event, Play))
        except TilesightError as error:
            outcome, said = "refused", error.code
        counts[outcome] += 1
        if outcome in ("sure_and_wrong", "refused"):
            print(f"{len(failures)}: game {seed}, turn {turn}, {outcome}: {play.tiles!r} as {said}")
            shown = vision.straighten(vision.Photo(pixels), reading).pixels if reading else pixels
            failures.append(cv2.resize(shown, (400, 400), interpolation=cv2.INTER_AREA))
        if reading:
            memory = memory.after(vision.align(reading, after.board), after.board)
        game = after


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=45)
    parser.add_argument("--sheet", type=Path, help="draw the first refusals and sure mistakes")
    args = parser.parse_args()
    counts: Counter[str] = Counter(sure_and_wrong=0)
    failures: list[Image] = []
    for seed in range(args.games):
        _game(seed, counts, failures)
    print(json.dumps(dict(sorted(counts.items()))))
    if args.sheet and failures:
        cards = failures[:12] + [np.zeros_like(failures[0])] * (-len(failures[:12]) % 3)
        sheet = np.vstack([np.hstack(cards[i : i + 3]) for i in range(0, len(cards), 3)])
        args.sheet.write_bytes(cv2.imencode(".png", sheet)[1].tobytes())


if __name__ == "__main__":
    main()
