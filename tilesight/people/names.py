"""Names that are nearly the same: a slip of the thumb, a missing accent, half of a name."""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from tilesight.store import Person
from tilesight.store.people import name_key

_ALIKE = 0.75  # "Anna" and "Anne" are, "Tom" and "Tim" are not


def nearly(name: str, people: Iterable[Person], *, limit: int = 3) -> list[Person]:
    """Those who may be meant by a name that is nobody's, the likeliest first."""
    wanted = _bare(name)
    scored = [(_likeness(wanted, _bare(person.name)), person) for person in people]
    ranked = sorted(scored, key=lambda pair: -pair[0])
    return [person for likeness, person in ranked if likeness >= _ALIKE][:limit]


def _likeness(one: str, other: str) -> float:
    shorter, longer = sorted((one, other), key=len)
    swapped_or_short = sorted(one) == sorted(other) or (
        shorter and set(shorter.split()) <= set(longer.split())
    )
    return max(SequenceMatcher(None, one, other).ratio(), _ALIKE if swapped_or_short else 0)


def _bare(name: str) -> str:
    """Without capitals and accents."""
    return "".join(
        sign for sign in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(sign)
    )
