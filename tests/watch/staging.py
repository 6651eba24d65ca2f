"""A watcher that is shown readings instead of frames, by a clock that the test moves."""

import numpy as np

import vision
from tilesight.watch import Watcher

_FRAME = np.zeros((32, 32, 3), np.uint8)


class Stage:
    def __init__(self, table, *, time=0.0, **options):
        self.table, self.time, self.outcomes, self._options = table, time, [], options
        self.watcher = Watcher(table, epoch=0.0, **options)

    def show(self, reading, seconds=2.0):
        """The board looks like this for so long."""
        self.watcher.lookout.feed = lambda *_, small: (
            None if isinstance(reading, vision.VisionError) else reading
        )
        self.outcomes += self.watcher.feed(self.time, _FRAME)
        self.time += seconds
        return self

    def again(self, table):
        """After a restart."""
        return Stage(table, time=self.time, **self._options)

    @property
    def plays(self):
        return [event.tiles for event in self.table.game.events]
