"""A season's table in the reader's language, for the page, the picture and the spreadsheet."""

from collections.abc import Iterable
from datetime import date

from tilesight.i18n import Translator, share_words
from tilesight.people.periods import Period
from tilesight.people.season import Line

NONE = "–"


def title(period: Period, t: Translator) -> str:
    return period.name or t(f"season.{period.id}")


def days(period: Period, t: Translator) -> str:
    """From when to when; empty for all time."""
    if period.first is None:
        return ""
    first = day(period.first, t)
    return f"{first} – {day(period.last, t)}" if period.last else t("season.since", day=first)


def day(of: date, t: Translator) -> str:
    return t("season.day", day=of.day, month=of.month, year=of.year)


def heads(t: Translator) -> list[str]:
    """Of `figures`."""
    return [t("season.games"), t("season.wins"), t("season.average"), t("season.best_game")]


def figures(line: Line) -> list[str]:
    whole, half = divmod(int(2 * line.wins), 2)
    wins = f"{whole or ''}½" if half else str(whole)
    return [str(line.games), wins, *(NONE if x is None else str(x) for x in (line.average, line.best_game))]


def words(line: Line, t: Translator, *, with_share: bool = True) -> str:
    """The best word, the whole racks, and the share of the possible points if any rack is known."""
    best = f"{line.best_word} ({line.best_score})" if line.best_word else NONE
    facts = [f"{t('season.best_word')}: {best}", f"{t('season.full_racks')}: {line.full_racks}"]
    return " · ".join(facts + [share_words.share(line.share, t)] * bool(with_share and line.share.turns))


def rows(lines: Iterable[Line], t: Translator) -> list[list[str | int]]:
    """For a spreadsheet, with each figure in a cell of its own."""
    top = [t("season.best_word"), t("season.best_score"), t("season.full_racks")]
    return [[t("column.player"), *heads(t), *top], *(_row(line, t) for line in lines)]


def _row(line: Line, t: Translator) -> list[str | int]:
    wins = t.number(line.wins)
    numbers: list[str | int] = ["" if x is None else x for x in (line.average, line.best_game)]
    return [
        line.person.name,
        line.games,
        wins,
        *numbers,
        line.best_word,
        line.best_score or "",
        line.full_racks,
    ]
