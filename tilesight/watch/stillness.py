"""Waits until the board is still and uncovered, and makes one reading of several frames."""

from enum import Enum, auto

import vision
from engine import Board, TileSet
from tilesight.table.album import Reader
from vision.arrays import Array, Image
from vision.board import motion
from vision.tiles.pooling import same_position

# All in seconds.
FRAME_INTERVAL = 0.15  # frames that come closer together are not looked at
_LOOK_AGAIN = 1.5  # even if nothing seemed to move, or all the time something does
_COVERED_FOR = 15.0  # what covers squares for so long is no hand but glare or a rack

_POOLED_FRAMES = 3
_COVERED_SQUARES = 2


class State(Enum):
    MOVING = auto()
    """This frame differs from the one before."""
    POOLING = auto()
    """Still: every frame is read, until enough of them agree."""
    SETTLED = auto()
    """The pooled reading was given, and nothing has changed since."""
    COVERED = auto()
    """Still, but a hand rests on the board."""
    NO_BOARD = auto()
    """Still, but no board is in view."""


class Lookout:
    """Fed with (time, frame); it has no camera or clock of its own.

    Movement leads from any state to `MOVING`, and its end to `POOLING`. Only there is every frame read.
    """

    def __init__(self, reader: Reader = "net") -> None:
        self.reader = reader
        self.state = State.POOLING
        self.trouble: vision.VisionError | None = None
        """Why the last frame that was read showed no board."""
        self._seen_at: float | None = None
        self._read_at: float | None = None
        self._covered_since: float | None = None
        self._outline: Array | None = None
        self._sketch: Image | None = None
        self._previous: vision.Reading | None = None
        self._pool: list[vision.Reading] = []

    @property
    def cut_off(self) -> bool:
        """Whether this camera would miss a word on some squares."""
        return self._previous is not None and self._previous.is_clipped

    def wants_to_read(self, time: float) -> bool:
        """Whether a frame at this time should be a full one. A small one does for seeing movement."""
        overdue = self._read_at is None or not 0 <= time - self._read_at < _LOOK_AGAIN
        return overdue or self.state is State.POOLING

    def feed(
        self, time: float, frame: Image, tiles: TileSet, position: Board | None = None, *, small: bool = False
    ) -> vision.Reading | None:
        """A pooled reading, when this frame completes one. A `small` frame is never read."""
        if self._seen_at is not None and 0 <= time - self._seen_at < FRAME_INTERVAL:
            return None
        self._seen_at = time
        before, self._sketch = self._sketch, motion.sketch(frame, self._outline)
        if before is not None and motion.moved(before, self._sketch):
            self._enter(State.MOVING)
        elif self.state is State.MOVING:
            self._enter(State.POOLING)
        if small or not self.wants_to_read(time):
            return None
        self._read_at, last = time, self._previous
        if (reading := self._read(frame, tiles, position)) is None:
            self._enter(State.NO_BOARD)
        elif self._is_covered(time, reading):
            self._enter(State.COVERED)
        elif self.state is not State.SETTLED or not _look_alike(last, reading):
            return self._add_to_pool(reading)
        return None

    def look_again(self) -> None:
        """Give another reading of a board that has not changed."""
        if self.state is State.SETTLED:
            self._enter(State.POOLING)

    def _enter(self, state: State) -> None:
        self.state, self._pool = state, []

    def _add_to_pool(self, reading: vision.Reading) -> vision.Reading | None:
        agreeing = all(same_position(vision.align(other, reading.board), reading) for other in self._pool)
        self.state, self._pool = State.POOLING, [*self._pool, reading] if agreeing else [reading]
        if len(self._pool) < _POOLED_FRAMES:
            return None
        pooled = vision.pool(*self._pool)
        self._enter(State.SETTLED)
        return pooled

    def _read(self, frame: Image, tiles: TileSet, position: Board | None) -> vision.Reading | None:
        try:
            reading = vision.read_board(
                vision.Photo(frame), tiles, reader=self.reader, previous=self._previous, position=position
            )
        except vision.VisionError as error:
            self.trouble, self._previous, self._outline = error.with_traceback(None), None, None
        else:
            self.trouble, self._previous, self._outline = None, reading, motion.outline(reading.grid, frame)
        self._sketch = motion.sketch(frame, self._outline)
        return self._previous

    def _is_covered(self, time: float, reading: vision.Reading) -> bool:
        if reading.covered.sum() < _COVERED_SQUARES:
            self._covered_since = None
            return False
        if self._covered_since is None:
            self._covered_since = time
        return time - self._covered_since < _COVERED_FOR


def _look_alike(last: vision.Reading | None, reading: vision.Reading) -> bool:
    return last is not None and (last.board, last.unsure) == (reading.board, reading.unsure)
