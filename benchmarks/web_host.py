"""A plain web host on the loopback address. It sends none of the headers that the phone app needs."""

import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATH = "/family/tilesight/"


class WebHost(ThreadingHTTPServer):
    """Publishes `folder` under `PATH`. A request gets no answer unless `reachable(path)`."""

    reachable: Callable[[str], bool]

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.requests: list[tuple[str, str | None]] = []
        """The path and the cookies of each."""
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + PATH
        self.go_online()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def go_online(self) -> None:
        self.reachable = lambda _path: True

    def go_offline(self) -> None:
        self.reachable = lambda _path: False

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    server: WebHost

    def do_GET(self) -> None:
        self.server.requests.append((self.path, self.headers["Cookie"]))
        if not self.server.reachable(self.path):
            self.close_connection = True
        elif self.path.startswith(PATH):
            self.path, self.directory = self.path.removeprefix(PATH[:-1]), str(self.server.folder)
            with suppress(ConnectionError):
                super().do_GET()
        else:
            self.send_error(404)

    def do_PUT(self) -> None:
        self.server.requests.append((self.path, self.headers["Cookie"]))
        self.send_error(405)

    do_POST = do_PUT

    def log_message(self, *_: object) -> None:
        pass
