"""All that waits at a table to be committed: photos, drafts, half-filled forms, and what a camera saw."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import vision
from engine import Game, Join, Play, Square, SwapBlank, Withdraw
from engine.events import Move
from tilesight.table.change import Step
from tilesight.table.draft import Draft
from tilesight.table.joining import JoinForm, form_of
from tilesight.table.positions import Seen


@dataclass(frozen=True, kw_only=True)
class Desk:
    open_photo: str | None = None
    """The latest photo. Its proposal is shown to a device that has no draft."""
    taken: float = 0.0
    """When it was taken, by our clock."""
    queued: tuple[str, ...] = ()
    """Photos that were chosen together, and are opened one by one."""
    drafts: tuple[Draft, ...] = ()
    """In the order in which they are shown."""
    join: JoinForm = field(default_factory=JoinForm)
    forms: Mapping[str, str] = field(default_factory=dict)
    """What was entered on other screens, as JSON by name."""
    declined: frozenset[str] = frozenset()
    """The repairs that the players said no to, square by square."""
    withheld: frozenset[Square] = frozenset()
    """The squares of a move that a person took back or discarded. Only a person commits them again."""
    seen: Seen = field(default_factory=Seen)
    clock_held_by: str | None = None
    """The device that last stopped the clock for a challenge or a correction."""

    @property
    def photos(self) -> frozenset[str]:
        held = (self.open_photo, self.join.photo, *self.queued, *(draft.photo for draft in self.drafts))
        return frozenset(filter(None, held)) | self.seen.photos

    def attended(self, game: Game) -> bool:
        """Whether a person has undone or is correcting this turn."""
        return any(draft.device is None or draft.turns >= len(game.turns) for draft in self.drafts)

    def form(self, name: str) -> Any:
        return json.loads(self.forms.get(name, "null"))

    def with_form(self, name: str, entries: object) -> Desk:
        """`entries` is plain data for JSON, or `None` to forget the form."""
        forms = {**self.forms, name: json.dumps(entries)}
        return replace(self, forms={name: text for name, text in forms.items() if text != "null"})

    def declines(self, game: Game, repair: vision.Repair) -> bool:
        return _marks(game, repair) <= self.declined

    def with_answer(self, game: Game, repair: vision.Repair, *, accepted: bool) -> Desk:
        marks = _marks(game, repair)
        return replace(self, declined=self.declined - marks if accepted else self.declined | marks)

    def draft_for(self, device: str) -> Draft | None:
        return next((draft for draft in self.drafts if draft.device in (None, device)), None)

    def with_draft(self, draft: Draft) -> Desk:
        """The draft in place of its earlier state. A device has one of its own at most."""
        for at, other in enumerate(self.drafts):
            if other.device == draft.device and (draft.device is not None or other.id == draft.id):
                return replace(self, drafts=(*self.drafts[:at], draft, *self.drafts[at + 1 :]))
        return replace(self, drafts=(*self.drafts, draft))

    def shared(self, game: Game) -> Desk:
        """With the moves that devices are entering for this turn shown to all."""
        drafts = (
            replace(draft, device=None) if draft.turns >= len(game.turns) and not draft.empty else draft
            for draft in self.drafts
        )
        return replace(self, drafts=tuple(drafts))

    def with_first(self, draft: Draft) -> Desk:
        return replace(self, drafts=(draft, *self.without_draft(draft).drafts))

    def without_draft(self, draft: Draft) -> Desk:
        kept = (other for other in self.drafts if (other.device, other.id) != (draft.device, draft.id))
        return replace(self, drafts=tuple(kept))

    def without_photo(self, photo: str | None) -> Desk:
        """The photo is open no longer. Drafts of it stay."""
        return replace(self, open_photo=None, taken=0.0) if photo == self.open_photo else self

    def after(self, step: Step) -> Desk:
        """Without what a change or a redo has settled. Another device's differing draft stays, to be seen."""
        photos = {turn.event.photo for turn in step.added} - {None}
        laid = {
            item for turn in step.added if isinstance(turn.event, Play) for item in turn.event.tiles.items()
        }

        def settled(draft: Draft) -> bool:
            if draft.tiles and laid.issuperset(draft.tiles.items()):
                return True
            return draft.photo in photos and (draft.device is None or not draft.tiles)

        drafts = tuple(draft for draft in self.drafts if not settled(draft))
        desk = replace(self, drafts=drafts, seen=self.seen.after(step))._withholding(step.before, step.after)
        if step.added:
            desk = replace(desk, join=JoinForm())
        if step.before.rules.tiles.letters != step.after.rules.tiles.letters:
            desk = desk._to_be_read_again()
        return desk.without_photo(desk.open_photo) if desk.open_photo in photos else desk

    def before(self, step: Step) -> Desk:
        """With what an undo takes back, to be put right and committed again."""
        events = [turn.event for turn in step.added if not isinstance(turn.event, SwapBlank)]
        desk = self._withholding(step.after, step.before)
        if events and isinstance(events[0], Join):
            return replace(self, join=form_of(events[0], step.after.first))
        if not events or not all(isinstance(event, Move | Withdraw) for event in events):
            return desk
        photo = events[-1].photo
        # A later turn that waits here may rest on a play that was entered by hand.
        underlies = self.drafts and any(isinstance(event, Play) for event in events)
        if not (photo or underlies):
            return desk
        return desk.with_first(Draft.undone_from(events, photo, turns=len(step.before.turns)))

    def _to_be_read_again(self) -> Desk:
        """Without the drafts of the photo in view, whose letters are those of another alphabet."""
        photo = self.open_photo or next((draft.photo for draft in self.drafts), None)
        kept = tuple(
            draft for draft in self.drafts if not (draft.proposed and photo and draft.photo == photo)
        )
        return self if kept == self.drafts else replace(self, open_photo=photo, drafts=kept)

    def _withholding(self, old: Game, new: Game) -> Desk:
        moved_on = len(new.board) > len(old.board)
        withheld = frozenset() if moved_on else self.withheld.union(old.board).difference(new.board)
        return replace(self, withheld=withheld)


def _marks(game: Game, repair: vision.Repair) -> frozenset[str]:
    """With what the game has there, so that an answer lapses when that changes."""
    faces = ((square, game.board.get(square), tile) for square, tile in repair.tiles.items())
    return frozenset(
        f"{square.name} {old.face if old else '.'} {new.face if new else '.'}" for square, old, new in faces
    )
