"""The browsers' cameras: one that watches each game hands-free, and the viewfinders that are open."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field

import vision
from engine import TilesightError
from tilesight.errors import TableError
from tilesight.table import Table
from tilesight.table.album import Reader
from tilesight.watch.stillness import State
from tilesight.watch.viewfinder import Sight, Viewfinder
from tilesight.watch.watcher import Watcher

SILENCE_S = 5.0  # a camera that has sent nothing for this long gives way to another
FORGOTTEN_S = 600.0  # and after this long its pooled frames are freed
OPEN_VIEWFINDERS = 20  # one that was cancelled never says so; each holds about a megabyte


@dataclass(frozen=True)
class Report:
    covered: bool
    trouble: TilesightError | None
    small: bool
    """Whether the next frame only has to show movement."""


@dataclass
class _Camera:
    id: str
    watcher: Watcher
    heard: float = 0.0
    lock: threading.Lock = field(default_factory=threading.Lock)


class Cameras:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_game: dict[str, _Camera] = {}

    def feed(
        self, table: Table, camera_id: str, frame: vision.Photo, *, small: bool, confirm: bool, reader: Reader
    ) -> Report:
        """Show a frame to the game's watcher."""
        with self._lock:
            now = time.monotonic()
            self._by_game = {game: c for game, c in self._by_game.items() if now - c.heard < FORGOTTEN_S}
            camera = self._by_game.get(table.id)
            if camera is None or camera.id != camera_id or camera.watcher.table is not table:
                # Two views in turn would never look still.
                if camera and camera.id != camera_id and now - camera.heard < SILENCE_S:
                    raise TableError("other_camera")
                camera = _Camera(camera_id, Watcher(table, reader=reader, epoch=0.0))
                self._by_game[table.id] = camera
            camera.heard = now
        with camera.lock:
            watcher = camera.watcher
            watcher.auto_confirm = confirm
            watcher.feed(time.time(), frame.pixels, small=small)
            lookout = watcher.lookout
            small = not lookout.wants_to_read(time.time())
            trouble = watcher.trouble or (vision.VisionError("board_cut_off") if lookout.cut_off else None)
            return Report(lookout.state is State.COVERED, trouble, small)


class Scans:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: OrderedDict[tuple[str, str], Viewfinder] = OrderedDict()

    def feed(self, table: Table, photo_id: str, frame: vision.Photo, *, device: str, reader: Reader) -> Sight:
        """Show a frame to the viewfinder that will take this photo."""
        key = (table.id, photo_id)
        # It is off the list while it works, so no two requests share it.
        with self._lock:
            viewfinder = self._open.pop(key, None) or Viewfinder(
                table, photo_id, device=device, reader=reader
            )
        sight = viewfinder.feed(time.monotonic(), frame.pixels)
        with self._lock:
            if not sight.taken:
                self._open[key] = viewfinder
            if len(self._open) > OPEN_VIEWFINDERS:
                self._open.popitem(last=False)
        return sight


CAMERAS, SCANS = Cameras(), Scans()
