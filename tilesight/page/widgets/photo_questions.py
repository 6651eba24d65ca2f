"""Where a photo contradicts the tile set or an earlier turn, one tap puts that right."""

from collections.abc import Callable, Sequence

import vision
from engine import Game, SwapBlank, Tile, TileSet
from tilesight.i18n.game_words import tile_set_name
from tilesight.i18n.turn_words import player_name
from tilesight.page.context import Page
from tilesight.page.widgets import controls
from tilesight.store.choices import Choices
from tilesight.table import answers
from vision.moves.correction import corrected

_MOST_MENDINGS = 3


def show(page: Page, proposal: vision.Proposal) -> None:
    if proposal.tiles:
        _offer_tiles(page, proposal.tiles)
    for corrections in answers.mendings(proposal)[:_MOST_MENDINGS]:
        _offer_mending(page, corrections)
    for swap in proposal.swaps:
        _ask_about(page, swap)


def _offer_tiles(page: Page, tiles: TileSet) -> None:
    t, rules = page.t, page.game.rules
    if tiles.key == rules.tiles.key:
        changed = (letter for letter in tiles.letters if tiles.value(letter) != rules.tiles.value(letter))
        label = t("question.values", values=", ".join(f"{x} = {tiles.value(x)}" for x in changed))
    else:
        label = t("question.tiles", name=tile_set_name(tiles, t))
    if (rack := answers.with_tiles(page.game, tiles).rules.rack) != rules.rack:
        label = t("question.with_rack", offer=label, rack=rack)

    def take() -> None:
        page.change(lambda game: answers.with_tiles(game, tiles))
        if page.table.kind in ("played", "joined") and tiles.language == rules.tiles.language:
            Choices(page.site.store, page.place).correct_tiles(rules.tiles, tiles)
        page.notify(t("question.tiles_taken"))

    controls.button(page, "fitting-tiles", label, take, icon="tune")
    controls.button(page, "keep-tiles", t("question.keep_tiles"), page.table.vouch_for_tiles, look="quiet")


def _offer_mending(page: Page, corrections: Sequence[vision.Correction]) -> None:
    t, game, first = page.t, page.game, corrections[0]
    if first.turn is not None and (found := [(c.square, c.tile) for c in corrections if c.tile]):
        tiles = ", ".join(f"{tile.face} ({page.label(square)})" for square, tile in found)
        turn = game.turns[first.turn]
        kind = "hidden_at_start" if turn.player is None else "hidden"
        label = t(f"question.{kind}", tiles=tiles, name=player_name(game, turn))
    else:
        old, new = game.board[first.square].face, first.tile and first.tile.face
        squares = ", ".join(page.label(correction.square) for correction in corrections)
        label = t("question.misread" if new else "question.surplus", square=squares, old=old, new=new)
    _offer(page, label, f"correct-{first.square}", lambda game: corrected(game, corrections))


def _ask_about(page: Page, swap: SwapBlank) -> None:
    t, values = page.t, {"square": page.label(swap.square), "letter": swap.letter}
    label = t("question.swapped" if page.game.rules.swap_blanks else "question.allow_swap", **values)

    def take() -> None:
        page.change(lambda game: answers.with_swap(game, swap))
        page.notify(t("question.swap_taken"))

    controls.button(page, f"swap-{swap.square}", label, take, icon="swap_horiz")
    misread = vision.Correction(swap.square, Tile(swap.letter))
    _offer(page, t("question.never_blank", **values), f"correct-{swap.square}", misread.apply)


def _offer(page: Page, label: str, name: str, edit: Callable[[Game], Game]) -> None:
    def correct() -> None:
        page.change(edit)
        page.notify(page.t("question.corrected"))

    controls.button(page, name, label, correct, icon="history_edu")
