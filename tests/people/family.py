"""Short games of a family, for the tests of people and seasons."""

from dataclasses import replace

from engine import End, Points
from tests.games import new_game
from tilesight.people import season, season_words
from tilesight.store.backup import restore_backup, write_backup
from tilesight.store.seasons import season_games, season_results


def finished(*events, head_starts=(), **earned):
    """`finished(Ann=300, Ben=250)`; the events come first."""
    game = replace(new_game(*(name.replace("_", " ") for name in earned)), head_starts=head_starts).after(
        *events
    )
    points = (Points(seat, total - game.earned[seat]) for seat, total in enumerate(earned.values()))
    return game.after(*(each for each in points if each.points), End(((),) * len(earned)))


def figures(store, *period, **options):
    """By name: games, wins, average and best game, as the table shows them."""
    lines = season.table(season_results(store, *period, **options), store.people.by_id())
    return {line.person.name: " ".join(season_words.figures(line)) for line in lines}


def every_game(store, *period, **options):
    return season_games(store, *period, of=[person.id for person in store.people.all()], **options)


def names(people):
    return [person.name for person in people]


def restore(source, target, **options):
    write_backup(source, backup := source.database.path.with_name("backup"), **options)
    arrival = restore_backup(target, backup)
    backup.unlink()
    return arrival


def dump(store):
    return sorted(store.database.connection.iterdump())
