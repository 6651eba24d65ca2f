"""Every screen that an address can name: who gets it, and where the menu lists it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from tilesight.page.camera import corners
from tilesight.page.context import Page
from tilesight.page.ending import ending, history, records
from tilesight.page.evening import club, organiser, pairing, phones, room, scoreboard
from tilesight.page.people import paper, person, season, seating, sending
from tilesight.page.people.person_fields import may_manage
from tilesight.page.review import own_rack, racks, review
from tilesight.page.settings import settings
from tilesight.page.setup import game_options, rules, start
from tilesight.page.turn import leaving, past_turns
from tilesight.page.words import challenge, lookup, word_lists

Group = Literal["game", "games", "reference", "setup"]
Condition = Callable[[Page], bool]


@dataclass(frozen=True)
class View:
    """Its entry in the menu, if it has a `group`, is worded by `nav.NAME`."""

    show: Callable[[Page], None]
    group: Group | None = None
    icon: str = ""
    _: KW_ONLY
    allowed: Condition = lambda page: True
    listed: Condition = lambda page: True
    totals: bool = False
    """Whether the open game's totals stand above it."""
    wide: bool = False
    bare: bool = False
    """Whether it fills the window, without the bar and the menu."""
    news: Callable[[Page], object] | None = None
    """What other devices may change about it, if that is not the open game."""


def _of_game(
    show: Callable[[Page], None],
    icon: str = "",
    *,
    listed: Condition = lambda page: True,
    totals: bool = True,
) -> View:
    return View(
        show,
        "game" if icon else None,
        icon,
        allowed=lambda page: page.has_game,
        listed=lambda page: not page.table.joining and listed(page),
        totals=totals,
    )


VIEWS = {
    "challenge": _of_game(challenge.show),
    "corners": _of_game(corners.show),
    "edit": _of_game(past_turns.show, "edit"),
    "review": _of_game(review.show, "timeline", totals=False),
    "missed": _of_game(review.show, totals=False),  # an address that people may have kept
    "racks": _of_game(racks.show, totals=False),
    "own_rack": _of_game(own_rack.check, totals=False),
    "export": _of_game(records.show, "download"),
    "send": _of_game(sending.show, "send"),
    "seating": _of_game(seating.show, "badge", totals=False),
    "options": _of_game(game_options.show, "tune"),
    "keep_racks": _of_game(
        own_rack.choose,
        "visibility_off",
        listed=lambda page: not page.game.finished and page.table.kind != "demo",
    ),
    "leave": _of_game(leaving.show, "logout", listed=lambda page: page.game.may_leave),
    "end": _of_game(ending.show, "flag"),
    "new": View(start.show, "games", "add"),
    "history": View(history.show, "games", "history"),
    "stats": View(season.show, "games", "leaderboard"),
    "seasons": View(season.show_naming, allowed=may_manage),
    "paper": View(paper.show),
    "receive": View(sending.show_receiving),
    "people": View(person.show_list, "games", "group", allowed=may_manage),
    "person": View(person.show),
    "evening": View(
        organiser.show, "games", "trophy", allowed=lambda page: page.grant.host, news=organiser.news
    ),
    "pairing": View(pairing.show, "games", "groups", listed=lambda page: bool(pairing.news(page))),
    "rules": View(rules.show, "reference", "menu_book"),
    "lookup": View(lookup.show, "reference", "search"),
    "words": View(word_lists.show, "reference", "spellcheck"),
    "phones": View(phones.show, "setup", "qr_code_2", allowed=lambda page: page.site.shared),
    "club": View(
        club.show,
        "setup",
        "groups",
        allowed=lambda page: page.site.shared and page.grant.host,
        wide=True,
        news=lambda page: [(saved.id, saved.revision) for saved in club.current_games(page.site).values()],
    ),
    "settings": View(settings.show, "setup", "settings"),
    "scoreboard": View(scoreboard.show, bare=True),
    "room": View(room.show, allowed=lambda page: page.grant.sees_room, bare=True, news=room.news),
}


def add(name: str, view: View) -> None:
    """For a host with screens of its own."""
    VIEWS[name] = view


def find(page: Page, name: str) -> View | None:
    view = VIEWS.get(name)
    return view if view and view.allowed(page) else None


def menu(page: Page) -> list[dict[str, object]]:
    """The groups that `menu.js` shows."""
    listed = {name: view for name, view in VIEWS.items() if view.allowed(page) and view.listed(page)}
    return [
        {"title": page.t(f"nav.group_{group}"), "entries": entries}
        for group in get_args(Group)
        if (
            entries := [
                {"view": name, "icon": view.icon, "label": page.t(f"nav.{name}")}
                for name, view in listed.items()
                if view.group == group
            ]
        )
    ]
