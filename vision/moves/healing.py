"""Searches for the history of the game with which all its photos fit best. Every repair comes from here."""

from dataclasses import replace

from engine import Square
from vision.moves.explanation import Finding
from vision.moves.plays import SURE_PLAY
from vision.moves.repair import between, in_order, repaired
from vision.moves.trials import trials

_MOST_ROUNDS = 8  # a lamp that stays where it is can hide tiles of several turns


def heal(found: Finding) -> Finding:
    """Takes the trial that gains most, counting its likeliest new turn, until none gains anything."""
    game, clues = found.game, found.clues
    contested: set[Square] = set()
    for _ in range(_MOST_ROUNDS):
        legal = (
            (nats, Finding(trial, clues))
            for nats, trial in trials(found)
            if len(trial.misfits) <= len(found.game.misfits) and not clues.counts_twice(trial.board.keys())
        )
        tried = [(nats + trial.change.nats, trial) for nats, trial in [(0, found), *legal]]
        most, best = max(tried, key=lambda each: each[0])
        for nats, trial in tried:
            if nats > most - SURE_PLAY:
                contested |= found.game.board.keys() ^ trial.game.board.keys()
        if best is found:
            break
        found = best
    if found.game is game:
        return replace(found, contested=frozenset(contested)) if contested else found
    repairs = in_order(between(game, found.game))
    return Finding(repaired(game, repairs), clues, repairs, frozenset(contested))
