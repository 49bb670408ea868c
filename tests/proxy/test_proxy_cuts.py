"""Conversations through the proxy: the cap, the cache, and what happens when something fails."""

import json
import os
import sqlite3
from contextlib import closing
from itertools import pairwise
from threading import Event

import pytest
from provider_mock import Provider
from provider_rules import extends, items_of, prompt_size
from proxy_harness import KEY, PATHS, growing, request

from mosaic import Archive

CAP = 5000
JOBS = ["job"] * 60
SEARCH = [{"type": "function", "function": {"name": "mcp__mosaic__search_history"}}]


def sent(proxy, provider, shape, bodies, **options):
    """What the provider was given for each body."""
    given = []
    for body in bodies:
        proxy.post(shape, body, **options)
        given.append(provider.seen[-1].body)
    return given


def breaks(bodies):
    return sum(not extends(later, earlier) for earlier, later in pairwise(bodies))


@pytest.mark.parametrize("shape", PATHS)
@pytest.mark.parametrize("stream", [False, True])
def test_the_cap_holds_by_the_providers_count_and_cuts_are_rare(serve, provider, shape, stream):
    provider.count = lambda body: 2 * prompt_size(body)
    proxy = serve("--max-tokens", 3 * CAP)
    bodies = sent(proxy, provider, shape, growing(shape, JOBS, stream=stream))
    assert 2 * CAP < max(map(provider.count, bodies)) <= 3 * CAP
    assert 2 <= breaks(bodies) <= 8
    assert f"61 requests, {breaks(bodies)} cuts: sent" in proxy.stop()


@pytest.mark.parametrize("archived", [False, True])
def test_retries_side_requests_and_branches_keep_the_cut(serve, provider, tmp_path, archived):
    proxy = serve("--max-tokens", CAP, *["--archive", tmp_path / "a.db"] * archived)
    bodies = sent(proxy, provider, "chat", growing("chat", JOBS))
    first, *_, last = (n for n in range(1, 61) if not extends(bodies[n], bodies[n - 1]))
    title = request("chat", task="Give this a title.")
    for at in (last, first):
        others = [request("chat", *JOBS[:at], tag) for tag in ("retry", "retry", "branch")]
        given = sent(proxy, provider, "chat", [title, *others])
        assert all(extends(body, bodies[at]) for body in given[1:])


def test_another_credential_shares_nothing_and_none_is_stored(serve, provider, tmp_path):
    proxy = serve("--max-tokens", CAP, "--archive", tmp_path / "a.db")
    for key in (KEY, KEY, f"{KEY}-other"):
        proxy.post("chat", request("chat", *JOBS), key=key)
    page = proxy.http.get(proxy.status_url).text
    assert "3 requests, 2 cuts" in proxy.stop()
    assert len(Archive(tmp_path / "a.db").conversations()) == 2
    assert KEY not in page + proxy.said
    for path in tmp_path.iterdir():
        assert KEY.encode() not in path.read_bytes()
        assert path.stat().st_mode & 0o077 == 0


def test_two_who_share_an_opening_are_archived_apart(serve, provider, tmp_path):
    proxy = serve("--max-tokens", CAP, "--archive", tmp_path / "a.db")
    lines = [growing("chat", ["shared"] * 20 + [tag] * 25) for tag in ("alpaca", "bison")]
    sent(proxy, provider, "chat", [body for pair in zip(*lines, strict=True) for body in pair])
    archive = Archive(tmp_path / "a.db")
    held = [
        [
            word
            for word in ("shared", "alpaca", "bison")
            if archive.for_conversation(name).search(word)
        ]
        for name in archive.conversations()
    ]
    assert sorted(held) == [["shared", "alpaca"], ["shared", "bison"]]


def test_a_killed_proxy_goes_on_from_its_archive(serve, provider, tmp_path):
    provider.count = lambda body: 2 * prompt_size(body)
    flags = "--max-tokens", 3 * CAP, "--archive", tmp_path / "a.db"
    bodies, first = growing("anthropic", JOBS), serve(*flags)
    before = sent(first, provider, "anthropic", bodies[:36])
    first.process.kill()
    after = sent(serve(*flags), provider, "anthropic", bodies[35:])
    assert after[0] == before[-1] != bodies[35]
    assert max(map(provider.count, after)) <= 3 * CAP
    assert len(Archive(tmp_path / "a.db").conversations()) == 1


