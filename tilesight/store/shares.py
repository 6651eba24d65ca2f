"""Each player's share of the possible points. A copy is stored, so that a season searches no game twice."""

import json
from collections.abc import Sequence

from tilesight.people.share import Share as Share
from tilesight.store import Store

_FIELDS = ("turns", "scored", "possible", "missed_racks")


def stored_shares(store: Store) -> dict[str, tuple[Share, ...]]:
    """By game and seat, for the games that have not changed since theirs were worked out."""
    query = "SELECT id, shares FROM shares JOIN games ON id = game_id AND games.revision = shares.revision"
    with store.database.reading() as db:
        rows = db.execute(query).fetchall()
    return {
        game_id: tuple(Share(*(entry[name] for name in _FIELDS)) for entry in json.loads(text))
        for game_id, text in rows
    }


def store_shares(store: Store, game_id: str, revision: int, shares: Sequence[Share]) -> None:
    text = json.dumps([{name: getattr(share, name) for name in _FIELDS} for share in shares])
    with store.database.transaction() as db:
        db.execute(
            """REPLACE INTO shares (game_id, revision, shares) SELECT id, revision, :text FROM games
               WHERE id = :id AND revision = :revision AND NOT EXISTS
                 (SELECT 1 FROM shares WHERE game_id = :id AND revision = :revision AND shares = :text)""",
            {"id": game_id, "revision": revision, "text": text},
        )


def lacking_shares(store: Store) -> set[str]:
    """The games that have racks, kept or from a record, and no shares for their latest revision."""
    query = """SELECT id FROM games
               WHERE NOT EXISTS (SELECT 1 FROM shares WHERE game_id = id AND revision = games.revision)
               AND (id IN (SELECT owner FROM facts WHERE kind = 'game' AND field GLOB 'rack:*')
                    OR EXISTS (SELECT 1 FROM revisions
                               WHERE game_id = id AND number = games.revision AND instr(game, '"rack":[')))"""
    with store.database.reading() as db:
        return {game_id for (game_id,) in db.execute(query)}
