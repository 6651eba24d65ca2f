"""People's names: when two are the same, and when nearly so."""

import re
import unicodedata
from collections.abc import Container, Iterable
from difflib import SequenceMatcher
from itertools import count

from tilesight.people.person import Person

LONGEST_NAME = 30
NAMELESS = "N.N."
_ALIKE = 0.75  # "Anna" and "Anne" are, "Tom" and "Tim" are not


def tidy_name(typed: str) -> str:
    """Composed, with single spaces, and without the unseen signs that come with pasting."""
    unseen = r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
    return " ".join(unicodedata.normalize("NFC", re.sub(unseen, "", typed)).split())


def name_key(name: str) -> str:
    """The same for every spelling of a name that differs in capitals and spaces only."""
    return tidy_name(name).casefold()


def is_stand_in(name: str) -> bool:
    """Whether this is what the start screen calls a seat that nobody took, in any language."""
    return bool(re.fullmatch(r"(player|person|hráč) \d", name_key(name)))


def fitted(name: str) -> str:
    """A name from a file as a person can bear it."""
    return tidy_name(name[:1000])[:LONGEST_NAME].strip() or NAMELESS


def free_name(name: str, taken: Container[str]) -> str:
    """The name, with a number if its key is taken."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if name_key(each) not in taken)


def nearly(name: str, people: Iterable[Person], *, limit: int = 3) -> list[Person]:
    """Who may be meant despite a slip of the thumb, a missing accent or half a name; the likeliest first."""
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
