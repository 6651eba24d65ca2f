"""Getting a photo in: the camera button, and the demonstration game's photos."""

import samples
import vision
from tilesight.page.camera import hands_free
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.table import one_tap


def button(page: Page, label: str, *, prominent: bool = True) -> None:
    _part(page, "camera", label=label, prominent=prominent, watching=hands_free.is_on(page))


def next_turn_button(page: Page) -> bool:
    """Where the table chose so, a camera button that commits the shown move. Returns whether it is there."""
    table, shown = page.table, page.shown
    if not shown or hands_free.is_on(page) or table.kind == "demo":
        return False
    if not one_tap.is_chosen(page.site.store, page.place):
        return False
    if mark := one_tap.mark(shown):
        _part(page, "camera-next", label=page.t("camera.next_turn"), prominent=True, shown=mark)
    return mark is not None


def way_setting(page: Page) -> None:
    """The viewfinder or the camera app, on a phone that has both."""
    components.part("camera/camera_way", key="camera-way", texts=page.t.section("camera"))


def _part(page: Page, key: str, **data: object) -> None:
    def heed(message: dict[str, bool]) -> None:
        if message.get("resume"):
            hands_free.start(page)

    addresses = {"url": page.upload_url, "api": page.api_url}
    components.part(
        "camera/camera", key=key, on_message=heed, texts=page.t.section("camera"), **addresses, **data
    )


def next_sample(page: Page) -> bool:
    """In the demonstration game, offer its next photo. Returns whether there is one."""
    if page.table.kind != "demo":
        return False
    demo = samples.demo_game()
    waiting = (
        number for number, turn in enumerate(demo.turns) if not turn.tiles.keys() <= page.game.board.keys()
    )
    if (number := next(waiting, None)) is None:
        components.note(page.t("turn.samples_done"))
        controls.link(page, "own-game", page.t("turn.own_game"), "new", icon="add")
        return False
    label = page.t("turn.next_sample", number=number + 1, of=len(demo.photos))

    def submit() -> None:
        page.table.submit(vision.load_photo(demo.photos[number]))

    controls.button(page, "sample", label, submit, look="main", icon="image")
    return True
