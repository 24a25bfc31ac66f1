"""Serve the site to this computer only."""

import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HOST = "127.0.0.1"
DEFAULT_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, which may call JavaScript plain text.
    extensions_map = {  # noqa: RUF012 (the base class declares it)
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page was closed or reloaded during a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the address as the last line in the terminal."""


class NeverStale(Handler):
    """Has the service worker ask this server first, so that a new build shows on a reload."""

    def do_GET(self) -> None:
        worker = Path(self.directory, "sw.js")
        if self.path != "/sw.js" or not worker.exists():
            return super().do_GET()
        script = b"self.SERVED_LOCALLY = true;\n" + worker.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", self.extensions_map[".js"])
        self.send_header("Content-Length", str(len(script)))
        self.end_headers()
        self.wfile.write(script)
        return None


class Server(ThreadingHTTPServer):
    # On Windows, reuse would let this bind to a port that another program is serving.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, folder: Path, port: int, handler: type[Handler] = Handler) -> None:
        super().__init__((HOST, port), partial(handler, directory=str(folder)))
        self.address = f"http://{HOST}:{self.server_port}/"


def listen(folder: Path, port: int | None) -> Server:
    """Listen on `port`. With none given, take the default port or else any free one."""
    try:
        return Server(folder, DEFAULT_PORT if port is None else port, NeverStale)
    except (OSError, OverflowError) as error:
        if port is None:
            return Server(folder, 0, NeverStale)
        raise SystemExit(f"Port {port} cannot be used ({error}). Choose another.") from error


def serve(folder: Path, port: int | None) -> None:
    with listen(folder, port) as server, suppress(KeyboardInterrupt):
        print(f"pyml is at {server.address} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
