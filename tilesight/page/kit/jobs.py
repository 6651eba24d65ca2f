"""Long work in the background. It outlives a reload, and all devices that wait for it share it."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from engine.steps import Steps
from tilesight.page.context import Page, markdown_safe

Result = TypeVar("Result")

_SLICE_S = 0.03
_FIRST_SLICE_S = 0.15  # what is done by then needs no progress bar
_REDRAW_S = 0.5
_FINISHED_KEPT = 20


class Job(Generic[Result]):
    def __init__(self, key: Hashable, steps: Steps[Result]) -> None:
        self.share, self.done = 0.0, False
        self._key, self._steps = key, steps
        self._outcome: Result | Exception | None = None

    def work(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        try:
            while time.monotonic() < until:
                self.share = next(self._steps)
        except StopIteration as stop:
            self._outcome, self.done = stop.value, True
        except Exception as error:  # raised again where the result is asked for
            self._outcome, self.done = error, True

    def slices(self) -> Iterator[None]:
        while not self.done:
            self.work(_SLICE_S)
            yield

    def result(self) -> Result:
        """Of a job that is done. A failure is raised once, and the next try starts afresh."""
        if isinstance(self._outcome, Exception):
            self.forget()
            raise self._outcome
        return cast(Result, self._outcome)

    def forget(self) -> None:
        with _lock:
            _jobs.pop(self._key, None)


_jobs: dict[Hashable, Job[Any]] = {}
_lock = threading.Lock()


def find(key: Hashable) -> Job[Any] | None:
    return _jobs.get(key)


def start(page: Page, key: Hashable, steps: Callable[[], Steps[Result]]) -> Job[Result]:
    """The job of this key, which is begun if there is none."""
    with _lock:
        if known := _jobs.get(key):
            return known
        for old in [old for old, job in _jobs.items() if job.done][:-_FINISHED_KEPT]:
            del _jobs[old]
        job = _jobs[key] = Job(key, steps())
    job.work(_FIRST_SLICE_S)
    if not job.done:
        page.site.in_background(job.slices())
    return job


def waiting_for(job: Job[Any], text: str) -> bool:
    """Whether the job still runs. If so, a bar shows how far it is, and redraws the page at its end."""
    if running := not job.done:
        _bar(job, text)
    return running


@st.fragment(run_every=_REDRAW_S)
def _bar(job: Job[Any], text: str) -> None:
    if job.done:
        st.rerun()
    st.progress(min(job.share, 1.0), markdown_safe(text))
