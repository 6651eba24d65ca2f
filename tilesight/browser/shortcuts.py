"""Spares the phone work that its libraries do for no one here. Each was found by a profile.

This reaches into private names, which is why the site pins every version.
"""

import asyncio
import dataclasses
import sys
import time
from collections import deque
from collections.abc import Callable
from contextvars import Context
from importlib import import_module
from types import ModuleType
from typing import Any

_BATCH_S = 0.25  # enough for a drawing and its messages


def before_imports() -> None:
    _stand_in("numpy._core._add_newdocs")
    _stand_in("numpy._core._add_newdocs_scalars")
    _stand_in("streamlit.web.server.starlette.starlette_agent_routes", create_agent_routes=lambda *_: [])
    _wrap(dataclasses, "_process_class", _with_any_docstring)
    _wrap(import_module("google.protobuf.descriptor").DescriptorBase, "_GetFeatures", _inherited_features)
    # The pool writes each file's description out again, and then keeps the bytes that it was given.
    _wrap(import_module("google.protobuf.descriptor_pb2").FileDescriptorProto, "SerializeToString", _nothing)


def after_imports() -> None:
    # The first searches every module for the stack's sources, and the second every package for components.
    _wrap(import_module("streamlit.delta_generator"), "_maybe_print_use_warning", _nothing)
    manager = import_module("streamlit.components.v2.component_manager").BidiComponentManager
    _wrap(manager, "discover_and_register_components", _nothing)
    session = import_module("streamlit.runtime.app_session").AppSession
    _wrap(session, "_compute_skills_nudge_state", lambda *_: (False, ""))  # a hint for developers
    _run_callbacks_in_batches(asyncio.get_event_loop())


def _stand_in(module: str, **names: object) -> None:
    vars(sys.modules.setdefault(module, ModuleType(module))).update(names)


def _wrap(owner: object, name: str, wrapper: Callable[..., object]) -> None:
    original = getattr(owner, name)
    setattr(owner, name, lambda *args: wrapper(original, *args))


def _nothing(*_: object) -> None:
    pass


def _with_any_docstring(process: Callable[..., object], cls: type, *options: object) -> object:
    """The build strips docstrings, and a dataclass would write one from its signature."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    return process(cls, *options)


def _inherited_features(resolve: Callable[[Any], object], descriptor: Any) -> object:
    """In proto3, what has no options has its parent's features. Resolving each takes three messages."""
    inherits = not (descriptor._features or descriptor.has_options) and descriptor._parent
    if inherits and descriptor.file._edition == "EDITION_PROTO3":
        descriptor._features = descriptor._parent._GetFeatures()
    return resolve(descriptor)


def _run_callbacks_in_batches(loop: asyncio.AbstractEventLoop) -> None:
    """Pyodide makes a task of the browser's for each callback, and one drawing has two hundred."""
    ready: deque[asyncio.Handle] = deque()

    def call_soon(callback: Callable[..., object], *args: object, context: Context | None = None) -> object:
        if not ready:
            loop.call_later(0, run_batch)
        ready.append(asyncio.Handle(callback, args, loop, context))
        return ready[-1]

    def run_batch() -> None:
        end = time.monotonic() + _BATCH_S
        while ready and time.monotonic() < end:
            if not ready[0].cancelled():
                ready[0]._run()
            ready.popleft()  # only now, so that what it has added starts no second batch
        if ready:
            loop.call_later(0, run_batch)

    vars(loop)["call_soon"] = call_soon
