"""A club's data folder in mid-evening, with something for every screen to show."""

import time
from contextlib import closing
from pathlib import Path

from benchmarks import decade
from benchmarks.reference import HARD, real_games
from engine import End, Game, Play, Rules
from tilesight.club.evening import Evening
from tilesight.club.keeping import Organiser
from tilesight.rights import Grant
from tilesight.store import Store
from tilesight.table import Table
from tilesight.table.album import new_photo_id
from tilesight.table.unattended import commit_open_photo
from vision import load_photo

_ENTRANTS = 24
_GAME = "en-02"


def fill(folder: Path, *, old: bool) -> dict[str, str]:
    """Returns the ids of a finished game, the game in play and its photo, a regular, and the evening."""
    with closing(Store(folder / "games.sqlite")) as store:
        people = decade.fill(store) if old else decade.fill(store, games=0, people=40, evenings=0)
        organiser = Organiser.begin(store, Grant(host=True), Evening(Rules.for_language("en")))
        for person in people[:_ENTRANTS]:
            organiser.tick(person)
        organiser.pair(1)
        new = Game((people[-1].name, people[-2].name), Rules.for_language("en"))
        finished = store.create_game(_played_out(new))
        table = Table.open(store, store.create_game(new))
        table.submit(load_photo(real_games(HARD)[_GAME][0].path), photo_id=(photo := new_photo_id()))
        commit_open_photo(table)
    ids = {"game": table.id, "photo": photo, "person": people[0].id, "evening": organiser.evening_id}
    return ids | {"finished": finished}


def _played_out(game: Game) -> Game:
    for turn in real_games(HARD)[_GAME]:
        if turn.board and (tiles := turn.board.without(game.board)):
            game = game.after(Play(game.on_turn, tiles), time=time.time())
    return game.after(End(((), ())), time=time.time())
