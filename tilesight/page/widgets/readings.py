"""After a forgotten photo: the legal readings side by side, each play in its player's colour."""

from typing import Any

from engine import Play
from tilesight.i18n.turn_words import main_word, player_name
from tilesight.page.context import Page
from tilesight.page.widgets import components
from tilesight.table.draft import Draft
from tilesight.table.readings import is_read_as
from tilesight.table.verifying import Shown


def show(page: Page, shown: Shown) -> None:
    by_id = {reading.fingerprint: reading for reading in shown.readings}

    def choose(message: Any) -> None:
        if reading := by_id.get(message["id"]):
            page.on_input(lambda: page.verifier.revise(reading))()

    choices = [
        {"id": name, "chosen": is_read_as(shown.draft, reading), "plays": _plays(shown, reading)}
        for name, reading in by_id.items()
    ]
    components.part(
        "readings", key="readings", on_message=choose, readings=choices, title=page.t("verify.which_reading")
    )


def _plays(shown: Shown, reading: Draft) -> list[dict[str, object]]:
    return [
        {
            "seat": turn.player,
            "name": player_name(shown.game, turn),
            "word": main_word(turn),
            "score": turn.score,
        }
        for turn in reading.preview(shown.game).turns
        if isinstance(turn.event, Play)
    ]
