"""A camera in the hand: says what is in the way, and takes the picture once it is good."""

from collections import deque
from dataclasses import dataclass, field

import vision
from tilesight.table import UNUSABLE, Table
from tilesight.table.album import Reader
from tilesight.table.arrival import Sender
from vision.arrays import Image
from vision.board import motion
from vision.reading import Cause, squares_where

_POOLED_FRAMES = 5
_HINTS = {
    "glare": "glare",
    "cover": "hand",
    "more_light": "dark",
    "move_closer": "closer",
    "more_from_above": "above",
}
# Seconds with the board in view, after which a doubtful picture is taken and the page asks about it.
_PATIENCE = {
    "steady": 2.0,
    "no_play": 3.0,
    "closer": 3.0,
    "above": 3.0,
    "dark": 4.0,
    "back": 4.0,
    "glare": 6.0,
    "hand": 6.0,
}
_SLOW_FRAME = 0.5  # seconds that one frame counts for at most, so that a slow device looks as often
_LOST_FOR = 2.0  # seconds without a board, after which all begins again

Outline = list[list[float]]
"""Four corners, as fractions of the frame's width and height."""


@dataclass(frozen=True)
class Sight:
    """What to draw over the video. `hint` names a text of the camera's."""

    hint: str
    board: Outline | None = None
    obscured: list[Outline] = field(default_factory=list)
    taken: bool = False
    trouble: vision.VisionError | None = None
    """What is wrong, where a few words cannot say it."""


@dataclass(frozen=True)
class _Verdict:
    """`shows` is equal for two readings of the same move."""

    shows: object
    hint: str
    clear: bool = False
    aimed: bool = True
    """Whether the camera points at what the turn needs. Until then, patience does not run out."""


class Viewfinder:
    """Fed with (time, frame) until it has made one frame the table's open photo, under `photo_id`.

    Like any photo from a person, that frame may be set aside, by `SetAsideError`.
    """

    def __init__(
        self, table: Table, photo_id: str | None = None, *, device: str = "", reader: Reader = "net"
    ) -> None:
        self._table, self._photo_id, self._sender, self._reader = table, photo_id, Sender(device), reader
        self._readings: deque[vision.Reading] = deque(maxlen=_POOLED_FRAMES)
        self._verdict: _Verdict | None = None
        self._seen_at: float | None = None
        self._waited = 0.0
        self._refused: str | None = None
        self._search, self._searching = motion.Search(), True

    def feed(self, time: float, frame: Image) -> Sight:
        gap = 0.0 if self._seen_at is None else time - self._seen_at
        if self._searching and gap > _LOST_FOR:
            self._readings.clear()
            self._verdict, self._waited = None, 0.0
        if isinstance(found := self._read(frame), Sight):
            self._searching = True
            return found
        self._searching, self._seen_at, self._refused = False, time, None
        self._readings.append(found)
        reading = vision.pool(*self._readings)
        before, verdict = self._verdict, self._judge(reading)
        self._verdict = verdict
        self._waited += min(gap, _SLOW_FRAME) * verdict.aimed

        # One frame from a moving hand is never enough: the next must bear it out.
        borne_out = before is not None and before.shows == verdict.shows
        ready = verdict.aimed and (verdict.clear or self._waited >= _PATIENCE[verdict.hint])
        if taken := (borne_out and ready) or self._waited >= max(_PATIENCE.values()):
            self._table.submit(
                vision.Photo(frame), reading=reading, photo_id=self._photo_id, sender=self._sender
            )
        in_the_way = reading.badly_seen & (reading.cause != Cause.OUTSIDE)
        obscured = sorted(squares_where(in_the_way)) if verdict.hint in ("glare", "hand") else []
        squares = [motion.outline(reading.grid, frame, square).tolist() for square in obscured]
        return Sight(verdict.hint, motion.outline(reading.grid, frame).tolist(), squares, taken)

    def _read(self, frame: Image) -> vision.Reading | Sight:
        """The frame's reading, or why it has none."""
        if self._searching:
            if (glance := self._search.glance(frame)) is None:
                return Sight("dark" if motion.is_dark(frame) else "point")
            if not glance.worth_reading:
                return Sight("steady", motion.outline(glance.grid, frame).tolist())
        tiles, previous = self._table.game.rules.tiles, self._readings[-1] if self._readings else None
        photo, position = vision.Photo(frame), self._table.game.board
        try:
            return vision.read_board(photo, tiles, reader=self._reader, previous=previous, position=position)
        except vision.VisionError as error:
            # A smeared frame can look like a board of another kind, but not twice.
            again, self._refused = error.code == self._refused, error.code
            return Sight("point", trouble=error.with_traceback(None) if again else None)

    def _judge(self, reading: vision.Reading) -> _Verdict:
        advised = _HINTS.get(reading.advice.code) if reading.advice else None
        obstacle = _HINTS.get(reading.obstacle or "")
        if self._table.joining:
            if reading.is_clipped:
                return _Verdict(None, "corners", aimed=False)
            return _Verdict(reading.board, obstacle or advised or "steady", not reading.unsure)
        try:
            proposal = self._table.infer(reading)
        except UNUSABLE as error:
            return _Verdict(error.code, obstacle or advised or "no_play")
        change = (proposal.repairs, proposal.then[0])
        # A blank is asked about anyway, but one that is in doubt as well may be a passing reflection.
        unsure = frozenset() if proposal.reasons == ("new_blank",) else proposal.unsure
        # Where no square is in doubt, another look cannot answer what the page will ask.
        if any(change) and proposal.reading.placed and not unsure:
            return _Verdict(change, "steady", clear=True)
        if not any(change) and reading.is_clipped:
            return _Verdict(change, "no_play", aimed=False)
        if not proposal.reading.placed or any(proposal.reading.cause[s] == Cause.OUTSIDE for s in unsure):
            return _Verdict(change, "back")
        if obstacle and unsure & proposal.reading.obscured:
            return _Verdict(change, obstacle)
        return _Verdict(change, advised or ("steady" if any(change) else "no_play"))
