"""`python -m benchmarks.decade FOLDER` makes a data folder with ten years of a club's games and evenings."""

import argparse
import random
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from engine import End, Game, Play, Points, Rules
from samples import demo_game
from tilesight.club import changes
from tilesight.club.evening import Board, Evening
from tilesight.club.keeping import Organiser
from tilesight.people import Person
from tilesight.rights import Grant
from tilesight.store import HOME_PLACE, Store
from tilesight.store.evening_history import EVENINGS
from tilesight.store.evenings import Evenings
from tilesight.store.game_history import GAMES, encode_game
from tilesight.store.history import Entry

_YEARS_S = 10 * 365 * 86400
_ENTRANTS, _ROUNDS, _REGULARS = 20, 3, 40


def fill(store: Store, *, games: int = 20_000, people: int = 2_000, evenings: int = 300) -> list[Person]:
    """Returns the people. The first forty are regulars, who play in about half of all games.

    Every other board of an evening has a game, and all have a slip. Only the latest revisions are stored.
    """
    chance, began = random.Random(0), time.time() - _YEARS_S
    endings = _endings(chance)

    def add_game(seated: tuple[str, ...], started: float) -> str:
        game_id, line = chance.randbytes(8).hex(), [Entry(0, chance.choice(endings), people=seated)]
        query = "INSERT INTO games (id, table_id, kind, started, revision) VALUES (?, ?, 'played', ?, 0)"
        db.execute(query, (game_id, HOME_PLACE, started))
        GAMES.append(db, game_id, line)
        GAMES.derive(db, game_id, line, None)
        return game_id

    def draw(count: int) -> tuple[str, ...]:
        among = everyone[:_REGULARS] if chance.random() < 0.5 else everyone
        return tuple(person.id for person in chance.sample(among, count))

    with store.database.transaction() as db:
        everyone = [store.people.add(f"Member {number}") for number in range(people)]
        text, boards = _evening(store, everyone[:_ENTRANTS], chance)
        for number in range(evenings):
            key, started = chance.randbytes(8).hex(), began + _YEARS_S * number / evenings
            line = [Entry(0, text, people=(entrants := draw(_ENTRANTS)))]
            db.execute("INSERT INTO evenings VALUES (?1, ?2, 0, ?2)", (key, started))
            EVENINGS.append(db, key, line)
            EVENINGS.derive(db, key, line)
            for board in boards[::2]:
                game_id = add_game((entrants[board.first], entrants[board.second]), started := started + 60)
                Evenings(store).link(key, game_id, board.round, *board.players)
        db.execute("UPDATE boards SET imported = 0")
        for number in range(others := games - evenings * len(boards[::2])):
            add_game(draw(2), began + _YEARS_S * (number + chance.random()) / others)
    return everyone


def _endings(chance: random.Random) -> list[str]:
    """The demonstration game with a hundred results."""
    game = Game(("A", "B"), Rules.for_language(demo_game().language))
    for turn in demo_game().turns:
        game = game.after(Play(game.on_turn, turn.tiles))
    points = ((Points(seat, chance.randrange(150, 400)) for seat in (0, 1)) for _ in range(100))
    return [encode_game(game.after(*each, End(((), ())))) for each in points]


def _evening(store: Store, entrants: list[Person], chance: random.Random) -> tuple[str, list[Board]]:
    """The text of a finished evening, and its boards."""
    organiser = Organiser.begin(store, Grant(host=True), Evening(Rules.for_language("en")))
    for person in entrants:
        organiser.tick(person)
    for number in range(1, _ROUNDS + 1):
        organiser.pair(number)
        for board in organiser.now.evening.rounds[-1].boards:
            totals = chance.randrange(200, 500), chance.randrange(200, 500)
            organiser.take(partial(changes.hand_in, board=board, totals=totals))
    organiser.take(changes.finish)
    now = organiser.now
    organiser.delete()
    return now.revision.text, list(now.evening.boards)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    with closing(Store(parser.parse_args().folder / "games.sqlite")) as store:
        fill(store)


if __name__ == "__main__":
    main()
