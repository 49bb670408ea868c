"""What only real connections show: deadlines, threads and event loops."""

import asyncio
import copy
import signal
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from model_mocks import HELLO, completion

from mosaic import ModelError
from mosaic.model import Model, Usage

BODY = completion(usage={"prompt_tokens": 3, "completion_tokens": 1}).content
OK = b"HTTP/1.1 200 OK\r\n"
# What the server sends first, and then over and over, by the first part of the path.
ENDLESS = {
    "silent": (b"", b""),
    "headers": (OK + b"x-padding: ", b"x"),
    "body": (OK + b"content-length: 1000000\r\n\r\n", b"\n"),
}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        manner = self.path.split("/")[1]
        if manner not in ENDLESS:
            self.wfile.write(OK + b"content-length: %d\r\n\r\n" % len(BODY) + BODY)
            return
        start, drop = ENDLESS[manner]
        self.close_connection = True
        try:
            self.wfile.write(start)
            self.server.reached.set()
            while not self.server.closing.wait(0.01):
                self.wfile.write(drop)
        except OSError:
            self.server.hung_up.set()


class Loopback(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reached, self.hung_up, self.closing = (threading.Event() for _ in range(3))


@pytest.fixture
def server():
    with Loopback() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.mark.parametrize("manner", ENDLESS)
def test_the_deadline_ends_a_reply_that_never_would(server, chat, manner):
    with pytest.raises(ModelError, match=r"no complete reply within deadline_s=0\.1"):
        chat(Model(f"{server.url}/{manner}", "small", deadline_s=0.1), HELLO)


def test_a_server_that_is_down_is_a_model_error(chat, waits):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        model = Model(f"http://127.0.0.1:{unserved.getsockname()[1]}", "small")
        with pytest.raises(ModelError, match="attempt 4: ConnectError"):
            chat(model, HELLO)
    assert model.usage == Usage()


def test_ctrl_c_hangs_up(server):
    def interrupt():
        if server.reached.wait(30):
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # background jobs ignore it
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        Model(f"{server.url}/body", "small").chat(HELLO)
    signal.signal(signal.SIGINT, previous)
    assert server.hung_up.wait(30)


def test_cancelling_is_not_turned_into_a_model_error(server):
    call = Model(f"{server.url}/body", "small").achat(HELLO)
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(call, 0.05))


@pytest.mark.parametrize("own_transport", [False, True])
def test_one_model_serves_successive_loops_and_sync_calls_inside_them(server, own_transport):
    transport = httpx.AsyncHTTPTransport() if own_transport else None
    model = Model(server.url, "small", transport=transport, retries=0)

    async def both_ways():
        return [model("", "Hello"), *await asyncio.gather(*(model.acall("", t) for t in "ab"))]

    assert asyncio.run(both_ways()) == asyncio.run(both_ways()) == ["Hi"] * 3


def test_threads_share_one_model_and_its_total(server):
    model = Model(server.url, "small", retries=0)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(model, [""] * 40, ["Hello"] * 40)) == {"Hi"}
    assert model.usage == copy.deepcopy(model).usage == Usage(40, 120, None, 40)


def test_certificates_are_loaded_once(server, monkeypatch):
    Model(server.url, "small").chat(HELLO)
    monkeypatch.delattr(ssl, "create_default_context")
    assert Model(server.url, "small").chat(HELLO).text == "Hi"
