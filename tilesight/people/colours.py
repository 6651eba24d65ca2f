"""Which of the four colours each seat has."""

from collections.abc import Mapping

from tilesight.people.person import COLOUR_COUNT, Person


def seat_colours(people: Mapping[int, Person]) -> list[int]:
    """Each person keeps their own, unless an earlier seat has it. Guests take what is left."""
    colours: dict[int, int] = {}
    for seat, person in sorted(people.items()):
        if person.state not in ("guest", "removed") and person.colour not in colours.values():
            colours[seat] = person.colour
    left = (colour for colour in range(COLOUR_COUNT) if colour not in colours.values())
    return [colours[seat] if seat in colours else next(left) for seat in range(COLOUR_COUNT)]
