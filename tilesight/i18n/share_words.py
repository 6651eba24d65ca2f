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
    words = t("lesson.share", percent=counted.percent, count=counted.turns)
    return (
        f"{words} · {t('lesson.missed_count', count=counted.missed_racks)}" if counted.missed_racks else words
    )
