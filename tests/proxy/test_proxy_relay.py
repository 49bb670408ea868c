"""What goes through the proxy comes out as it went in."""

import gzip
import json
import os
import socket
import zlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import httpx
import pytest
from provider_rules import prompt_size
from proxy_harness import KEY, PATHS, request

from mosaic.proxy.bodies import MAX_BYTES, zstd

LONG = request("chat", *["job"] * 30)
PACKERS = {"gzip": gzip.compress, "deflate": zlib.compress, "zstd": zstd.compress}
TOKEN = "a-token-of-sixteen-letters"


def test_a_short_request_and_its_reply_pass_byte_for_byte(serve, provider):
    headers = [("set-cookie", "a=1"), ("set-cookie", "b=2"), ("retry-after", "7")]
    provider.respond = lambda handler, seen: handler.send(429, b"slow  down \xff", headers)
    data = b'{ "messages" :[{"role":"user", "content":"h\\u0069"}],\n"n": 1.0e0}'
    sent = {"authorization": f"Bearer {KEY}", "anthropic-beta": "x", "x-unheard-of": "kept"}
    proxy = serve(upstream=f"{provider.url}/base/")
    for _ in range(2):
        reply = proxy.http.post("/v1/messages?beta=true&q=%2F+", content=data, headers=sent)
        proxy.http.cookies.clear()

    seen = provider.seen[-1]
    assert (seen.path, seen.data) == ("/base/v1/messages?beta=true&q=%2F+", data)
    assert seen.headers.items() >= sent.items()
    assert seen.headers.keys() <= {name.lower() for name in reply.request.headers}
    assert (reply.status_code, reply.content) == (429, b"slow  down \xff")
    assert set(headers) <= set(reply.headers.multi_items())


def test_other_requests_are_forwarded_whole(serve, provider):
    proxy, stored = serve("--max-tokens", 2000), request("responses", *["job"] * 30)
    reference = {"type": "item_reference", "id": "item_1"}
    provider.respond = lambda handler, seen: handler.send(307, b"", [("location", "/elsewhere")])
    sent = [
        ("GET", "/v1/models", b""),
        ("HEAD", "/api/hello", b""),
        ("POST", "/v1/messages/count_tokens", json.dumps(LONG).encode()),
        ("POST", "/v1/responses", json.dumps(stored | {"previous_response_id": "r"}).encode()),
        ("POST", "/v1/responses", json.dumps(stored | {"conversation": "c"}).encode()),
        ("POST", "/v1/responses", json.dumps({"input": [reference, *stored["input"]]}).encode()),
        *(("POST", "/v1/messages", data) for data in (b"{no", b"[]", b"", b'{"messages": [1]}')),
        ("POST", "/v1/messages", b"[" * 100_000),
    ]
    statuses = {proxy.http.request(m, path, content=data).status_code for m, path, data in sent}
    assert statuses == {307}
    assert [(seen.method, seen.path, seen.data) for seen in provider.seen] == sent


def test_a_stream_is_not_buffered_and_a_hang_up_ends_it_upstream(serve, provider):
    hung_up = Event()

    def respond(handler, seen):
        handler.start_stream()
        handler.chunk(b"data: half an ev")
        if handler.connection.recv(1) == b"":
            hung_up.set()

    provider.respond = respond
    with serve().http.stream("POST", PATHS["chat"], json=LONG) as reply:
        assert next(reply.iter_raw()) == b"data: half an ev"
    assert hung_up.wait(20)


def test_a_stream_that_breaks_off_does_not_look_complete(serve, provider):
    def respond(handler, seen):
        handler.start_stream()
        handler.chunk(b"data: {}\n\n")
        handler.close_connection = True

    provider.respond = respond
    with pytest.raises(httpx.RemoteProtocolError):
        serve().post("chat", LONG)


def test_many_streams_are_open_at_once(serve, provider):
    everyone, proxy = Barrier(120, timeout=40), serve()
    provider.script = lambda body: str(everyone.wait())
    with ThreadPoolExecutor(120) as pool, httpx.Client(limits=httpx.Limits(), timeout=60) as http:
        bodies = [request("chat", task=f"Task {n}", stream=True) for n in range(120)]
        replies = pool.map(lambda body: http.post(proxy.url + PATHS["chat"], json=body), bodies)
        assert all(reply.text.endswith("[DONE]\n\n") for reply in replies)


@pytest.mark.parametrize("encoding", PACKERS)
def test_a_packed_body_stays_packed_unless_it_is_cut(serve, provider, encoding):
    proxy = serve("--max-tokens", 3000)
    short, long = (PACKERS[encoding](json.dumps(b).encode()) for b in (request("chat"), LONG))
    for data in (short, long):
        proxy.http.post(PATHS["chat"], content=data, headers={"content-encoding": encoding})
    assert (provider.seen[0].data, provider.seen[0].headers["content-encoding"]) == (
        short,
        encoding,
    )
    assert "content-encoding" not in provider.seen[1].headers
    assert prompt_size(provider.seen[1].body) <= 3000


