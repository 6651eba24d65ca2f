"""The one thing most worth changing about a photo that is hard to read."""

from engine import Square
from vision.arrays import median
from vision.board.location import LOW_ANGLE
from vision.board.square_colours import ground_colours
from vision.errors import Advice
from vision.reading import Cause, Reading
from vision.tiles.observations import Sight
from vision.tiles.visibility import SMALL_SQUARE

_MANY_UNSURE = 4  # squares
_DARK = 55  # grey levels
ABOUT_OBSTACLES = ("step_back", "move_lamp", "uncover")
_REMEDIES = dict(zip(Cause, (None, *ABOUT_OBSTACLES, "hold_still"), strict=True))


def about_square(reading: Reading, square: Square) -> Advice | None:
    """Why this square is hard to read: by what is on it, and only else by the photo as a whole."""
    cause = Cause(reading.cause[square])
    if cause in (Cause.NONE, Cause.BLUR) and reading.advice and reading.advice.code not in ABOUT_OBSTACLES:
        return reading.advice
    return Advice(code) if (code := _REMEDIES[cause]) else None


def about_obstacle(reading: Reading) -> Advice | None:
    """What hides the squares in doubt. A crumb on one is not worth a word."""
    causes = [reading.cause[square] for square in reading.unsure if reading.badly_seen[square]]
    if reading.obstacle and (Cause.GLARE in causes or causes.count(Cause.COVER) > 1):
        return Advice("move_lamp" if reading.obstacle == "glare" else "uncover")
    return Advice("step_back") if Cause.OUTSIDE in causes else None


def advise(reading: Reading, sight: Sight) -> Advice | None:
    survey, obstacle = sight.survey, about_obstacle(reading)
    unsure = sum(reading.cause[square] != Cause.OUTSIDE for square in reading.unsure)
    # On a grid that is off, the surveyor takes what it cannot place for something in the way.
    if survey.trusted and obstacle and obstacle.code != "step_back":
        return obstacle
    if survey.trusted and reading.between_squares.sum() > unsure / 2:
        return Advice("straighten")
    if unsure < (1 if sight.ink.softness else _MANY_UNSURE):
        return obstacle
    if median(ground_colours(survey).max(-1)) < _DARK:
        return Advice("more_light")
    if reading.grid.foreshortening < LOW_ANGLE or not survey.trusted:
        return Advice("more_from_above")
    return Advice("move_closer" if reading.grid.side_in(reading.shape) < SMALL_SQUARE else "hold_still")
