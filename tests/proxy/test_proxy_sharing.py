"""Proxies that share one database."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, pairwise

import pytest
from provider_mock import Provider
from provider_rules import extends, prompt_size
from proxy_harness import KEY, PATHS, growing, request
from stores import PASSWORD, STORES, new_location

from mosaic import Archive, Config
from mosaic.archive.api import store_of
from mosaic.proxy import bodies, records
from mosaic.proxy.index import Index, Place
from mosaic.proxy.shortener import Shortener

CAP = 5000
JOBS = ["job"] * 60


@pytest.fixture
def summariser():
    with Provider() as server:
        server.script = lambda body: "The job worker finished a batch in each make run."
        yield server
        server.shutdown()


def rows(archive):
    tables = "mosaic_entries", "mosaic_tips", "mosaic_grants"
    return [store_of(archive).sql(f"SELECT count(*) FROM {table}")[0][0] for table in tables]


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize(("shape", "stream"), [("chat", False), ("anthropic", True)])
def test_two_in_turn_send_what_one_would_and_pay_for_no_summary_twice(
    request, serve, provider, summariser, store, shape, stream
):
    # Uneven, so that a proxy which missed the other's counts would cut elsewhere.
    provider.count = lambda body: prompt_size(body) * 3 // 2 + prompt_size(body) % 7 * 150
    env = os.environ | {"MOSAIC_SUMMARISER_KEY": "its-own"}

    def through(processes):
        location = new_location(request, store)
        flags = "--max-tokens", 2 * CAP, "--archive", location
        flags += "--summariser-url", f"{summariser.url}/v1", "--summariser-model", "small"
        with ThreadPoolExecutor() as pool:  # together, on an empty database
            proxies = list(pool.map(lambda _: serve(*flags, env=env), range(processes)))
        provider.seen, summariser.seen = [], []
        for proxy, body in zip(cycle(proxies), growing(shape, JOBS, stream=stream)):
            proxy.post(shape, body)
        shown = "".join(proxy.http.get(proxy.status_url).text + proxy.stop() for proxy in proxies)
        assert PASSWORD not in shown
        with Archive(location) as archive:
            assert (len(archive.conversations()), archive.check()) == (1, [])
        return [seen.body for seen in provider.seen], len(summariser.seen)

    (alone, summaries), together = through(1), through(2)
    assert sum(not extends(later, earlier) for earlier, later in pairwise(alone)) >= 3
    assert summaries >= 2
    assert together == (alone, summaries)


@pytest.mark.parametrize("how", ["delete", "expire"])
def test_a_conversations_index_rows_go_with_it(serve, provider, location, how):
    proxy = serve("--max-tokens", CAP, "--archive", location)
    for body in growing("chat", JOBS[:30]):
        proxy.post("chat", body)
    with Archive(location) as archive:
        (name,) = archive.conversations()
        Index(archive).grant("run", Place(name, 3))
        assert all(rows(archive))
        archive.for_conversation(name).delete() if how == "delete" else archive.expire(0)
        assert rows(archive) == [0, 0, 0]
        proxy.post("chat", request("chat", *JOBS))
        (again,) = archive.conversations()
        assert archive.for_conversation(again).export() == request("chat", *JOBS)["messages"]


def shortener_on(location):
    return Shortener(Config(max_tokens=CAP), records.Records(location), memory_mb=16)


def test_a_cut_is_stored_and_can_be_searched_though_the_proxy_dies_as_it_sends_it(location):
    data = bodies.encoded(request("chat", *JOBS))
    first, second = (shortener_on(location).shorten(data, "chat", {}) for _ in range(2))
    assert first.chores and (second.was_cut, second.data) == (False, first.data)
    with Archive(location, first.conversation.archived_as) as archive:
        assert "3x7" in archive.search("worker 3x7")[0].text
        assert archive.check() == []


def test_a_cut_that_cannot_be_stored_whole_leaves_nothing(location):
    shortener = shortener_on(location)
    with Archive(location) as archive:
        store_of(archive).sql("ALTER TABLE mosaic_entries RENAME COLUMN written TO damaged")
        out = shortener.shorten(bodies.encoded(request("chat", *JOBS)), "chat", {})
        assert "the smallest valid request was sent" in out.conversation.trouble
        assert (archive.conversations(), rows(archive)) == ([], [0, 0, 0])


def test_a_reply_starts_before_its_count_is_stored_and_ends_after(serve, provider, tmp_path):
    proxy, respond = serve("--archive", tmp_path / "a.db"), provider.respond
    with closing(sqlite3.connect(tmp_path / "a.db", check_same_thread=False)) as other:
        provider.respond = lambda *given: (other.execute("BEGIN IMMEDIATE"), respond(*given))
        body = request("anthropic", "job", stream=True)
        with proxy.http.stream("POST", PATHS["anthropic"], json=body) as reply:
            chunks = reply.iter_raw()
            assert b"message_stop" not in next(chunks)
            other.rollback()
            next(chunk for chunk in chunks if b"message_stop" in chunk)
            assert other.execute("SELECT count(*) FROM mosaic_entries").fetchone() == (1,)


def test_the_agent_works_on_while_the_database_is_down(serve, provider, cluster):
    flags = "--max-tokens", CAP, "--archive", cluster.new_database()
    early, asked = serve(*flags), growing("chat", JOBS)
    for body in asked[:25]:
        early.post("chat", body)
    cluster.crash()
    try:
        proxies = early, serve(*flags)
        for proxy, body in zip(cycle(proxies), asked[25:]):
            proxy.post("chat", body)
            assert provider.seen[-1].body["messages"][-1] == body["messages"][-1]
    finally:
        cluster.start()
    assert max(prompt_size(seen.body) for seen in provider.seen) < 2 * CAP
    for proxy in proxies:
        for shown in (proxy.http.get(proxy.status_url).text, proxy.stop()):
            assert "archive postgresql://mosaic@" in shown
            assert PASSWORD not in shown


def test_one_that_started_while_the_database_was_down_joins_the_others(cluster, monkeypatch):
    monkeypatch.setattr(records, "REST_SECONDS", 0)
    url, data = cluster.new_database(), bodies.encoded(request("chat", *JOBS))
    cluster.crash()
    try:
        late = shortener_on(url)
    finally:
        cluster.start()
    both = shortener_on(url), late
    first, second = (one.shorten(data, "chat", {"x-api-key": KEY}) for one in both)
    assert (first.was_cut, second.was_cut, second.data) == (True, False, first.data)
