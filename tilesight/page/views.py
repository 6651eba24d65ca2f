"""Every screen that an address can name: who gets it, and where the menu leads to it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from importlib import import_module
from typing import Any

from tilesight.page.context import Page
from tilesight.page.kit import components
from tilesight.rights import Act
from tilesight.store.evenings import Evenings

Condition = Callable[[Page], bool]


@dataclass(frozen=True)
class View:
    """The menu leads to it, as `nav.NAME`, if it has a `family`.

    Of a family's listed views the first has the menu's entry, and shows links to the others.
    """

    show: Callable[[Page], object]
    family: str = ""
    icon: str = ""
    _: KW_ONLY
    allowed: Condition = lambda page: True
    listed: Condition = lambda page: True
    totals: bool = False
    """Whether the open game's totals stand above it."""
    wide: bool = False
    settles: bool = False
    """Whether a move that waits must be settled first, as the screen would leave it out."""
    bare: bool = False
    """Whether it fills the window, without the bar and the menu."""
    news: Callable[[Page], object] | None = None
    """What other devices may change about it, if that is not the open game."""


def later(module: str, function: str = "show") -> Callable[[Page], Any]:
    """Imported when it is first called, so that a start pays only for the first screen."""
    return lambda page: getattr(import_module(f"tilesight.page.{module}"), function)(page)


def of_pairing(page: Page, function: str) -> Any:
    """What `evening.pairing` says. A device that knows no evening never imports the club."""
    return later("evening.pairing", function)(page) if Evenings(page.site.store).listed(limit=1) else None


def _of_game(
    show: Callable[[Page], object],
    family: str = "",
    icon: str = "",
    *,
    listed: Condition = lambda page: True,
    totals: bool = True,
    settles: bool = False,
) -> View:
    return View(
        show,
        family,
        icon,
        allowed=lambda page: page.has_game,
        listed=lambda page: not page.table.joining and listed(page),
        totals=totals,
        settles=settles,
    )


_may_manage = later("people.person_fields", "may_manage")

VIEWS = {
    "challenge": _of_game(later("words.challenge"), settles=True),
    "corners": _of_game(later("camera.corners")),
    "racks": _of_game(later("review.racks"), totals=False),
    "puzzle": _of_game(later("review.puzzles"), totals=False),
    "own_rack": _of_game(later("review.own_rack", "check"), totals=False),
    "edit": _of_game(later("turn.past_turns"), "edit", "edit"),
    "end": _of_game(later("ending.ending"), "end", "flag", settles=True),
    "more": _of_game(lambda page: components.heading(page.t("nav.more")), "game", "tune", totals=False),
    "review": _of_game(later("review.review"), "game", "timeline", totals=False, settles=True),
    "leave": _of_game(
        later("turn.leaving"), "game", "logout", listed=lambda page: page.game.may_leave, settles=True
    ),
    "seating": _of_game(later("people.seating"), "game", "badge", totals=False),
    "options": _of_game(later("setup.game_options"), "game", "tune"),
    "keep_racks": _of_game(
        later("review.own_rack", "choose"),
        "game",
        "visibility_off",
        listed=lambda page: (
            not page.game.finished and page.table.kind != "demo" and len(page.game.players) > 1
        ),
    ),
    "rules": View(later("setup.rules"), "game", "menu_book"),
    "export": _of_game(later("ending.records"), "export", "download", settles=True),
    "send": _of_game(later("people.sending"), "export", "send", settles=True),
    "lookup": View(later("words.lookup"), "lookup", "search"),
    "new": View(later("setup.start"), "new", "add"),
    "history": View(later("ending.history"), "history", "history"),
    "stats": View(later("people.season"), "people", "leaderboard"),
    "people": View(later("people.person", "show_list"), "people", "group", allowed=_may_manage),
    "seasons": View(later("people.season", "show_naming"), allowed=_may_manage),
    "paper": View(later("people.paper")),
    "receive": View(
        later("people.sending", "show_receiving"), allowed=lambda page: page.grant.may(Act.RECEIVE)
    ),
    "forks": View(later("settings.forks"), allowed=lambda page: page.grant.may(Act.RECEIVE)),
    "person": View(later("people.person")),
    "evening": View(
        later("evening.organiser"),
        "club",
        "trophy",
        allowed=lambda page: page.grant.may(Act.ORGANISE),
        news=later("evening.organiser", "news"),
    ),
    "pairing": View(
        later("evening.pairing"),
        "club",
        "groups",
        listed=lambda page: bool(of_pairing(page, "news")),
    ),
    "phones": View(later("evening.phones"), "club", "qr_code_2", allowed=lambda page: page.site.shared),
    "club": View(
        later("evening.club"),
        "club",
        "groups",
        allowed=lambda page: page.site.shared and page.grant.may(Act.ORGANISE),
        wide=True,
        news=lambda page: [
            (saved.id, saved.revision)
            for saved in import_module("tilesight.page.evening.club").current_games(page.site).values()
        ],
    ),
    "settings": View(later("settings.settings"), "settings", "settings"),
    "words": View(later("words.word_lists"), "settings", "spellcheck"),
    "scoreboard": View(later("evening.scoreboard"), bare=True),
    "room": View(
        later("evening.room"),
        allowed=lambda page: page.grant.sees_room,
        bare=True,
        news=later("evening.room", "news"),
    ),
}


def add(name: str, view: View) -> None:
    """For a host with screens of its own."""
    VIEWS[name] = view


def find(page: Page, name: str) -> View | None:
    view = VIEWS.get(name)
    return view if view and view.allowed(page) else None


def menu(page: Page) -> list[list[dict[str, str]]]:
    """Each family's views, with their icons and names."""
    families: dict[str, list[dict[str, str]]] = {}
    for name, view in VIEWS.items():
        if view.family and view.allowed(page) and view.listed(page):
            entry = {"view": name, "icon": view.icon, "label": page.t(f"nav.{name}")}
            families.setdefault(view.family, []).append(entry)
    for first, *others in families.values():
        if others and page.t.has(together := f"nav.{others[-1]['view']}_too"):
            first["label"] = page.t(together)
    return list(families.values())
