"""What only the players know: which tile set they use, and what became of a blank."""

from __future__ import annotations

from functools import partial

import vision
from engine import Square, SwapBlank, Tile, edits
from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.store.choices import Choices
from tilesight.table import Shown, answers, wording


def show(page: Page, proposal: vision.Proposal) -> None:
    """The answers to a letter in the place of a blank that stands."""
    swaps = {s: tile for each in proposal.repairs if each.kind == "swapped" for s, tile in each.tiles.items()}
    for advice in proposal.advice:
        if advice.code == "swapped_blank":
            swaps[Square.parse(advice.values["square"])] = Tile(advice.values["letter"])
    repaired = {square for repair in proposal.repairs for square in repair.tiles}
    for square, tile in swaps.items():
        assert tile
        _ask_about(page, SwapBlank(page.game.on_turn, square, tile.letter), proposed=square in repaired)


def asks_tiles(page: Page, shown: Shown) -> bool:
    """Offer the tile set that fits the photo, if the game's does not. No score is right until then."""
    t, rules, tiles = page.t, page.game.rules, shown.proposal and shown.proposal.tiles
    if not tiles:
        return False

    def take() -> None:
        page.change(lambda game: answers.with_tiles(game, tiles))
        if page.table.kind in ("played", "joined") and tiles.language == rules.tiles.language:
            Choices(page.site.store, page.place).correct_tiles(rules.tiles, tiles)
        page.notify(t("question.tiles_taken"))

    label = wording.other_tiles(page.game, tiles, t)
    controls.button(page, "fitting-tiles", label, take, look="main", icon="tune")
    controls.button(
        page, "keep-tiles", t("question.keep_tiles"), lambda: page.seat.to_change().vouch_for_tiles()
    )
    return True


def _ask_about(page: Page, swap: SwapBlank, *, proposed: bool) -> None:
    """A swap that the rules allow is `proposed` as a repair already."""
    t, values = page.t, {"square": page.label(swap.square), "letter": swap.letter}

    def take() -> None:
        page.change(lambda game: answers.with_swap(game, swap))
        page.notify(t("question.swap_taken"))

    def correct() -> None:
        page.change(partial(edits.replace_tile, square=swap.square, tile=Tile(swap.letter)))
        page.notify(t("question.corrected"))

    if not proposed:
        label = t("question.swapped" if page.game.rules.swap_blanks else "question.allow_swap", **values)
        controls.button(page, f"swap-{swap.square}", label, take, icon="swap_horiz")
    label = t("question.never_blank", **values)
    controls.button(page, f"correct-{swap.square}", label, correct, icon="history_edu")
