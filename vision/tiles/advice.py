"""The one thing most worth changing about a photo that is hard to read."""

from engine import Square
from vision.arrays import median
from vision.board.square_colours import ground_colours
from vision.errors import Advice
from vision.reading import HIDDEN, Cause, Reading
from vision.tiles.observations import Sight

_MANY_UNSURE = 4  # squares
_SMALL_SQUARE = 28  # pixels; accents are two pixels high then
_LOW_ANGLE = 0.68  # `Grid.foreshortening`, about 43 degrees over the table
_DARK = 55  # grey levels
ABOUT_OBSTACLES = ("move_lamp", "uncover", "step_back")
_REMEDIES = {
    Cause.OUTSIDE: "step_back",
    Cause.GLARE: "move_lamp",
    Cause.COVER: "uncover",
    Cause.BLUR: "hold_still",
}


def about_square(reading: Reading, square: Square) -> Advice | None:
    """Why this square is hard to read: by what is on it, and only else by the photo as a whole."""
    cause = Cause(reading.cause[square])
    if cause in (Cause.NONE, Cause.BLUR) and reading.advice and reading.advice.code not in ABOUT_OBSTACLES:
        return reading.advice
    return Advice(_REMEDIES[cause]) if cause else None


def about_obstacle(reading: Reading) -> Advice | None:
    if reading.obstacle is None:
        return Advice("step_back") if (reading.cropped & reading.unseen).any() else None
    return Advice("move_lamp" if reading.obstacle == "glare" else "uncover")


def advise(reading: Reading, sight: Sight) -> Advice | None:
    small = reading.grid.square_pixels < _SMALL_SQUARE  # then thin strokes pale without any lamp
    hidden = ((reading.hidden > HIDDEN) | reading.foreign).sum()
    paled = reading.washed | reading.faded & (not small)
    # On a grid that is off, the surveyor takes what it cannot place for something in the way.
    if sight.survey.trusted and (hidden >= 2 or any(paled[square] for square in reading.unsure)):
        return about_obstacle(reading)
    if sight.survey.trusted and reading.between_squares.sum() > len(reading.unsure) / 2:
        return Advice("straighten")
    if len(reading.unsure) < (1 if sight.ink.softness else _MANY_UNSURE):
        return None
    if median(ground_colours(sight.survey).max(-1)) < _DARK:
        return Advice("more_light")
    if reading.grid.foreshortening < _LOW_ANGLE or not sight.survey.trusted:
        return Advice("more_from_above")
    return Advice("move_closer" if small else "hold_still")