def test_odd_values_survive_a_cut(serve, provider):
    proxy = serve("--max-tokens", 3000)
    for ask in ("half an emoji: \ud83d", "a whole one: 😀"):
        body = {"seed": 10**30, **request("chat", *["job"] * 30, task=ask)}
        proxy.http.post(PATHS["chat"], content=json.dumps(body))
        sent = provider.seen[-1].body
        assert len(sent["messages"]) < 30
        assert sent["seed"] == 10**30
        assert {"role": "user", "content": ask} in sent["messages"]


def test_usage_is_read_from_a_packed_reply_that_stays_packed(serve, provider):
    usage = {"prompt_tokens": 40, "prompt_tokens_details": {"cached_tokens": 30}}
    packed = gzip.compress(json.dumps({"usage": usage}, indent=1).encode())
    headers = [("content-encoding", "gzip"), ("content-type", "application/json")]
    provider.respond = lambda handler, seen: handler.send(200, packed, headers)
    proxy, offer = serve(), {"accept-encoding": "br, gzip;q=0.8"}
    with proxy.http.stream("POST", PATHS["chat"], json=request("chat"), headers=offer) as reply:
        assert b"".join(reply.iter_raw()) == packed
    assert provider.seen[0].headers["accept-encoding"] == "gzip;q=0.8"
    assert "<dt>Cached</dt><dd>75%" in proxy.http.get(proxy.status_url).text


def test_a_42_mb_body_is_served_and_one_past_the_limit_refused(serve, provider):
    proxy = serve()
    picture = {
        "type": "image_url",
        "image_url": {"url": "data:image/png;base64," + "A" * 43 * 10**6},
    }
    provider.count = lambda body: 1700
    proxy.post("chat", {"model": "m", "messages": [{"role": "user", "content": [picture]}]})
    bomb = zstd.compress(b" " * (MAX_BYTES + 1))
    reply = proxy.http.post(PATHS["chat"], content=bomb, headers={"content-encoding": "zstd"})
    assert (reply.status_code, "200 MB" in reply.text) == (413, True)
    with socket.create_connection(("127.0.0.1", proxy.port), 20) as raw:
        raw.sendall(b"POST /x HTTP/1.1\r\nhost: localhost\r\ncontent-length: 999999999\r\n\r\n")
        assert raw.recv(12) == b"HTTP/1.1 413"
    assert len(provider.seen) == 1


def test_web_pages_and_websockets_are_turned_away(serve, provider):
    proxy = serve()
    for headers in (
        {"origin": "https://page.test"},
        {"origin": "null"},
        {"host": "rebound.test"},
        {"host": "localhost.rebound.test:80"},
        {"sec-fetch-site": "cross-site"},
    ):
        for url in (PATHS["chat"], proxy.status_url):
            assert proxy.http.get(url, headers=headers).status_code == 403
    upgrade = {"connection": "Upgrade", "upgrade": "websocket"}
    assert proxy.http.get("/v1/responses", headers=upgrade).status_code == 426
    assert proxy.http.get("/mosaic/health").json() == {"status": "ok"}
    assert proxy.http.get("/mosaic/status?token=é").status_code == 401
    assert provider.seen == []


def test_a_request_cannot_choose_its_upstream(serve, provider):
    proxy = serve(upstream="http://localhost:" + provider.url.rpartition(":")[2] + "/fixed")
    for target in (f"{provider.url}/chosen", f"//{provider.url[7:]}/chosen"):
        with socket.create_connection(("127.0.0.1", proxy.port), 20) as raw:
            raw.sendall(f"GET {target} HTTP/1.1\r\nhost: localhost\r\n\r\n".encode())
            raw.recv(100)
    assert [seen.path for seen in provider.seen] == [f"/fixed//{provider.url[7:]}/chosen"]


def test_a_token_is_needed_once_set_and_goes_no_further(serve, provider):
    proxy = serve(env=os.environ | {"MOSAIC_TOKEN": TOKEN})
    assert proxy.http.get("/v1/models").status_code == 401
    assert proxy.http.get("/v1/models", headers={"x-mosaic-token": "wrong"}).status_code == 401
    assert proxy.http.get("/mosaic/health").status_code == 200
    proxy.http.get("/v1/models", headers={"x-mosaic-token": TOKEN})
    proxy.http.get(f"/{TOKEN}/v1/models")
    assert [seen.path for seen in provider.seen] == ["/v1/models"] * 2
    assert TOKEN not in repr(provider.seen) + proxy.stop()


def test_an_upstream_that_is_down_is_named_and_no_key_is_logged(serve):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        upstream = f"http://127.0.0.1:{closed.getsockname()[1]}"
        proxy = serve(upstream=upstream)
        reply = proxy.http.post(f"/v1/messages?key={KEY}", json=LONG, headers={"x-api-key": KEY})
    with socket.create_connection(("127.0.0.1", proxy.port), 20) as raw:
        raw.sendall(f"GET / HTTP/1.1\r\nx-api-key : {KEY}\r\n\r\n".encode())
        raw.recv(100)
    assert reply.status_code == 502
    assert upstream in reply.json()["error"]["message"]
    assert upstream in proxy.stop()
    assert KEY not in proxy.said + reply.text
