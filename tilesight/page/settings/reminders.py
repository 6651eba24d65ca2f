"""What the players must know above a screen, because of what happened on this or another device."""

from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.rights import Act
from tilesight.store.forks import forks
from tilesight.store.racks import KeptRacks

_ABOUT_ALL_GAMES = ("new", "history", "stats", "evening")


def show(page: Page, view: str) -> None:
    t, store = page.t, page.site.store
    game_id = page.table.id if page.has_game and not view else None
    if game_id and not page.game.finished and KeptRacks(store, game_id).were_shown:
        components.advice(t("fork.racks_shown"))
    if not (page.grant.may(Act.RECEIVE) and (game_id or (view or "new") in _ABOUT_ALL_GAMES)):
        return
    if asking := [fork.id for fork in forks(store) if fork.asks and game_id in (None, fork.id)]:
        controls.link(page, "to-forks", t("fork.ask"), "forks", icon="call_split", fork=asking[0])
