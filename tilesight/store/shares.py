"""What the review found for each player. A copy is stored, so that a season searches no game twice."""

import json
from collections.abc import Collection, Mapping, Sequence

from engine.tiles import Rack
from tilesight.people.share import Share
from tilesight.store import Store

_FIELDS = ("turns", "scored", "possible", "missed_racks")
_CURRENT = "SELECT id, shares FROM shares JOIN games ON id = game_id AND games.revision = shares.revision"

Puzzles = Mapping[str, Rack]
"""The racks of one player that could have been laid whole, by a key."""


def stored_shares(store: Store) -> dict[str, tuple[Share, ...]]:
    """By game and seat, for the games that have not changed since theirs were worked out."""
    with store.database.reading() as db:
        rows = db.execute(_CURRENT).fetchall()
    return {
        game_id: tuple(Share(*(entry[name] for name in _FIELDS)) for entry in json.loads(text))
        for game_id, text in rows
    }


def stored_puzzles(store: Store, game_ids: Collection[str]) -> dict[str, list[Puzzles]]:
    """Likewise, for those of these games that have any."""
    query = f"""{_CURRENT} WHERE instr(shares, '"puzzles"') AND id IN (SELECT value FROM json_each(?))"""
    with store.database.reading() as db:
        rows = db.execute(query, (json.dumps(list(game_ids)),)).fetchall()
    return {game_id: [entry.get("puzzles", {}) for entry in json.loads(text)] for game_id, text in rows}


def store_shares(store: Store, game_id: str, revision: int, seats: Sequence[tuple[Share, Puzzles]]) -> None:
    entries = [
        {name: getattr(share, name) for name in _FIELDS} | ({"puzzles": puzzles} if puzzles else {})
        for share, puzzles in seats
    ]
    with store.database.transaction() as db:
        db.execute(
            """REPLACE INTO shares (game_id, revision, shares) SELECT id, revision, :text FROM games
               WHERE id = :id AND revision = :revision AND NOT EXISTS
                 (SELECT 1 FROM shares WHERE game_id = :id AND revision = :revision AND shares = :text)""",
            {"id": game_id, "revision": revision, "text": json.dumps(entries)},
        )


def lacking_shares(store: Store) -> set[str]:
    """The games that have racks, kept or from a record, and no shares for their latest revision."""
    query = """SELECT id FROM games
               WHERE id IN (SELECT owner FROM facts WHERE kind = 'game' AND field GLOB 'rack:*'
                            UNION SELECT game_id FROM revisions WHERE instr(game, '"rack":['))
               AND NOT EXISTS (SELECT 1 FROM shares WHERE game_id = id AND revision = games.revision)"""
    with store.database.reading() as db:
        return {game_id for (game_id,) in db.execute(query)}
