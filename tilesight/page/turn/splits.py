"""Several turns on one photo: the legal splits side by side, each play in its player's colour."""

from typing import Any

from engine import Play
from tilesight.i18n.turn_words import main_word, player_name
from tilesight.page.context import Page
from tilesight.page.kit import components
from tilesight.table import Shown
from tilesight.table.draft import Draft
from tilesight.table.splits import is_split_as


def show(page: Page, shown: Shown) -> None:
    by_id = {split.fingerprint: split for split in shown.splits}

    def choose(message: Any) -> None:
        if split := by_id.get(message["id"]):
            page.on_input(lambda: page.seat.revise(split))()

    choices = [
        {"id": name, "chosen": is_split_as(shown.draft, split), "plays": _plays(shown, split)}
        for name, split in by_id.items()
    ]
    may_be_one = any(len(split.plays) == 1 for split in shown.splits)
    title = page.t("verify.one_or_more" if may_be_one else "verify.which_split")
    components.part("turn/readings", key="splits", on_message=choose, readings=choices, title=title)


def _plays(shown: Shown, split: Draft) -> list[dict[str, object]]:
    return [
        {
            "seat": turn.player,
            "name": player_name(shown.game, turn),
            "word": main_word(turn),
            "score": turn.score,
        }
        for turn in split.preview(shown.base).turns
        if isinstance(turn.event, Play)
    ]
