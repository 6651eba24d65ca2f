"""A new photo's way onto the desk: read, pooled with the one that it replaces, and admitted."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass, replace

import vision
from engine import TilesightError
from tilesight.store import Corners, SavedPhoto
from tilesight.table.album import Album, Submission
from tilesight.table.arrival import Arrival, Sender, SetAsideError, admit
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft
from tilesight.table.history import History
from tilesight.table.proposals import UNUSABLE, Proposals


@dataclass(frozen=True, kw_only=True)
class Incoming:
    submission: Submission
    jpeg: bytes
    corners: Corners | None
    sender: Sender | None
    taken: float
    may_pool: bool
    """Whether it may be a retake, whose evidence adds to the open photo's."""


@dataclass(frozen=True)
class Intake:
    album: Album
    history: History
    proposals: Proposals

    def read(
        self,
        photo: vision.Photo,
        photo_id: str,
        *,
        reading: vision.Reading | None,
        corners: Corners | None,
        sender: Sender | None,
        file: bytes,
    ) -> Incoming:
        """All that takes time. It needs no lock."""
        game, taken = self.history.head.game, (sender and sender.taken) or time.time()
        if reading is None:
            submission = self.album.read(photo, photo_id, game.rules.tiles, corners, position=game.board)
        else:
            submission = Submission(photo_id, game.rules.tiles, reading)
        return Incoming(
            submission=submission,
            jpeg=self.album.encoded(photo, file),
            corners=corners,
            sender=sender,
            taken=taken,
            may_pool=reading is None and not corners,
        )

    def admit(self, new: Incoming, desk: Desk, *, joining: bool) -> tuple[Desk, SavedPhoto | None]:
        """The desk with this photo open, and what to store of it; or `SetAsideError`."""
        submission, arrival = new.submission, self._arrival(new, desk)
        queued = new.sender is not None and new.sender.queued and not joining
        if new.may_pool and not (queued or (arrival and (arrival.late or arrival.repeated))):
            submission = self.album.with_earlier(submission, desk.open_photo, self.history.head.game)
        self.proposals.add(submission)
        opened = replace(desk, open_photo=submission.id, taken=new.taken)
        if joining:
            if arrival and isinstance(submission.outcome, TilesightError) and self._has_position(desk):
                raise SetAsideError("unusable_photo") from submission.outcome
            opened = replace(opened, join=opened.join.without_position())
        elif arrival and queued:
            if arrival.repeated:
                raise SetAsideError("repeated_photo")
            opened = replace(desk, queued=(*desk.queued, submission.id))
        elif arrival:
            waiting = self.proposals.move(desk, desk.open_photo)
            opened = admit(opened, arrival, self._shows(opened, submission.id), waiting)
        return opened, self.album.to_saved(submission, new.jpeg, new.corners) if new.jpeg else None

    def _arrival(self, new: Incoming, desk: Desk) -> Arrival | None:
        if new.sender is None:
            return None
        head, seen = self.history.head, new.sender.revision
        then = self.history[seen] if seen is not None and 0 <= seen < head.number else head
        copies = self.album.copies_of(new.jpeg)
        return Arrival(
            device=new.sender.device,
            late=then.game.board.keys() != head.game.board.keys() or new.taken < desk.taken,
            repeated=any(event.photo in copies for event in head.game.events),
        )

    def _shows(self, desk: Desk, photo_id: str) -> Draft | TilesightError:
        try:
            return self.proposals.proposed(desk, photo_id).draft
        except UNUSABLE as error:
            return error

    def _has_position(self, desk: Desk) -> bool:
        with suppress(TilesightError):
            return bool(
                desk.join.board or (desk.open_photo and self.proposals.submission(desk.open_photo).reading)
            )
        return False
