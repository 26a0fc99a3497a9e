"""The page of a Renderer. It asks for a picture whenever there is a new frame, so the simulation never waits for it."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from dataclasses import asdict, dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from .._pictures import Picture

# A page asks at least once a second. One that has been silent this long is gone.
_TIMEOUT = 5.0
_FILES = {"": ("live.html", "text/html; charset=utf-8"), "live.js": ("live.js", "text/javascript")}


@dataclass
class View:
    x: float  # of its centre, m
    y: float
    scale: float  # m for a pixel
    mesh: bool


class LivePage:
    def __init__(self, first: View, fitted: Callable[[], View], picture: Callable[[View], Picture]) -> None:
        self.is_paused = self.is_closed = False
        self._first, self._fitted, self._picture = first, fitted, picture
        self._frame = 0
        self._changed = threading.Condition()
        self._drawing = threading.Lock()
        self._last_heard = -_TIMEOUT
        # Other users of the machine, and other sites in the browser, cannot guess the address.
        root = f"/{secrets.token_urlsafe(16)}/"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(root, self._answer))
        threading.Thread(target=self._serve, name="pliant live view", daemon=True).start()
        atexit.register(self.close)  # the interpreter must not end while a thread is drawing
        self.url = f"http://127.0.0.1:{self._server.server_port}{root}"
        print(f"Showing the model at {self.url}", file=sys.stderr)
        has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
        if has_desktop and webbrowser.open(self.url):
            self._last_heard = time.monotonic() + 2 * _TIMEOUT  # a browser takes time to start

    def announce(self) -> None:
        with self._changed:
            self._frame += 1
            self._changed.notify_all()

    def is_connected(self) -> bool:
        return time.monotonic() - self._last_heard < _TIMEOUT

    def wait_while(self, condition: Callable[[], bool]) -> None:
        with self._changed:
            while condition() and not self.is_closed:
                self._changed.wait(0.1)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._drawing:
            self.is_closed = True
        self._server.shutdown()

    def _serve(self) -> None:
        with self._server:
            self._server.serve_forever(poll_interval=0.1)

    def _answer(self, method: str, route: str, query: dict[str, str]) -> tuple[bytes, str] | None:
        self._last_heard = time.monotonic()
        if method == "POST" and route in ("pause", "resume", "close"):
            self.is_paused, self.is_closed = route == "pause", self.is_closed or route == "close"
            return b"", "text/plain"
        if route in _FILES:
            name, kind = _FILES[route]
            return Path(__file__).with_name(name).read_bytes(), kind
        if route == "picture":
            view = View(float(query["x"]), float(query["y"]), float(query["scale"]), query["mesh"] == "true")
            with self._drawing:
                return None if self.is_closed else (self._picture(view).to_bytes("png"), "image/png")
        if route == "next":
            with self._changed:
                self._changed.wait_for(lambda: self._frame != int(query["after"]), timeout=1)
            return json.dumps(self._frame).encode(), "application/json"
        if route in ("first", "fitted"):
            return json.dumps(asdict(self._first if route == "first" else self._fitted())).encode(), "application/json"
        return None


def _handler(
    root: str, answer: Callable[[str, str, dict[str, str]], tuple[bytes, str] | None]
) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            try:
                is_ours = url.path.startswith(root)
                reply = answer(self.command, url.path[len(root) :], dict(parse_qsl(url.query))) if is_ours else None
            except (KeyError, ValueError):
                return self.send_error(400)
            if reply is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", reply[1])
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            with contextlib.suppress(ConnectionError):
                self.wfile.write(reply[0])

        do_POST = do_GET

        def log_message(self, format: str, *arguments: object) -> None:
            """The terminal is the script's."""

    return Handler
