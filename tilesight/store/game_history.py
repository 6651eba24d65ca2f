"""A game's revisions as stored text, and what is worked out from them.

No text holds a name, so renaming, merging and removing somebody rewrite none.
"""

import json
import re
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter

from engine import FormatError, Game
from tilesight.people.names import NAMELESS
from tilesight.people.summary import Summary
from tilesight.store import roster
from tilesight.store.history import Entry, History, Line, Progress

_PLAYERS = re.compile(r'"players":(\[(?:"(?:[^"\\]|\\.)*",?)*\])')
_PHOTO = re.compile(r'"photo":("(?:[^"\\]|\\.)*")')
_NO_EVENTS = '"events":[]'
_SUMMARY_KEYS = (
    "totals",
    "winners",
    "best_words",
    "best_scores",
    "full_racks",
    "head_starts",
    "left",
    "plays",
)
"""Part of the stored format, whatever the fields come to be called."""
_summary_values, _decode = itemgetter(*_SUMMARY_KEYS), json.JSONDecoder().raw_decode


def encode_game(game: Game) -> str:
    return without_names(json.dumps(game.to_dict(), separators=(",", ":")))


def decode_game(text: str, names: Mapping[str, str] | None = None) -> Game:
    """`names` are by seat."""
    try:
        data = json.loads(text)
        if names:
            data["players"] = [names.get(str(seat), name) for seat, name in enumerate(data["players"])]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise FormatError("damaged_game", detail=repr(error)) from error
    return Game.from_dict(data)


def names_in(text: str) -> list[str]:
    """As an earlier format stored them; none if that much is damaged."""
    with suppress(ValueError):
        if found := _PLAYERS.search(text):
            return list(json.loads(found[1]))
    return []


def without_names(text: str) -> str:
    nobody = ",".join([f'"{NAMELESS}"'] * len(names_in(text)))
    return _PLAYERS.sub(f'"players":[{nobody}]', text, count=1)


@lru_cache(maxsize=128)  # a restore replays a batch of games before its transaction, and asks again in it
def summary_of(text: str) -> Summary:
    return Summary.of(decode_game(text))


def summary_text(summary: Summary) -> str:
    return json.dumps(dict(zip(_SUMMARY_KEYS, summary[1:], strict=True)), separators=(",", ":"))


def summary_from(text: str, names: Sequence[str]) -> Summary:
    return Summary(names, *_summary_values(_decode(text)[0]))


def note_head(db: sqlite3.Connection, game_id: str, number: int, text: str, summary: Summary) -> None:
    db.execute(
        "UPDATE games SET revision = ?, summary = ?, checksum = ?, begun = begun OR ? WHERE id = ?",
        (number, summary_text(summary), zlib.crc32(text.encode()), _NO_EVENTS not in text, game_id),
    )


def note_begun(db: sqlite3.Connection, game_id: str, line: Line) -> None:
    begun = any(_NO_EVENTS not in entry.text for entry in line)
    db.execute("UPDATE games SET begun = ? WHERE id = ?", (begun, game_id))


def photos_shown(lines: Iterable[Line]) -> set[str]:
    """The ids of the photos that any revision has."""
    quoted = {found for line in lines for entry in line for found in _PHOTO.findall(entry.text)}
    return {each[1:-1] for each in quoted}


class GameHistory(History):
    kind, table, owner_column, text_column = "game", "revisions", "game_id", "game"

    def progress(self, entry: Entry) -> Progress | None:
        try:
            return Progress(summary_of(entry.text).finished, entry.text.count('{"kind":'))
        except FormatError:
            return None

    def gist(self, entry: Entry, people: tuple[str, ...]) -> object:
        data = json.loads(entry.text)
        events = [event | {"time": None, "photo": None} for event in data["events"]]
        return data | {"clock": None, "events": events}, people

    def derive(self, db: sqlite3.Connection, owner: str, line: Line, before: Entry | None) -> None:
        head = line[-1]
        roster.seat(db, owner, head.people or ())
        note_head(db, owner, head.number, head.text, summary_of(head.text))
        note_begun(db, owner, line)
        db.execute("DELETE FROM shares WHERE game_id = ?", (owner,))
        if before and self.progress(before) != self.progress(head):  # what waited was for another turn
            db.execute("UPDATE games SET open_photo = NULL, drafts = NULL WHERE id = ?", (owner,))
            query = "SELECT id FROM photos WHERE game_id = ? AND typeof(jpeg) != 'null'"
            self.drop_unshown(db, owner, [photo_id for (photo_id,) in db.execute(query, (owner,))])

    def drop_unshown(self, db: sqlite3.Connection, game_id: str, photos: Collection[str]) -> None:
        """Delete those of these photos that no revision shows."""
        db.executemany(
            """UPDATE photos SET jpeg = NULL, reading = NULL WHERE game_id = :game AND id = :photo
               AND NOT EXISTS (SELECT 1 FROM revisions WHERE game_id = :game AND instr(game, :mention))
               AND NOT EXISTS (SELECT 1 FROM branches WHERE kind = 'game' AND owner = :game
                               AND instr(line, :photo))""",
            [
                {"game": game_id, "photo": photo, "mention": f'"photo":{json.dumps(photo)}'}
                for photo in photos
            ],
        )


GAMES = GameHistory()