def test_the_notes_point_to_the_archive_only_if_the_client_can_follow(serve, provider, tmp_path):
    proxy = serve("--max-tokens", CAP, "--archive", tmp_path / "a.db")
    for tools in ([], SEARCH):
        body = request("chat", *JOBS, task=f"With {len(tools)} tools.", tools=tools)
        body["messages"][-1]["content"] *= 40
        proxy.post("chat", body)
        text = provider.seen[-1].data.decode()
        assert ("archived chapters" in text) == ("full text: m" in text) == bool(tools)


def test_the_default_cap_leaves_room_above_a_huge_prompt(serve, provider):
    body = request("anthropic", *JOBS, system="Follow rule number 12. " * 20_000)
    serve().post("anthropic", body)
    assert provider.seen[0].body == body
    assert prompt_size(body) > 110_000


def test_a_refusal_for_length_is_retried_once_and_remembered(serve, provider):
    provider.window, proxy = 8000, serve("--max-tokens", 20_000)
    sent(proxy, provider, "chat", growing("chat", JOBS))
    assert len(provider.seen) == 61 + 1

    provider.window = 10
    reply = proxy.http.post(PATHS["chat"], json=request("chat", *JOBS[:20], task="Another."))
    assert (reply.status_code, len(provider.seen)) == (400, 62 + 2)
    assert "prompt is too long" in reply.text
    assert "62 requests" in proxy.stop()


def test_a_refusal_inside_a_stream_is_retried_on_the_same_stream(serve, provider):
    respond, opened = provider.respond, Event()

    def refuse(handler, seen):
        provider.respond = respond
        handler.start_stream()
        handler.chunk(b'data: {"type": "response.created"}\n\n')
        opened.wait(20)
        handler.chunk(b'data: {"type": "error", "error": {"code": "context_length_exceeded"}}\n\n')
        handler.chunk(b"")

    provider.respond, kinds = refuse, []
    body = request("responses", *JOBS, stream=True)
    with serve().http.stream("POST", PATHS["responses"], json=body) as reply:
        for line in reply.iter_lines():
            opened.set()
            kinds += [json.loads(line[5:])["type"]] if line.startswith("data:") else []
    assert (kinds[0], kinds[-1], "error" in kinds) == (
        "response.created",
        "response.completed",
        False,
    )
    assert prompt_size(provider.seen[1].body) < 0.8 * prompt_size(body)


def test_other_errors_are_not_retried(serve, provider):
    provider.respond = lambda handler, seen: handler.send(400, {"error": {"message": "bad tool"}})
    reply = serve().http.post(PATHS["chat"], json=request("chat", *JOBS))
    assert (reply.json(), len(provider.seen)) == ({"error": {"message": "bad tool"}}, 1)


def test_stale_thinking_is_dropped_by_field_and_header_together(serve, provider):
    body = request("anthropic", *JOBS, model="claude-opus-5-5", thinking={"type": "adaptive"})
    body["messages"][-2]["content"].insert(
        0, {"type": "thinking", "thinking": "", "signature": "s"}
    )
    proxy = serve("--max-tokens", CAP)
    proxy.http.post(PATHS["anthropic"], json=body, headers={"Anthropic-Beta": "mine"})
    assert provider.seen[0].headers["anthropic-beta"].startswith("mine,thinking-binding")
    assert "block_binding" in provider.seen[0].body["thinking"]


def test_a_message_larger_than_the_cap_still_goes(serve, provider):
    paste = {"role": "user", "content": "Read this. " + "Lorem ipsum dolor sit amet. " * 3000}
    proxy, body = serve("--max-tokens", CAP), request("chat", *JOBS)
    proxy.post("chat", body)
    body["messages"] += [{"role": "assistant", "content": "Fixed."}, paste]
    proxy.post("chat", body)
    assert provider.seen[1].body["messages"][-1] == paste
    assert prompt_size(provider.seen[1].body) < prompt_size(body) - 10_000
    assert "raise --max-tokens" in proxy.http.get(proxy.status_url).text
    assert proxy.stop().count("the smallest valid request was sent") == 2  # log and summary


@pytest.mark.parametrize("fault", ["archive", "message"])
def test_after_a_failure_the_last_good_result_goes_on(serve, provider, tmp_path, fault):
    proxy = serve("--max-tokens", CAP, "--archive", tmp_path / "a.db")
    bodies = growing("chat", JOBS)
    good = sent(proxy, provider, "chat", bodies[:25])
    if fault == "archive":
        with closing(sqlite3.connect(tmp_path / "a.db")) as index:
            index.execute("DROP TABLE mosaic_tips")
    else:
        for body in bodies[25:]:
            body["messages"].insert(49, {"role": "narrator", "content": 7})
    later = sent(proxy, provider, "chat", bodies[25:])
    past = next(n for n, body in enumerate(later) if prompt_size(body) > CAP)
    assert extends(later[past], [good[-1], *later][past])
    assert all(items_of(a)[-1] == items_of(b)[-1] for a, b in zip(later, bodies[25:], strict=True))
    assert "the last good result was sent" in proxy.stop()
    if fault == "archive":
        assert max(map(prompt_size, later)) < 2 * CAP


