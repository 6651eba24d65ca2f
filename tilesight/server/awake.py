"""Keeps the laptop from going to sleep while a game is being played."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

LONGEST_THOUGHT_S = 45 * 60  # a game left alone for longer has been abandoned, and the laptop may sleep


def _keep_running() -> AbstractContextManager[object]:
    from wakepy import keep

    # A system that cannot be kept awake is no reason to interrupt a game.
    return keep.running(on_fail="pass")


class Wakefulness:
    """Holds off sleep from each sign of play until `patience_s` after the last one."""

    def __init__(
        self,
        hold: Callable[[], AbstractContextManager[object]] = _keep_running,
        *,
        patience_s: float = LONGEST_THOUGHT_S,
    ) -> None:
        self._hold = hold
        self._patience_s = patience_s
        self._lock = threading.Lock()
        self._until: float | None = None

    def extend(self) -> None:
        with self._lock:
            if self._until is None:
                threading.Thread(target=self._stay_awake, name="awake", daemon=True).start()
            self._until = time.monotonic() + self._patience_s

    def _stay_awake(self) -> None:
        # Windows ties the request to the thread that made it, so one thread holds it throughout.
        with self._hold():
            while (left_s := self._left_s()) > 0:
                time.sleep(left_s)

    def _left_s(self) -> float:
        with self._lock:
            left_s = (self._until or 0) - time.monotonic()
            if left_s <= 0:
                self._until = None
            return left_s
