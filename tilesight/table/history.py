"""A game's revisions, and the steps that undo and redo take between them."""

from dataclasses import replace

from engine import Game
from engine.timekeeping import keep_clock
from tilesight.errors import TableError
from tilesight.store import Revision, Store
from tilesight.table.change import Step


def _alike(one: Game, other: Game) -> bool:
    """Whether they differ in nothing but the clock."""
    return all(getattr(one, name) == getattr(other, name) for name in ("events", "rules", "players", "first"))


class History:
    """Without a store it keeps all revisions; with one, only those next to the latest."""

    def __init__(self, head: Revision, store: Store | None = None, game_id: str = "") -> None:
        self.head = head
        self._store, self._game_id = store, game_id
        self._known = {head.number: head}
        self._same_since = head.number

    def __getitem__(self, number: int) -> Revision:
        if number not in self._known and self._store:
            self._known[number] = self._store.revision(self._game_id, number)
        return self._known[number]

    def is_current(self, number: int) -> bool:
        """Whether nothing but the clock has changed since this revision."""
        return self._same_since <= number <= self.head.number

    def move_to(self, head: Revision) -> None:
        if not _alike(head.game, self.head.game):
            self._same_since = head.number
        self.head = self._known[head.number] = head
        if self._store:
            near = (head.number, head.undo_to, head.redo_to)
            self._known = {number: kept for number, kept in self._known.items() if number in near}

    def forget(self) -> None:
        """Read the other revisions anew when they are next needed."""
        self._known = {self.head.number: self.head}

    @property
    def last_step(self) -> Step | None:
        """What an undo would take back."""
        earlier = self._earlier()
        return Step(earlier.game, self.head.game) if earlier else None

    @property
    def undone_step(self) -> Step | None:
        """What a redo would bring back."""
        number = self.head.redo_to
        return None if number is None else Step(self.head.game, self[number].game)

    def changed(self, game: Game) -> Revision:
        """The revision that comes next by a commit or an edit. A change of the clock is no step."""
        head = self.head
        if _alike(game, head.game):
            return replace(head, number=head.number + 1, game=game)
        return Revision(head.number + 1, game, head.number)

    def undone(self, now: float) -> Revision:
        if (earlier := self._earlier()) is None:
            raise TableError("nothing_to_undo")
        return replace(self._again(earlier, now), redo_to=self.head.number)

    def redone(self, now: float) -> Revision:
        if self.head.redo_to is None:
            raise TableError("nothing_to_redo")
        return self._again(self[self.head.redo_to], now)

    def _again(self, revision: Revision, now: float) -> Revision:
        game = keep_clock(self.head.game, revision.game, now)
        return replace(revision, number=self.head.number + 1, game=game)

    def _earlier(self) -> Revision | None:
        """Before its first revision, an imported game goes back line by line."""
        game, revision = self.head.game, self.head
        while revision.undo_to is not None:
            revision = self[revision.undo_to]
            if not _alike(revision.game, game):  # in format 1, a pause was a step
                return revision
        return Revision(0, game.until(len(game.events) - 1)) if game.events else None
