"""A club's data folder, made as the page makes it."""

import random
import time
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.reference import real_games
from engine import End, Game, Play, Rules
from engine.tournament import tsh
from samples import demo_game
from tilesight.club import changes
from tilesight.club.evening import Evening
from tilesight.club.importing import Import
from tilesight.club.keeping import Organiser
from tilesight.people.person import Person
from tilesight.rights import Grant
from tilesight.store import Store
from tilesight.table import Table
from tilesight.table.album import new_photo_id
from tilesight.table.unattended import commit_open_photo
from vision import load_photo

_YEAR_S = 365 * 24 * 3600
_ENTRANTS, _ROUNDS, _MEETINGS_A_PAIR = 24, 4, 5


@dataclass(frozen=True)
class Size:
    years: int
    games: int
    people: int
    evenings: int


NEW, TEN_YEARS = Size(0, 1, _ENTRANTS, 1), Size(10, 20_000, 2_000, 300)


def fill(folder: Path, size: Size) -> dict[str, str]:
    """Returns the ids of a finished game, the game in play and its photo, the keenest player, an evening."""
    store, chance = Store(folder / "games.sqlite"), random.Random(0)
    store.database.connection.execute("PRAGMA synchronous = OFF")
    people = [store.people.add(f"Member {number}") for number in range(size.people)]
    played, finished = list(map(_whole_game, real_games())), ""
    for number in range(size.games):
        if number % _MEETINGS_A_PAIR == 0:
            first = int(len(people) * chance.random() ** 3)  # a few play far more than the rest
            second = (first + chance.randrange(1, len(people))) % len(people)
            game = replace(chance.choice(played), players=(people[first].name, people[second].name))
        finished = store.create_game(game, started=time.time() - chance.random() * size.years * _YEAR_S)
    for number in range(size.evenings):
        organiser = _evening(store, chance.sample(people, _ENTRANTS), chance)
        if number < size.evenings - 1:
            organiser.take(changes.finish)
    demo = demo_game()
    table = Table.open(store, store.create_game(Game(demo.players, Rules.for_language(demo.language))))
    table.submit(load_photo(demo.photos[0]), photo_id=(photo := new_photo_id()))
    commit_open_photo(table)
    store.close()
    ids = {"game": table.id, "photo": photo, "person": people[0].id, "evening": organiser.evening_id}
    return ids | {"finished": finished}


def _whole_game(name: str) -> Game:
    turns = real_games()[name]
    game = Game(("A", "B"), Rules.for_language(turns[0].language))
    for turn in turns:
        if turn.kind == "withdraw":
            break
        if turn.board and (tiles := turn.board.without(game.board)):
            game = game.after(Play(game.on_turn, tiles), time=time.time())
    return game.after(End(((), ())), time=time.time())


def _evening(store: Store, entrants: list[Person], chance: random.Random) -> Organiser:
    def line(number: int) -> str:
        opponents = ((2 * round_ + 1 - number) % _ENTRANTS + 1 for round_ in range(_ROUNDS))
        scores = (chance.randrange(250, 500) for _ in range(_ROUNDS))
        return f"Entrant {chr(65 + number)} 0 {' '.join(map(str, opponents))}; {' '.join(map(str, scores))}"

    found = Import(tsh.loads("\n".join(map(line, range(_ENTRANTS))).encode()).tournament)
    return Organiser.begin(
        store, Grant(host=True), found.evening(Evening(Rules.for_language("en"))), entrants
    )
