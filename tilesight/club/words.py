"""An evening in words, for screens and files alike. All is plain text."""

from engine.tournament import Standing
from tilesight.club.evening import Board, Step, Totals
from tilesight.club.results import Progress
from tilesight.i18n import Translator


def title(now: Progress, t: Translator) -> str:
    return t("evening.of", moment=t.moment(now.entry.started))


def table(now: Progress, board: Board, t: Translator) -> str:
    keys = [each.key for each in now.evening.rounds[board.round - 1].boards]
    return board.table or t("evening.table", number=keys.index(board.key) + 1)


def players(now: Progress, board: Board) -> str:
    return " – ".join(map(now.name, board.players))


def totals(points: Totals) -> str:
    return "{} : {}".format(*points)


def result(now: Progress, board: Board, t: Translator) -> str:
    found = now.result(board)
    if found.totals:
        return totals(found.totals)
    if found.state == "forfeited":
        return t("evening.state_forfeited", names=", ".join(map(now.name, board.no_shows)))
    return t(f"evening.state_{found.state}", totals=totals(found.game.totals) if found.game else "")


def left_over(now: Progress, number: int, t: Translator) -> str:
    """Who has the bye in a round; empty if nobody."""
    names = ", ".join(map(now.name, now.evening.rounds[number - 1].left_over))
    return names and t("evening.bye", names=names)


def missing(now: Progress, t: Translator) -> str:
    """Empty when every result is in."""
    return t("evening.missing", count=len(now.unsettled)) if now.unsettled else ""


def winners(now: Progress, t: Translator) -> str:
    """Or why that is not certain yet."""
    if now.unsettled:
        return missing(now, t)
    names = [name for name, row in now.standings if row.rank == 1]
    return t("evening.won", count=len(names), names=", ".join(names))


def figures(row: Standing) -> tuple[str, str]:
    """Wins and spread."""
    whole, half = divmod(row.wins, 1)
    wins = f"{whole:.0f}" * bool(whole or not half) + "½" * bool(half)
    return wins, f"{row.spread:+}".replace("-", "−") if row.spread else "0"


def step(now: Progress, done: Step, t: Translator) -> str:
    return t(f"evening.step_{done.kind}", names=" – ".join(map(now.name, done.players)), round=done.round)
