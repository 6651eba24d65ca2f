"""A table's choice that the next turn commits a sure move, so that nobody has to."""

import hashlib
from contextlib import suppress

from engine import Play, TilesightError
from tilesight.store import Store
from tilesight.table.table import Table


def is_chosen(store: Store, place: int) -> bool:
    return bool(store.setting(f"one-tap-{place}"))


def choose(store: Store, place: int, chosen: bool) -> None:
    store.set_setting(f"one-tap-{place}", chosen)


def waiting_move(table: Table) -> str | None:
    """A mark of the open proposal, if it may wait for the next turn. Another photo of it has the same mark.

    A clock must change sides now, the end of a game be seen, and a person's own work be committed by them.
    """
    with table.held_still(), suppress(TilesightError):
        game, proposal = table.game, table.propose()
        plain = len(proposal.events) == 1 and isinstance(proposal.events[0], Play)
        free = not (game.rules.timed or table.attended or game.after(*proposal.events).ending)
        if proposal.status == "sure" and plain and free:
            return hashlib.sha256(repr((table.revision, proposal.events)).encode()).hexdigest()[:16]
    return None


def commit_shown(table: Table, shown: str) -> bool:
    """Commit the open proposal, if it is still the `waiting_move` that was shown."""
    with table.held_still():
        if found := waiting_move(table) == shown:
            table.commit(*table.propose().events, photo=table.open_photo, confirmed=False)
        return found
