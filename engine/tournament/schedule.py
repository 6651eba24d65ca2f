"""The rounds that remain of a round robin."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count
from math import ceil

from engine.tournament.matching import Pair
from engine.tournament.rounds import Tournament

_SPARE_STEPS = 3000  # before one more round is allowed


def schedule(tournament: Tournament, played: int) -> list[list[Pair]]:
    """The games that those present still owe each other, after so many rounds. Who is to begin is first.

    They stand as they were planned, unless comings and goings have made that longer than it need be.
    Once all have met, all meet again.
    """
    met = tournament.times_met
    pairs = list(combinations(tournament.present, 2))
    cycle = min((met[two] for two in pairs), default=0)
    owed = {two for two in pairs if met[two] == cycle}
    if not owed:
        return []
    seated = {player for two in met for player in two} | {b.player for b in tournament.byes if not b.absent}
    circle = _circle(sorted({*tournament.present, *seated}))
    turned = (circle[(played + number) % len(circle)] for number in range(len(circle)))
    kept = ([two for two in round_ if two in owed or two[::-1] in owed] for round_ in turned)
    planned = [games for games in kept if games]
    games_of = Counter(player for two in owed for player in two)
    fewest = max(*games_of.values(), ceil(len(owed) / (len(games_of) // 2)))
    if len(planned) <= max(fewest, (cycle + 1) * len(circle) - played):
        return planned
    tried = (_spread(sorted(owed), rounds) if rounds < len(planned) else planned for rounds in count(fewest))
    return next(filter(None, tried))


def _circle(field: Sequence[int]) -> list[list[Pair]]:
    """The circle method. The last of an even field sits in the middle."""
    size = len(field) - 1 + len(field) % 2
    rounds: list[list[Pair]] = [[] for _ in range(size)]
    for one, other in combinations(range(len(field)), 2):
        number = 2 * one % size if other == size else (one + other) % size
        begins = number % 2 if other == size else (other - one) % 2
        rounds[number].append((field[one], field[other]) if begins else (field[other], field[one]))
    return rounds


def _spread(games: list[Pair], rounds: int) -> list[list[Pair]] | None:
    """Over so many rounds, the fullest first; `None` if no way was found.

    Where two are free in different rounds, a chain of games changes between those rounds. If it would
    take the other's free round, one game makes way and waits instead.
    """
    chance = random.Random(0)
    facing: list[dict[int, int]] = [{} for _ in range(rounds)]
    for _ in range(len(games) + _SPARE_STEPS):
        one, other = chance.sample(games.pop(), 2)
        free = [round_ for round_ in facing if one not in round_]
        here = next((round_ for round_ in free if other not in round_), None)
        if here is None:
            here, there = chance.choice(free), chance.choice([each for each in facing if other not in each])
            chain = [other]
            while (following := (here if len(chain) % 2 else there).get(chain[-1])) is not None:
                chain.append(following)
            if chain[-1] == one:
                del here[chain[1]]
                games.append((other, chain[1]))
            else:
                _exchange(here, there, chain)
        here[one], here[other] = other, one
        if not games:
            found = ([two for two in round_.items() if two[0] < two[1]] for round_ in facing)
            return sorted(found, key=len, reverse=True)
    return None


def _exchange(here: dict[int, int], there: dict[int, int], players: list[int]) -> None:
    leaving = [{player: each.pop(player) for player in players if player in each} for each in (here, there)]
    here.update(leaving[1])
    there.update(leaving[0])
