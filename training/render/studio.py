"""Photos of a given position, in one plausible edition: for the samples, the tests and the benchmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from engine import Square, Tile, TileSet
from training.render.camera import Viewpoint
from training.render.canvas import SIDE, TO_CANVAS, multiply, plain
from training.render.dice import Dice
from training.render.edition import BoardStyle, Edition, TileStyle
from training.render.glyphs import BUILT_IN
from training.render.racks import stand_on_rack
from training.render.scene import Obstacle, compose
from training.render.tiles import LaidTile, lay_tiles
from vision.arrays import Image
from vision.board.grid import Grid, placing


def green_edition(typeface: str = BUILT_IN) -> Edition:
    board = BoardStyle(
        ground=(84, 112, 22),
        line=(205, 222, 215),
        line_width=0.06,
        raised=False,
        premiums={"T": (52, 58, 214), "D": (150, 165, 240), "t": (200, 130, 44), "d": (232, 208, 160)},
        labels={"T": "TRIPLE WORD", "D": "DOUBLE WORD", "t": "TRIPLE LETTER", "d": "DOUBLE LETTER"},
        label_turns=0,
        spikes=0,
        typeface=typeface,
    )
    tiles = TileStyle(
        colour=(188, 224, 240),
        colour_spread=0.015,
        ink=(34, 36, 30),
        grain=0.012,
        width=0.94,
        length=0.94,
        height=0.18,
        corner=0.1,
        bevel=0.2,
        typefaces=(typeface,),
        cap=0.52,
        stretch=1,
        weight=0 if typeface else 1,
        letter_at=(0.46, 0.48),
        digit_cap=0.2,
        digit_at=(0.92, 0.8),
        engraving=0.1,
        wear=0,
        dimples=(),
        blank_mark="plain",
        slop=0.025,
    )
    return Edition(board, tiles)


@dataclass(frozen=True)
class Studio:
    """The same board and table in every photo. A tile lies the same way as long as `nudge` is."""

    tiles: TileSet
    edition: Edition = field(default_factory=green_edition)
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    size: tuple[int, int] = (960, 900)
    square_pixels: float = 46
    shift: tuple[float, float] = (0, 0)
    seed: int = 12
    nudge: int = 0

    def with_tiles(self, **style: object) -> "Studio":
        return replace(self, edition=replace(self.edition, tiles=replace(self.edition.tiles, **style)))  # type: ignore[arg-type]

    @property
    def grid(self) -> Grid:
        return self.viewpoint.frame(self.square_pixels, *self.size, np.array(self.shift))

    def lay(self, square: Square, tile: Tile, quarter_turns: int = 0) -> LaidTile:
        dice, slop = Dice(f"{square.name} {self.nudge}"), self.edition.tiles.slop
        x, y = np.clip(dice.vector(slop), -0.25, 0.25)
        angle = dice.gauss(0, slop) + quarter_turns * np.pi / 2
        return LaidTile(
            tile.face,
            self.tiles.value(tile.face),
            square.col + x,
            square.row + y,
            angle,
            dice.getrandbits(32),
        )

    def photo(
        self, board: Mapping[Square, Tile], obstacles: Sequence[Obstacle] = (), more: Sequence[LaidTile] = ()
    ) -> Image:
        laid = [*(self.lay(square, tile) for square, tile in board.items()), *more]
        scene = compose(Dice(self.seed), self.edition, self.viewpoint, laid, obstacles)
        dice = Dice(self.seed)
        photo = scene.photograph(dice, self.square_pixels, self.size, np.array(self.shift), clean=True)[0]
        return multiply(photo, 0.97 + 0.05 * dice.clouds(32, 32, 3))

    def rack_photo(
        self,
        faces: Sequence[str],
        *,
        slant: float = 0.1,
        loose: Sequence[LaidTile] = (),
        behind: Image | None = None,
    ) -> Image:
        """A rack whose right end is further away by `slant`, with " " for a gap.

        `loose` tiles lie on the table, whose middle is H8, and the picture `behind` lies beyond it.
        """
        dice, style, camera = Dice(self.seed), self.edition.tiles, np.array([7.0, 9, 20])
        picture = plain(SIDE, SIDE, (120, 135, 150))
        if behind is not None:
            picture[SIDE // 4 : SIDE // 4 + 180, SIDE // 2 - 240 : SIDE // 2 + 240] = cv2.resize(
                behind, (480, 180), interpolation=cv2.INTER_AREA
            )
        places = 7 + (np.arange(len(faces)) - (len(faces) - 1) / 2) * (style.width + 0.03)
        row = [
            LaidTile(face, self.tiles.value(face), x, 7, seed=dice.getrandbits(32))
            for face, x in zip(faces, places, strict=True)
            if face != " "
        ]
        picture = stand_on_rack(dice, picture, row, style, camera) if row else picture
        picture = lay_tiles(dice, picture, loose, style, camera)
        to_photo = (
            placing(80, 480, 360)
            @ np.array([[1, 0, 0], [-slant, 1, 0], [slant / 4, 0, 1]])
            @ placing(1, -7, -7)
        )
        return cv2.warpPerspective(
            picture, to_photo @ np.linalg.inv(TO_CANVAS), (960, 720), borderMode=cv2.BORDER_REPLICATE
        )
