"""What the screens that change a game's past share: the preview, the saving, and the form for points."""

from typing import NoReturn

from engine import Points
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.table import wording
from tilesight.table.change import Edit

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
    step = page.seat.preview(edit)
    controls.text(wording.new_totals(step, page.t))
    components.advice(*wording.warnings(step, page.t))


def apply(page: Page, edit: Edit, *, then: str = "edit") -> NoReturn:
    """Store an edit and go on to the view ``then``, or to the turns that it left unfitting."""
    step = page.change(edit)
    page.notify(page.t("edit.reopened") if step.reopens else page.t("edit.done"))
    page.go("edit" if step.after.misfits else then)
