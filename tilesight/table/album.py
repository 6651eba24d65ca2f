"""One game's photos, what was read from them, and what the reader has learnt of this set of tiles."""

from __future__ import annotations

import hashlib
import os
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import vision
from engine import Board, Game, TileSet, TilesightError
from tilesight.errors import TableError
from tilesight.store import Corners, Evidence, SavedPhoto, Store
from tilesight.store.games import vouching_key

Reader = Literal["net", "tesseract"]
_SPOILED = ("board_covered", "board_glaring", "unclear_photo", "no_legal_play")


@dataclass(frozen=True)
class Submission:
    """A photo as read for a tile set: its reading, or the reason why it has none."""

    id: str
    tiles: TileSet
    outcome: vision.Reading | vision.VisionError

    @property
    def reading(self) -> vision.Reading:
        if isinstance(self.outcome, vision.VisionError):
            raise self.outcome.with_traceback(None)
        return self.outcome


def new_photo_id() -> str:
    return os.urandom(16).hex()


class Album:
    """With no store it keeps no pictures, only the readings of the photos that taught something."""

    def __init__(self, store: Store | None = None, game_id: str = "", *, reader: Reader = "net") -> None:
        self.reader = reader
        self._store = store
        self._game_id = game_id
        self._vouching_key = vouching_key(game_id)
        self._vouched = store.setting(self._vouching_key, "") if store else ""
        self._previous: Submission | None = None
        self._latest: deque[Submission] = deque(maxlen=2)
        self._unstored: dict[str, tuple[Submission, Evidence]] = {}
        self._memory: vision.Memory | None = None
        self._learnt: tuple[TileSet | None, list[tuple[str, Board]]] = (None, [])

    def read(
        self,
        photo: vision.Photo,
        photo_id: str,
        tiles: TileSet,
        corners: Corners | None = None,
        *,
        position: Board | None = None,
    ) -> Submission:
        last = self._previous
        previous = last.reading if last and last.tiles == tiles and not corners else None
        try:
            reading = vision.read_board(
                photo, tiles, reader=self.reader, previous=previous, corners=corners, position=position
            )
        except vision.VisionError as error:
            # Without its traceback, which would keep the photo's pixels alive.
            return Submission(photo_id, tiles, error.with_traceback(None))
        self._previous = submission = Submission(photo_id, tiles, reading)
        self._latest.append(submission)
        return submission

    def with_earlier(self, retake: Submission, open_photo: str | None, game: Game) -> Submission:
        """A retake with the evidence of the photo that it replaces, if that one left a doubt."""
        if open_photo is None or open_photo == retake.id:
            return retake
        with suppress(vision.VisionError, TableError):
            kept = [each for each in self._latest if (each.id, each.tiles) == (open_photo, retake.tiles)]
            earlier = kept[-1] if kept else self.recall(open_photo, retake.tiles, game.board)
            retake = replace(retake, outcome=self._joined(earlier, retake.reading, game))
            self._latest.append(retake)
        return retake

    def _joined(self, earlier: Submission, retake: vision.Reading, game: Game) -> vision.Reading:
        from vision.tiles.pooling import after_refusal

        try:
            # Whoever retakes a sure photo has changed the move.
            sure = self.propose(game, earlier).status == "sure"
        except TilesightError as error:
            return after_refusal(earlier.reading, retake) if error.code in _SPOILED else retake
        return retake if sure else vision.pool(earlier.reading, retake)

    def encoded(self, photo: vision.Photo, file: bytes) -> bytes:
        """The picture to store, if any. The `file` that it was loaded from may spare encoding it anew."""
        from vision.pictures.bare_jpeg import bare_jpeg

        return (bare_jpeg(file, photo) or photo.to_jpeg()) if self._store else b""

    def copies_of(self, jpeg: bytes) -> set[str]:
        return self._store.copies_of(self._game_id, jpeg) if self._store else set()

    def to_saved(self, submission: Submission, jpeg: bytes, corners: Corners | None) -> SavedPhoto:
        reading = (
            None if isinstance(submission.outcome, vision.VisionError) else submission.reading.to_bytes()
        )
        return SavedPhoto(jpeg, reading, _mark(submission.tiles), corners)

    def saved(self, photo_id: str) -> SavedPhoto:
        if saved := self._store and self._store.photo(self._game_id, photo_id):
            return saved
        raise TableError("no_such_photo")

    def recall(self, photo_id: str, tiles: TileSet, position: Board | None = None) -> Submission:
        """A stored photo's reading. It is read again if the tile set or the model has changed since."""
        saved = self.saved(photo_id)
        if saved.reading and saved.read_for == _mark(tiles):
            with suppress(vision.VisionError):
                return Submission(photo_id, tiles, vision.Reading.from_bytes(saved.reading))
        submission = self.read(
            vision.load_photo(saved.jpeg), photo_id, tiles, saved.corners, position=position
        )
        if self._store and not isinstance(submission.outcome, vision.VisionError):
            self._store.replace_reading(self._game_id, photo_id, submission.reading.to_bytes(), _mark(tiles))
        return submission

    def propose(self, game: Game, submission: Submission) -> vision.Proposal:
        """The photo's likeliest move, by all that the game's other photos showed."""
        return vision.infer_move(game, submission.reading, memory=self.memory(game))

    def learn(self, submission: Submission, before: Game, after: Game, evidence: Evidence) -> None:
        """Take in a photo just committed, whose reading lies as the game does."""
        confirmed = evidence == "confirmed"
        earlier = self.memory(before)
        self._memory = earlier.after(submission.reading, after.board, confirmed=confirmed)
        self._learnt = (after.rules.tiles, _positions(after))
        telling = after.board is not before.board or earlier.overlooked.any() or self._memory.overlooked.any()
        if self._store is None and telling:
            self._unstored[submission.id] = (submission, evidence)

    def memory(self, game: Game) -> vision.Memory:
        """What the game's committed photos teach. Rebuilt only after an undo, an edit or a restart."""
        lessons = (game.rules.tiles, _positions(game))
        if self._memory is None or lessons != self._learnt:
            memory = vision.Memory()
            for photo_id, board in lessons[1]:
                with suppress(vision.VisionError, TableError):  # a photo that is gone teaches nothing
                    submission, evidence = self._committed(photo_id, game.rules.tiles, board)
                    reading = vision.align(submission.reading, board)
                    memory = memory.after(reading, board, confirmed=evidence == "confirmed")
            self._memory, self._learnt = memory, lessons
        return replace(self._memory, tiles_vouched_for=self._vouched == _mark(game.rules.tiles))

    def vouch_for(self, tiles: TileSet) -> None:
        """The players say that this set is right, so photos of this game question it no more."""
        if self._store:
            self._store.set_setting(self._vouching_key, _mark(tiles))
        self._vouched = _mark(tiles)

    def _committed(self, photo_id: str, tiles: TileSet, position: Board) -> tuple[Submission, Evidence]:
        if (kept := self._unstored.get(photo_id)) and kept[0].tiles == tiles:
            return kept
        if evidence := self.saved(photo_id).evidence:
            return self.recall(photo_id, tiles, position), evidence
        raise TableError("no_such_photo")


def _positions(game: Game) -> list[tuple[str, Board]]:
    """Each committed photo with the position that it shows."""
    return list({turn.event.photo: turn.board for turn in game.turns if turn.event.photo}.items())


def _mark(tiles: TileSet) -> str:
    return hashlib.sha256(repr((tiles.tiles, tiles.blanks)).encode()).hexdigest()[:16]
