"""Receiving webhooks."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from infra.webhooks.dispatcher import CLAIM_SECONDS
from tests.support.servers import eventually


class Mock(ThreadingHTTPServer):
    """A receiver on loopback. `answer` is a status and headers."""

    def __init__(self):
        self.calls, self.answer, self.awake = [], (204, {}), threading.Event()
        self.paths, self.lock = [], threading.Lock()
        self.awake.set()
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body, (status, headers) = (
                    self.rfile.read(int(self.headers["content-length"])),
                    mock.answer,
                )
                with mock.lock:
                    mock.paths.append(self.path)
                    mock.calls.append((self.headers, body))
                mock.awake.wait(60)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def bodies(self):
        return [json.loads(body) for _, body in self.calls]

    @property
    def types(self):
        return [body["type"] for body in self.bodies]


def drained(server, **time):
    """Wait until nothing is due, and nothing is on its way."""
    server.clock.advance(**time)
    # One query, since between two a delivery could end and leave the next notice unseen.
    query = (
        "SELECT 1 FROM webhooks LEFT JOIN outbox ON webhooks.campaign = outbox.campaign "
        "AND id = webhook "
        "WHERE not_before = ? OR (due <= ? AND not_before <= ?)"
    )
    now = server.clock().timestamp()
    eventually(lambda: not server.store.select(query, now + CLAIM_SECONDS, now, now))
