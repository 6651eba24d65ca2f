"""The four nets: the locator, the surveyor, the finder and the reader."""

import unicodedata

import torch
from torch import Tensor, nn

from vision.classes import EMBEDDING, FACES, FIND_OUTPUTS, LETTERS, POSES, SURVEY_OUTPUTS, VALUES


def _conv(before: int, after: int, *, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    padding = dilation if size > 1 else 0
    conv = nn.Conv2d(before, after, size, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Locator(nn.Module):  # type: ignore[misc,unused-ignore]
    """A photo to a heat map, half its size, of the centres of squares."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, size=4, stride=2), _conv(16, 32, stride=2), _conv(32, 32))
        self.coarse = nn.Sequential(
            _conv(32, 48, stride=2),
            _conv(48, 48),
            _conv(48, 48, dilation=2),
            _conv(48, 48, dilation=3),
            _conv(48, 32),
            nn.Upsample(scale_factor=2),
        )
        last = nn.Conv2d(32, 4, 3, padding=1)
        nn.init.constant_(last.get_parameter("bias"), -3)
        self.heat = nn.Sequential(_conv(32, 32), last, nn.PixelShuffle(2))

    def forward(self, photo: Tensor) -> Tensor:
        fine = self.fine(photo)
        heat: Tensor = self.heat(fine + self.coarse(fine))
        return heat


def _around(values: Tensor) -> Tensor:
    """A sum over the board in which near squares count most, since light varies across it."""
    near = 81 * nn.functional.avg_pool2d(values.float(), 9, 1, 4)
    return near + 0.05 * values.sum((2, 3), keepdim=True)


class Surveyor(nn.Module):  # type: ignore[misc,unused-ignore]
    """The board from above to what lies on each square.

    One square cannot tell a blank from an empty square, so each is compared with this
    board's typical lettered tile and its typical plain square.
    """

    def __init__(self) -> None:
        super().__init__()
        self.squares = nn.Sequential(
            _conv(3, 16, size=4, stride=2),
            _conv(16, 32, stride=2),
            _conv(32, 32),
            _conv(32, 48, stride=2),
            _conv(48, 48),
            _conv(48, 64, size=4, stride=2),
            _conv(64, 96, size=4, stride=2),
        )
        self.typical = nn.Conv2d(96, 2, 1)
        self.look = nn.Conv2d(96, 32, 1)
        self.compare = _conv(96 + 4 * 32, 96, size=1)
        self.neighbours = nn.Sequential(_conv(96, 64), _conv(64, 96))
        self.head = nn.Sequential(_conv(96, 96, size=1), nn.Conv2d(96, SURVEY_OUTPUTS, 1))

    def forward(self, view: Tensor) -> tuple[Tensor, Tensor]:
        squares = self.squares(view)
        typical, look = self.typical(squares), self.look(squares)
        parts = [squares]
        for weight in typical.sigmoid().detach().split(1, 1):
            mean = _around(look * weight) / (_around(weight) + 0.3)
            parts += [(look - mean).abs(), mean]
        compared = self.compare(torch.cat(parts, 1))
        return self.head(compared + self.neighbours(compared)), typical


class Finder(nn.Module):  # type: ignore[misc,unused-ignore]
    """A picture to the centre, the angle and the shape of each tile, wherever it lies."""

    def __init__(self) -> None:
        super().__init__()
        # As the locator begins, so that it can start from that net's weights.
        self.near = nn.Sequential(
            _conv(3, 16, size=4, stride=2),
            _conv(16, 32, stride=2),
            _conv(32, 32),
            _conv(32, 48, stride=2),
            _conv(48, 48),
        )
        self.around = _conv(48, 48, dilation=2)
        self.head = nn.Sequential(_conv(96, 64, size=1), nn.Conv2d(64, FIND_OUTPUTS, 1))

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        cells: Tensor = self.head(torch.cat([near, self.around(near)], 1))
        return cells


def _parts_of_letters() -> Tensor:
    """Which base letter and which accent each face has, so that rare letters learn from their kin."""
    parts = [unicodedata.normalize("NFD", x) if len(x) == 1 else "" for x in LETTERS]
    parts += [""] * (FACES - len(LETTERS))
    known = sorted({part for letter in parts for part in letter})
    return torch.tensor([[float(part in letter) for letter in parts] for part in known])


class Reader(nn.Module):  # type: ignore[misc,unused-ignore]
    """One tile to its face, its value digit, its pose, and a summary of its look."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(1, 32, size=4, stride=2),
            _conv(32, 48, stride=2),
            _conv(48, 48),
            _conv(48, 96, stride=2),
            _conv(96, 96),
            _conv(96, 128, stride=2),
            nn.Flatten(),
            nn.Linear(128 * 9, 256, bias=False),
            nn.BatchNorm1d(256),
            nn.ReLU(inplace=True),
        )
        self.letter_parts = nn.Parameter(_parts_of_letters(), requires_grad=False)
        self.embedding = nn.Linear(256, EMBEDDING)
        self.faces = nn.Linear(EMBEDDING, FACES)
        self.parts = nn.Linear(EMBEDDING, len(self.letter_parts))
        self.values_and_poses = nn.Linear(256, VALUES + POSES)

    def forward(self, tiles: Tensor) -> Tensor:
        features = self.body(tiles)
        embedding = self.embedding(features)
        faces = self.faces(embedding) + self.parts(embedding) @ self.letter_parts
        return torch.cat([faces, self.values_and_poses(features), embedding], 1)
