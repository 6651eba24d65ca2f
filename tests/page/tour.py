"""A walk through every screen, for the tests of how they look."""

from dataclasses import replace

from engine import Scored
from tests.engine.helpers import nearly_over, play
from tests.games import DEMO, demo_after, new_game

LONG_NAMES = ("Maximiliane von Hohenberg", "Oma Hildegard", "Přemysl Otakar", "Jo")
MENU_BUTTON = ".st-key-menu button:visible"


def tour(window, server, t):
    """Stops at each screen, and yields its name."""
    table, seen = server.new_table(), set()
    window.open(game=server.new_game(replace(demo_after(2), players=LONG_NAMES), table=table))
    game_id = window.game_id
    window.page.wait_for_selector(".ts-board")
    yield "turn"
    for name, opener in {"bag": ".ts-bag", "menu": MENU_BUTTON}.items():
        window.page.locator(opener).click()
        yield name
        window.page.mouse.click(2, 2)
    yield from _menu_entries(window, seen)
    window.open(game=game_id, view="edit")
    window.page.locator(".ts-look-line").first.click()
    window.sees(t("edit.all_turns"))
    yield "past turn"
    window.tap(t("nav.back"))
    window.tap(t("turn.challenge"))
    window.sees(t("challenge.look_up"))
    yield "challenge"
    window.tap(t("nav.back"))
    window.send_photo(DEMO.photos[2])
    window.sees_move("PHOTO", 20)
    yield "verify"
    window.page.locator("summary", has_text=t("verify.more")).click()
    yield "verify, unfolded"
    window.page.locator(".ts-strip .ts-square").first.click()
    yield "picker"

    for name, turns, photo, sign in (("blank", 4, 4, "blank-"), ("catching up", 1, 5, "next-")):
        window.open(game=server.new_game(demo_after(turns)))
        window.send_photo(DEMO.photos[photo])
        window.page.wait_for_selector(f'[data-tap^="{sign}"]')
        yield name
    window.open(game=server.new_game(new_game().after(Scored(0, 23))))
    yield "just the points"

    window.open(game=game_id, view="corners")
    window.page.wait_for_selector(".ts-corners img")
    yield "corners"
    window.open(view="new", table=server.new_table())
    window.tap(t("start.join"))
    window.send_photo(DEMO.photos[2])
    window.page.wait_for_selector(".ts-part-editor")
    yield "join"

    ending = nearly_over("ATQE", (0, 0)).after(play(0, "O8", "AT", down=True))
    window.open(game=server.new_game(ending, table=table))
    yield "ending"
    window.tap(t("end.finish"))
    window.page.wait_for_selector(".ts-result")
    yield "result"
    yield from _menu_entries(window, seen)
    window.open(view="scoreboard", table=table)
    yield "scoreboard"


def _menu_entries(window, seen):
    """Those not yet seen and their families, with their folds open."""

    def names(selector, attribute):
        found = window.page.locator(selector).evaluate_all(
            f"all => all.map((one) => one.dataset.{attribute})"
        )
        return [name.removeprefix("menu-") for name in found]

    waiting = names("[role=menuitem]", "view")
    while waiting:
        if (view := waiting.pop(0)) not in seen:
            seen.add(view)
            window.menu_view(view)
            window.page.wait_for_url(f"**view={view}**")
            window.settle()
            waiting += names('[data-tap^="menu-"]', "tap")
            folded = window.page.locator(".stExpander details:not([open]) > summary")
            folded.evaluate_all("titles => titles.forEach((title) => title.click())")
            yield view
