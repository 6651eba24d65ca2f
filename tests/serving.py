"""A real Tilesight server in a process of its own, and plain HTTP to it over the loopback address."""

import http.client
import json
import os
import socket
import ssl
import subprocess
import sys
import time
import uuid
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tilesight.rights import Role
from tilesight.server.keys import Keys
from tilesight.store import Store
from tilesight.table import Table

ROOT = Path(__file__).resolve().parents[1]
PATIENCE_S = 90
STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port", "{port}"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what):
    """Wait for something that must happen, and return it. The limit only ends a test that has failed."""
    deadline = time.monotonic() + PATIENCE_S
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.05)
    return outcome


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def message(self):
        return json.loads(self.body)["message"]


class Server:
    def __init__(self, data, *flags, command=None, cwd=ROOT):
        """`command` replaces the `tilesight` command; `{port}` in it stands for the port."""
        self.data, self.port, self.https, self.phone = (
            data,
            free_port(),
            "--https" in flags,
            "--phone" in flags,
        )
        command = command or [sys.executable, "-m", "tilesight", "--port", "{port}", "--data", str(data)]
        self._command = [str(word).replace("{port}", str(self.port)) for word in (*command, *flags)]
        self._cwd, self._log = cwd, data.parent / f"server-{self.port}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        if "store" in self.__dict__:
            self.store.close()

    def start(self):
        # A test must not keep the machine that it runs on awake.
        environment = os.environ | {
            "TILESIGHT_DATA": str(self.data),
            "WAKEPY_FAKE_SUCCESS": "1",
            "PYTHONUTF8": "1",
        }
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command,
                cwd=self._cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._answers, "the server's start")
        except AssertionError:
            self.kill()
            raise

    def kill(self):
        self._process.kill()
        self._process.wait()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @cached_property
    def store(self):
        return Store(self.data / "games.sqlite")

    def key(self, role=Role.HOST, table=0):
        return Keys(self.data / "secret").key(role, table)

    def cookie(self, role=Role.HOST, table=0):
        return {"Cookie": f"{role.cookie}={self.key(role, table)}"}

    def new_table(self, name=None):
        return self.store.add_place(name or f"Table {uuid.uuid4().hex[:6]}")

    def new_game(self, game, *, table=None, kind="played"):
        """Store a game, at a table of its own unless one is given, and return its id."""
        return self.store.create_game(game, place=table or self.new_table(), kind=kind)

    def stored(self, game_id):
        """The game's table as the disk has it now."""
        return Table.open(self.store, game_id)

    def request(self, method, path, body=None, headers=None):
        if self.https:
            trust = ssl.create_default_context(cafile=self.data / "certificate.pem")
            connection = http.client.HTTPSConnection(
                "127.0.0.1", self.port, timeout=PATIENCE_S, context=trust
            )
        else:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(
                response.status, response.headers, b"" if response.status == 101 else response.read()
            )
        finally:
            connection.close()

    def _answers(self):
        assert self._process.poll() is None, self.output
        try:
            return self.request("GET", "/_stcore/health").status in (200, 403)
        except OSError:
            return False
