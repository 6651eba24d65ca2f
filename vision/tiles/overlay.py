"""Pictures for people. Nothing here runs a model."""

from vision.board.grid import Grid, resizing, top_view
from vision.classes import SIZE
from vision.pictures.photo import Photo
from vision.reading import Reading


def straighten(photo: Photo, reading: Reading, *, size: int = 720) -> Photo:
    """The board from above and upright, `size` pixels wide, with half a square of margin."""
    pixels = photo.pixels
    grid = Grid(resizing(pixels.shape[1] / reading.shape[1]) @ reading.grid.matrix)
    view = top_view(pixels, grid.raised(pixels.shape), size / (SIZE + 1), margin=0.5)
    return Photo(view)
