"""What the screens that change a game's past share: the preview, the saving, and the form for points."""

from typing import NoReturn

from engine import Points
from engine.tiles import BLANK_SIGN
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.table.change import Edit, Step

_LONGEST_REASON = 200


def points_form(page: Page, start: Points, *, key: str) -> Points:
    t = page.t
    player = controls.player(page, t("edit.whose_points"), start.player, key=f"{key}-player")
    # A phone's number pad has no minus sign.
    names = {1: t("edit.plus"), -1: t("edit.minus")}
    sign = -1 if start.points < 0 else 1
    sign = controls.chips(t("edit.direction"), list(names), sign, names.__getitem__, key=f"{key}-sign")
    size = fields.number(page, t("edit.how_many"), abs(start.points), least=0, key=f"{key}-size")
    reason = fields.text(t("edit.reason"), start.reason, max_chars=_LONGEST_REASON, key=f"{key}-reason")
    return Points(player, sign * size, reason.strip(), cause=start.cause, tiles=start.tiles, note=start.note)


def preview(page: Page, edit: Edit) -> None:
    """What an edit would do to the totals, the later turns and the end."""
    t, step = page.t, page.seat.preview(edit)
    controls.text(t("edit.new_totals", totals=game_words.standings(step.after)))
    more = len(step.after.misfits) - len(step.before.misfits)
    components.advice(
        *surplus(page, step),
        *[t("edit.will_misfit", count=more)] * (more > 0),
        *[t("edit.will_reopen")] * _reopens(step),
    )


def surplus(page: Page, step: Step) -> list[str]:
    """A remark on each letter that would lie there more often than the set has it."""
    return [
        page.t("verify.surplus_blank" if face == BLANK_SIGN else "verify.surplus", letter=face, count=count)
        for face, count in step.surplus.items()
    ]


def apply(page: Page, edit: Edit, *, then: str = "edit") -> NoReturn:
    """Store an edit and go on to the view ``then``, or to the turns that it left unfitting."""
    step = page.change(edit)
    page.notify(page.t("edit.reopened") if _reopens(step) else page.t("edit.done"))
    page.go("edit" if step.after.misfits else then)


def _reopens(step: Step) -> bool:
    return step.before.finished and not step.after.finished
