"""Batches of rendered examples, varied a little each time they are drawn."""

from pathlib import Path

import cv2
import numpy as np

from training.finder_targets import cell_targets, random_crop
from training.render.dice import Dice
from vision.arrays import Array, Image, in_pose, standardised
from vision.board.grid import FACE_PIXELS, SURVEY_PIXELS, pose_matrix
from vision.classes import DRAWN_FACE, NO_FACE, POSES, PRINTS, Kind

IGNORED = -100  # PyTorch's mark for a label that teaches nothing
Batch = tuple[Array, ...]


def _recoloured(dice: Dice, image: Image) -> Image:
    saturation = dice.uniform(0.5, 1.3)
    matrix = saturation * np.eye(3) + (1 - saturation) / 3
    matrix *= np.array([[dice.gauss(1, 0.07)] for _ in range(3)]) * dice.uniform(0.75, 1.15)
    return cv2.transform(
        np.ascontiguousarray(image), matrix[dice.sample(range(3), 3)] if dice.chance(0.25) else matrix
    )


class Shards:
    def __init__(self, folder: Path, dice: Dice) -> None:
        self._dice = dice
        self._shards = [
            {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in shard.glob("*.npy")}
            for shard in sorted(folder.glob("shard-*"))
        ]
        if not self._shards:
            raise SystemExit(f"{folder} holds no shards. Run training.make_data first.")

    def _draw(self, *names: str) -> list[Array]:
        shard = self._dice.choice(self._shards)
        index = self._dice.randrange(len(shard[names[0]]))
        return [shard[name][index] for name in names]

    def scenes(self, count: int = 10, side: int = 192) -> Batch:
        """Parts of photos, and their heat maps."""
        dice, photos, maps = self._dice, [], []
        steps = np.arange(side // 2) * 2 + 0.5
        for _ in range(count):
            photo, centres = self._draw("scenes", "scene_centres")
            left, top = (dice.randint(0, len(photo) - side) for _ in range(2))
            across, down = (np.exp(-((steps - c[:, None]) ** 2) / 8) for c in (centres - (left, top)).T)
            pose = dice.randrange(POSES)
            photos.append(_recoloured(dice, in_pose(photo[top : top + side, left : left + side], pose)))
            maps.append(in_pose(np.minimum(down.T @ across, 1), pose))
        return standardised(np.stack(photos)), np.stack(maps).astype(np.float32)[:, None]

    def views(self, count: int = 8, squares: int = 8) -> Batch:
        """Parts of boards from above, with each square's kind, printing and offsets."""
        dice, examples = self._dice, []
        for _ in range(count):
            view, *labels = self._draw("views", "kinds", "prints", "offsets")
            # Reaching past the view keeps the net from placing the board's edge by the picture's.
            top, left = (dice.randint(-1, len(labels[0]) - squares + 1) for _ in range(2))
            rows, columns = (
                np.clip(np.arange(at, at + squares), 0, len(labels[0]) - 1) for at in (top, left)
            )
            y, x, side = top * SURVEY_PIXELS, left * SURVEY_PIXELS, squares * SURVEY_PIXELS
            pose, shift = dice.randrange(POSES), np.round(dice.vector(1.2))
            matrix = np.array([[1, 0, shift[0] - x], [0, 1, shift[1] - y]])
            part = cv2.warpAffine(
                view, matrix, (side, side), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
            )
            kinds, prints, offsets = (in_pose(label[np.ix_(rows, columns)], pose) for label in labels)
            offsets = (offsets.reshape(-1, 2) + shift / SURVEY_PIXELS) @ pose_matrix(pose)[:2, :2]
            beyond = prints == PRINTS.index("#")
            examples.append(
                (
                    _recoloured(dice, in_pose(part, pose)),
                    kinds.astype(np.int64),
                    np.where(beyond, IGNORED, prints).astype(np.int64),
                    np.where(kinds == Kind.HIDDEN, 0.5, beyond).astype(np.float32),
                    10 * offsets.reshape(squares, squares, 4).astype(np.float32),
                )
            )
        views, *stacked = (np.stack(column) for column in zip(*examples, strict=True))
        return standardised(views), *stacked

    def cells(self, count: int = 12, side: int = 128) -> Batch:
        """Parts of untidy boards and of racks, with what the finder should say and how much each counts."""
        dice, examples = self._dice, []
        for _ in range(count):
            picture, frames, foreign, of_racks = self._draw("pictures", "frames", "foreign", "of_racks")
            picture, frames, foreign = random_crop(
                dice, picture, frames, foreign, side, of_racks=bool(of_racks)
            )
            examples.append((_recoloured(dice, picture), *cell_targets(frames, foreign)))
        pictures, *stacked = (np.stack(column) for column in zip(*examples, strict=True))
        # In a whole photo, one part is darker or flatter than another.
        gain, lift = np.array(
            [[dice.log_uniform(0.6, 2), dice.gauss(0, 0.3)] for _ in pictures], np.float32
        ).T
        return standardised(pictures) * gain[:, None, None, None] + lift[:, None, None, None], *stacked

    def faces(self, count: int = 128) -> Batch:
        """Tiles, a few of them turned or mirrored, with their face, value and pose."""
        dice, middle = self._dice, (FACE_PIXELS - 1) / 2
        faces, labels = np.empty((count, FACE_PIXELS, FACE_PIXELS), np.uint8), np.empty((3, count), np.int64)
        for i in range(count):
            face, (label, value) = self._draw("faces", "face_labels")
            matrix = cv2.getRotationMatrix2D((middle, middle), dice.gauss(0, 2), dice.gauss(1, 0.05))
            matrix[:, 2] += dice.vector(1.1)
            face = cv2.warpAffine(
                face, matrix, face.shape, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
            )
            pose = dice.randrange(1, POSES) if dice.chance(0.13 if label < DRAWN_FACE else 0.4) else 0
            faces[i] = in_pose(cv2.bitwise_not(face) if dice.chance(0.1) else face, pose)
            lettered = label < DRAWN_FACE
            # A turned letter is taught as no letter in particular: upside down, a W is nobody's M.
            upright = pose == 0 or not lettered
            labels[:, i] = (
                label if upright else IGNORED,
                value if upright and label != NO_FACE else IGNORED,
                pose if lettered else IGNORED,
            )
        return standardised(faces), *labels
