"""Evenings for the tests, made as the organiser makes them."""

from functools import partial

from engine import End, Game, Points, Rules
from engine.tournament import tsh
from tilesight.club import changes, keeping
from tilesight.club.evening import Evening
from tilesight.club.importing import Import
from tilesight.club.keeping import Organiser
from tilesight.rights import Grant
from tilesight.store import Revision, Waiting

HOST = Grant(host=True)
NAMES = ("Ann", "Ben", "Cy", "Dora", "Emil", "Fay", "Gus", "Hana", "Ivo")


def begin(store, names, *, system="swiss"):
    organiser = Organiser.begin(store, HOST, Evening(Rules.for_language("en"), system=system))
    for name in names:
        organiser.tick(store.people.add(name))
    return organiser


def imported(store, data):
    found = Import(tsh.loads(data).tournament)
    people = [store.people.add(name, guest=True) for name in found.names]
    return Organiser.begin(store, HOST, found.evening(Evening(Rules.for_language("en"))), people)


def pair(organiser, *, tables=True):
    """The boards of the next round."""
    evening = organiser.now.evening
    names = keeping.tables_for(organiser.store, len(evening.here) // 2, "Table {}".format) if tables else ()
    organiser.pair(len(evening.rounds) + 1, names)
    return organiser.now.evening.rounds[-1].boards


def take(organiser, change, **values):
    organiser.take(partial(change, **values))


def play_round(organiser, totals=(400, 300)):
    boards = pair(organiser)
    for board in boards:
        take(organiser, changes.hand_in, board=board, totals=totals)
    return boards


def end_game(store, game_id, totals):
    """Or correct how it ended."""
    saved = store.saved_game(game_id)
    game = Game(saved.game.players, saved.game.rules).after(*map(Points, (0, 1), totals), End(((), ())))
    store.add_revision(game_id, Revision(saved.revision + 1, game, saved.revision), Waiting())


def table(organiser):
    return {name: (row.wins, row.spread) for name, row in organiser.now.standings}
