"""Who leads: by wins, a draw being half of one, then by fewer losses, then by spread."""

from dataclasses import dataclass

from engine.tournament.rounds import Tournament


@dataclass(frozen=True)
class Standing:
    player: int
    rank: int
    """From 1. Players who are level share the better rank."""
    wins: float
    losses: float
    spread: int


def standings(tournament: Tournament) -> list[Standing]:
    """The best first. Players who are level stand by their rating, and then as they were entered."""
    players = tournament.players
    margins: list[list[int]] = [[] for _ in players]
    for meeting in tournament.meetings:
        if meeting.totals:
            margin = meeting.totals[0] - meeting.totals[1]
            margins[meeting.first].append(margin)
            margins[meeting.second].append(-margin)
    for bye in tournament.byes:
        if bye.spread:
            margins[bye.player].append(bye.spread)

    records = []
    for player, own in zip(players, margins, strict=True):
        wins, losses, spread = player.carried
        won = sum(margin > 0 for margin in own) + own.count(0) / 2
        records.append((wins + won, -(losses + len(own) - won), spread + sum(own)))
    order = sorted(range(len(players)), key=lambda p: (records[p], players[p].strength), reverse=True)
    ranks: dict[tuple[float, float, int], int] = {}
    table = []
    for position, number in enumerate(order, 1):
        wins, fewer_losses, spread = record = records[number]
        table.append(Standing(number, ranks.setdefault(record, position), wins, -fewer_losses, spread))
    return table
