import json

import pytest
from builders import agent_run, assistant, log_text, rounds, step, text_of, user
from hypothesis import given
from hypothesis import strategies as st
from stores import STORES, new_location

import mosaic
from mosaic.tokens.estimate import estimate

ODD = "The replica in Lisbon stays read-only until the audit ends."
HISTORY = [
    *rounds(20),
    user("我的猫叫豆包，对鸡肉过敏。"),
    assistant("Сервер перезагружается по четвергам."),
    user("Look."),
    *step("a", f"{log_text(800)}\n{ODD}\n{log_text(800)}"),
    *step("b", "see src/auth/token_store.py and refreshAccessToken, ticket OPS-1"),
    *step("c", "see src/store/auth_token.py, ticket OPS-10"),
    *rounds(60, first=20),
]


@pytest.fixture(scope="module", params=STORES)
def archive(request):
    with mosaic.Archive(new_location(request, request.param), "chat") as opened:
        opened.add(HISTORY)
        yield opened


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Which replica is being audited?", ODD),
        ("我家的猫对什么过敏？", "鸡肉"),
        ("猫", "豆包"),
        ("когда перезагружается СЕРВЕР", "четвергам"),
        ("src/auth/token_store.py", "token_store.py"),
        ("refresh the access token", "refreshAccessToken"),
        ("OPS-1", "token_store.py"),
    ],
)
def test_the_best_hit_holds_the_answer(archive, query, expected):
    assert expected in archive.search(query, max_tokens=500)[0].text


def test_a_hit_says_who_when_and_where(archive):
    hit = archive.search("Lisbon")[0]
    assert (hit.role, hit.round) == ("tool", 22)
    assert archive.read(hit.ref)[hit.offset :].startswith(hit.text)


@given(
    st.text() | st.sampled_from(['"', "a OR", "NEAR(worker", "*", "\ud83d", "worker\x00", "_", "ั"]),
    st.integers(0, 400),
)
def test_any_query_is_valid_and_the_hits_fit(archive, query, budget):
    hits = archive.search(query + " worker", max_tokens=budget) + archive.search(
        query, max_tokens=0
    )
    assert sum(estimate(hit.text) for hit in hits) <= budget


def test_conversations_do_not_see_each_other(archive):
    other = archive.for_conversation("other'; --\0\ud83d")
    assert other.search("Lisbon") == []
    with pytest.raises(mosaic.ArchiveError, match="has no m1"):
        other.read("m1")


def test_pages_add_up_to_the_whole_text(archive):
    tools, ref = (
        mosaic.Tools(mosaic.Config(max_tokens=8000, archive=archive)),
        archive.search("Lisbon")[0].ref,
    )
    text, more = "", True
    while more:
        page = tools.handle("read_history", json.dumps({"ref": ref, "offset": len(text)}))
        assert estimate(page) <= 1600
        body, more, _ = page.partition("\n[Continues at offset ")
        text += body
    assert text == archive.read(ref)


@pytest.mark.parametrize(
    ("name", "arguments", "advice"),
    [
        ("search_history", "{oops", "needs a JSON object"),
        ("read_history", {"ref": "m9999"}, "has no m9999"),
        ("read_history", {"ref": "../etc"}, "no reference"),
        ("read_history", {"ref": "m1", "offset": -4}, "offset"),
        ("other", {}, "Unknown tool"),
    ],
)
def test_a_models_mistake_gets_advice(archive, name, arguments, advice):
    assert advice in mosaic.Tools(mosaic.Config(archive=archive)).handle(name, arguments)


def test_a_retrieval_reaches_the_model_whole_and_is_not_indexed(tmp_path):
    config = mosaic.Config(max_tokens=3000, archive=mosaic.Archive(tmp_path / "a.db", "chat"))
    history = mosaic.compress(agent_run(30), config)
    found = mosaic.Tools(config).handle("search_history", {"query": "job3 worker"})
    search, big = step("s", found, "search_history", query="job3"), step("big", log_text(2000))
    calls = assistant(None, tool_calls=search[0]["tool_calls"] + big[0]["tool_calls"])
    assert search[1] in mosaic.compress([*history, calls, search[1], big[1]], config)
    assert not any("tool output]" in hit.text for hit in config.archive.search("job3 tool output"))


def test_recall_adds_passages_after_the_cached_prefix_and_inside_the_cap(tmp_path):
    config = mosaic.Config(
        max_tokens=900, archive=mosaic.Archive(tmp_path / "a.db", "chat"), heavy_budget=64
    )
    history, request, hits = mosaic.recall([*HISTORY, user("Which replica is read-only?")], config)
    assert ODD in hits[0].text
    assert (ODD in text_of(history), ODD in text_of(request)) == (False, True)
    assert request[:-3] + request[-1:] == history
    assert mosaic.count_tokens(request) <= 900


def test_both_stores_rank_alike(archive, tmp_path):
    with mosaic.Archive(tmp_path / "a.db") as file:
        file.add(HISTORY)
        for query in ("workers handling requests", "gardening question 7", "猫", "auth token"):
            assert archive.search(query) == file.search(query) != []


def test_a_term_is_found_across_the_segments_of_its_list(tmp_path, monkeypatch):
    def hits(name):
        with mosaic.Archive(tmp_path / name) as archive:
            archive.add(HISTORY[:50])
            archive.add(HISTORY)
            return archive.search("Lisbon gardening question 61")

    expected = hits("one.db")
    monkeypatch.setattr("mosaic.archive.index.SEGMENT", 16)
    assert hits("many.db") == expected != []