def test_an_archive_that_cannot_be_opened_stops_nothing(serve, provider, tmp_path):
    (tmp_path / "a.db").write_text("These are my notes, not a database. " * 9)
    proxy = serve("--max-tokens", CAP, "--archive", tmp_path / "a.db")
    proxy.post("chat", request("chat", *JOBS))
    assert prompt_size(provider.seen[0].body) <= CAP
    assert "nothing is archived" in proxy.stop()
    assert (tmp_path / "a.db").read_text().startswith("These are my notes")


def test_a_dry_run_changes_and_writes_nothing(serve, provider, tmp_path):
    proxy = serve("--max-tokens", CAP, "--dry-run", "--archive", tmp_path / "a.db")
    bodies = growing("chat", JOBS)
    assert sent(proxy, provider, "chat", bodies) == bodies
    assert "cuts: would have sent" in proxy.stop()
    assert list(tmp_path.iterdir()) == []


def test_the_summariser_has_its_own_key(serve, provider):
    with Provider() as summariser:
        summariser.script = lambda body: "The job worker finished a batch in each make run."
        flags = "--summariser-url", f"{summariser.url}/v1", "--summariser-model", "small"
        env = os.environ | {"MOSAIC_SUMMARISER_KEY": "its-own"}
        serve("--max-tokens", CAP, *flags, env=env).post("chat", request("chat", *JOBS))
        summariser.shutdown()
    assert {seen.headers["authorization"] for seen in summariser.seen} == {"Bearer its-own"}
    assert KEY not in repr(summariser.seen)
    assert "in each make run" in provider.seen[0].data.decode()
    assert "its-own" not in repr(provider.seen)


def test_aiders_files_stay_whole_and_its_front_stays_cached(serve, provider):
    def pair(ask, answer):
        return [{"role": "user", "content": ask}, {"role": "assistant", "content": answer}]

    proxy, done, fronts = serve("--max-tokens", CAP), [], []
    for turn in range(60):
        files = pair(f"I have *added these files to the chat*\n{f'x = {turn}' * 150}", "Ok.")
        tail = [*files, {"role": "user", "content": f"Change {turn}.\nRemember the format."}]
        proxy.post("chat", {"model": "m", "messages": done + tail})
        assert provider.seen[-1].body["messages"][-3:] == tail
        fronts.append({"messages": provider.seen[-1].body["messages"][:-3]})
        done += pair(f"Change {turn}.", " ".join(f"Step {turn}x{n} is done." for n in range(40)))
    assert 2 <= breaks(fronts[1:]) <= 15
    assert max(prompt_size(seen.body) for seen in provider.seen) <= CAP


def test_the_status_page_shows_the_notes_as_text(serve):
    markup = "<script>alert(1)</script> </pre><img src=x>"
    proxy, body = serve("--max-tokens", CAP), request("chat", *JOBS, task=markup, model="<b>m</b>")
    body["messages"] += [
        {"role": "assistant", "content": "Ok."},
        {"role": "user", "content": "Go."},
    ]
    proxy.post("chat", body)
    page = proxy.http.get(proxy.status_url)
    assert "&lt;script&gt;alert(1)" in page.text
    assert not any(tag in page.text for tag in ("<script", "<img", "<b>"))
    assert "default-src 'none'" in page.headers["content-security-policy"]


@pytest.mark.skipif("MOSAIC_TEST_URL" not in os.environ, reason="needs a llama.cpp server")
@pytest.mark.parametrize("shape", PATHS)
def test_a_real_server_accepts_each_request_and_counts_it_under_the_cap(serve, shape):
    cap, limit = 2000, "max_output_tokens" if shape == "responses" else "max_tokens"
    proxy = serve("--max-tokens", cap, upstream=os.environ["MOSAIC_TEST_URL"].removesuffix("/v1"))
    fields = {"model": os.environ["MOSAIC_TEST_MODEL"], limit: 2}
    for body in growing(shape, JOBS[:6], **fields):
        usage = proxy.post(shape, body).json()["usage"]
        names = "prompt_tokens", "input_tokens", "cache_read_input_tokens"
        assert 0 < sum(usage.get(name, 0) for name in names) <= cap, json.dumps(usage)
    assert " cut" in proxy.stop() and "none needed" not in proxy.said
