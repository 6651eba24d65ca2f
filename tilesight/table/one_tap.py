"""A table's choice that the next turn commits a sure move, so that nobody has to."""

from contextlib import suppress

from tilesight.errors import TableError
from tilesight.store import Store
from tilesight.table.proposals import UNUSABLE
from tilesight.table.shown import Shown
from tilesight.table.table import Table
from tilesight.table.unattended import objections


def is_chosen(store: Store, place: int) -> bool:
    return bool(store.setting(f"one-tap-{place}"))


def choose(store: Store, place: int, chosen: bool) -> None:
    store.set_setting(f"one-tap-{place}", chosen)


def mark(shown: Shown) -> str | None:
    """A mark of the move, if the next turn may commit it. Another photo of it has the same mark."""
    return None if objections(shown) else f"{shown.revision}-{shown.fingerprint}"


def commit_shown(table: Table, marked: str) -> bool:
    """Commit the open photo's move, if it is still the one with this mark."""
    with suppress(*UNUSABLE, TableError):
        if mark(shown := table.proposed()) == marked:
            table.accept(shown)
            return True
    return False
