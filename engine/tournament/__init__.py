"""A tournament's rounds, its standings and the pairing of its next round. `tsh` reads and writes its file."""

from engine.tournament.pairing import SYSTEMS, System, pair, rounds_left, who_begins
from engine.tournament.rounds import Bye, Meeting, Player, Round, Tournament, TournamentError
from engine.tournament.standings import Standing, standings

__all__ = [
    "SYSTEMS",
    "Bye",
    "Meeting",
    "Player",
    "Round",
    "Standing",
    "System",
    "Tournament",
    "TournamentError",
    "pair",
    "rounds_left",
    "standings",
    "who_begins",
]
