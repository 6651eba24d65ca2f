"""Turns what `python-worker.js` hands over into ASGI calls: events as JSON, with their bytes beside."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.types import ASGIApp, Message

NextEvent = Callable[[], Awaitable[Any]]
Emit = Callable[[str, bytes], None]


async def serve(app: ASGIApp, description: str, next_event: NextEvent, emit: Emit) -> None:
    scope = json.loads(description)
    payload = "body" if scope["type"] == "http" else "bytes"
    scope |= {
        # From this version on, a streamed response does not wait for a client that cannot leave.
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "scheme": "http" if scope["type"] == "http" else "ws",
        "client": ("127.0.0.1", 0),
        "server": ("localhost", 80),
        "query_string": scope.pop("query").encode(),
        "headers": [(name.encode(), value.encode()) for name, value in scope["headers"]],
    }

    async def receive() -> Message:
        event, *content = await next_event()
        message: Message = json.loads(event)
        if content:
            message[payload] = content[0].to_bytes()
        return message

    async def send(event: Message) -> None:
        described = {name: value for name, value in event.items() if name != payload}
        emit(json.dumps(described, default=lambda text: text.decode("latin-1")), event.get(payload) or b"")

    await app(scope, receive, send)
