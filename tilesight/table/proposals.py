"""What the photos that wait at a table show, kept until the game moves on."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import vision
from engine import Event, IllegalMoveError, Join, TilesightError
from tilesight.errors import TableError
from tilesight.table.album import Album, Submission
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft
from tilesight.table.history import History
from tilesight.table.shown import Shown

UNUSABLE = (vision.VisionError, IllegalMoveError)
"""Why a photo may give no move."""


class Proposals:
    """Used only under the table's lock."""

    def __init__(self, album: Album, history: History) -> None:
        self._album, self._history = album, history
        self._submissions: dict[str, Submission] = {}
        self._inferred: dict[str, tuple[int, vision.Proposal | TilesightError]] = {}

    def add(self, submission: Submission) -> None:
        self._submissions[submission.id] = submission
        self._inferred.pop(submission.id, None)

    def keep_only(self, photos: Collection[str]) -> None:
        self._submissions = {photo: kept for photo, kept in self._submissions.items() if photo in photos}
        self._inferred = {photo: kept for photo, kept in self._inferred.items() if photo in photos}

    def vouch_for_tiles(self) -> None:
        self._album.vouch_for(self._history.head.game.rules.tiles)
        self._inferred.clear()

    def submission(self, photo_id: str) -> Submission:
        tiles = self._history.head.game.rules.tiles
        if photo_id not in self._submissions or self._submissions[photo_id].tiles != tiles:
            self.add(self._album.recall(photo_id, tiles, self._history.head.game.board))
        return self._submissions[photo_id]

    def proposal(self, photo_id: str) -> vision.Proposal:
        """Or one of `UNUSABLE`."""
        head, submission = self._history.head, self.submission(photo_id)
        known = self._inferred.get(photo_id)
        if known is None or not self._history.is_current(known[0]):
            try:
                known = (head.number, self._album.propose(head.game, submission))
            except UNUSABLE as error:
                known = (head.number, error)
            self._inferred[photo_id] = known
        if isinstance(known[1], TilesightError):
            raise known[1].with_traceback(None)
        return known[1]

    def proposed(self, desk: Desk, photo_id: str) -> Shown:
        """The photo's move as nobody has corrected it; or one of `UNUSABLE`."""
        head = self._history.head
        return Shown.proposed(head.game, head.number, desk, photo_id, self.proposal(photo_id))

    def move(self, desk: Desk, photo_id: str | None) -> Draft | None:
        """The same as a draft, if there is one."""
        with suppress(*UNUSABLE):
            return self.proposed(desk, photo_id).draft if photo_id else None
        return None

    def shown(self, desk: Desk, device: str) -> Shown | None:
        """A turn that was undone, or this device's own work, or else the open photo's proposal."""
        head, proposed = self._history.head, self.move(desk, desk.open_photo)
        if (draft := desk.draft_for(device) or (proposed and replace(proposed, device=device))) is None:
            return None
        proposal = None
        with suppress(TilesightError):
            proposal = self.proposal(draft.photo) if draft.photo else None
        return Shown(
            game=head.game,
            revision=head.number,
            desk=desk,
            draft=draft,
            proposal=proposal,
            device=device,
            newer_photo=bool(proposed and not proposed.empty and not self.spent_by(desk, draft)),
        )

    def spent_by(self, desk: Desk, draft: Draft) -> str | None:
        """The open photo, if it is the draft's own or another of the same move."""
        if (photo := desk.open_photo) == draft.photo:
            return photo
        if (proposed := self.move(desk, photo)) is None:
            return None
        alike = [draft]
        with suppress(TableError):
            alike += filter(None, [self.move(desk, draft.photo if draft.photo in desk.photos else None)])
        lays = (proposed.withdraws, proposed.tiles.keys())
        return photo if any((each.withdraws, each.tiles.keys()) == lays for each in alike) else None

    def lesson(self, photo_id: str, event: Event) -> Submission | None:
        """The photo, lying as the game does. One that fits no move may show another game."""
        with suppress(*UNUSABLE, TableError):
            submission = self.submission(photo_id)
            reading = submission.reading if isinstance(event, Join) else self.proposal(photo_id).reading
            return replace(submission, outcome=reading)
        return None

    def upright(self, photo_id: str, *, waiting: bool) -> vision.Reading:
        """Any stored photo's reading, turned as the game lies."""
        game = self._history.head.game
        shown = [turn.board for turn in game.turns if turn.event.photo == photo_id]
        if shown or not waiting:
            board = shown[-1] if shown else game.board
            return vision.align(self._album.recall(photo_id, game.rules.tiles, board).reading, board)
        with suppress(*UNUSABLE):
            return self.proposal(photo_id).reading
        return vision.align(self.submission(photo_id).reading, game.board)
