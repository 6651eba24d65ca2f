"""A share of the possible points in words, which always say how many turns it rests on."""

from typing import Protocol

from tilesight.i18n import Translator


class Counted(Protocol):
    @property
    def turns(self) -> int: ...

    @property
    def percent(self) -> int | None: ...

    @property
    def missed_racks(self) -> int: ...


def share(counted: Counted, t: Translator) -> str:
    if counted.percent is None:
        return t("lesson.no_racks")
    words = t("lesson.share", percent=counted.percent, count=counted.turns)
    return (
        f"{words} · {t('lesson.missed_count', count=counted.missed_racks)}" if counted.missed_racks else words
    )


def basis(counted: Counted, moves: int, t: Translator) -> str:
    """Beside the percentage of one game, in which the player made so many `moves`."""
    return t("lesson.basis", known=counted.turns, count=moves) if counted.turns else t("lesson.no_racks")
