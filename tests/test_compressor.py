import asyncio
import copy
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from builders import agent_run, assistant, first_words, in_shape, log_text, notes_of, rounds, user

import mosaic

CAP = mosaic.Config(max_tokens=2000)
MARK = {"cache_control": {"type": "ephemeral"}}
TOOLS = [{"name": "read", "description": "Reads a file. " * 50, "input_schema": {}}]


def anthropic_run(steps, thought=""):
    turns = (
        in_shape("anthropic", n, "Reading.", thought, [("a", log_text(12))]) for n in range(steps)
    )
    return [user("Go."), *(message for turn in turns for message in turn)]


def breaks(requests):
    return sum(new[: len(old)] != old for old, new in pairwise(requests))


def test_a_body_comes_back_whole_with_its_prompt_and_tools_counted():
    body = {"model": "m", "system": "Be brief. " * 200, "tools": TOOLS, "messages": rounds(200)}
    compressor = mosaic.Compressor(CAP)
    result = compressor.compress(body)
    assert result.request == body | {"messages": result.messages}
    assert result.tokens_in == compressor.count(body)
    assert mosaic.count_tokens(result.messages) + 600 < result.tokens_out <= 2000
    assert result.tokens_out == compressor.count(result.request)


def test_a_result_says_where_each_message_came_from_and_what_the_cut_did():
    history = agent_run(30, lines=10)
    result = mosaic.Compressor(CAP).compress(history)
    assert sorted(index for source in result.sources for index in source) == [*range(len(history))]
    assert result.origins[:4] == [0, None, None, 1]
    assert [history[index] for index in result.sources[1]] == result.events[0].originals
    event = result.events[0]
    assert (event.tokens_before, event.tokens_after) == (result.tokens_in, result.tokens_out)
    assert event.seconds > 0


def test_branches_of_one_history_each_go_on_from_their_own_cuts():
    calls, start = [], rounds(150)
    config = mosaic.Config(
        max_tokens=2000, call_llm=lambda s, t: calls.append(t) or first_words(s, t)
    )
    compressor, branches = mosaic.Compressor(config), [rounds(150, 1000 * n) for n in range(1, 6)]
    sent = [[compressor.compress(start).messages] for _ in branches]
    for length in range(2, 301, 2):
        for branch, requests in zip(branches, sent, strict=True):
            requests.append(compressor.compress(start + branch[:length]).messages)
    assert len(calls) == 1 + sum(map(breaks, sent)) < 25


def test_the_marks_that_go_out_are_the_hosts_current_ones():
    history, compressor, sent = rounds(200), mosaic.Compressor(CAP), []
    for length in range(1, 400, 2):
        marked = user([{"type": "text", "text": history[length - 1]["content"], **MARK}])
        messages = compressor.compress([*history[: length - 1], marked]).messages
        assert [n for n, m in enumerate(messages) if "cache_control" in str(m)] == [
            len(messages) - 1
        ]
        sent.append([*messages[:-1], history[length - 1]])
    assert 0 < breaks(sent) < 8


def test_a_trimmed_result_has_a_mark_only_while_the_host_gives_it_one():
    history = [user("Go."), *in_shape("anthropic", 0, "Reading.", "", [("a", log_text(900))])]
    marked, compressor = copy.deepcopy(history), mosaic.Compressor(CAP)
    marked[-1]["content"][0] |= MARK
    first = compressor.compress(marked).messages[-1]["content"][0]
    later = compressor.compress([*history, assistant("Done."), user("More.")])
    assert later.events == []
    assert first == later.messages[2]["content"][0] | MARK != later.messages[2]["content"][0]


def test_a_whole_history_may_open_with_notes_and_change_its_system_prompt():
    opening, compressor = mosaic.compress(rounds(200), CAP), mosaic.Compressor(CAP)
    sent = [
        compressor.compress([{"role": "system", "content": f"{n}"}, *opening, *rounds(n, 200)])
        for n in range(200)
    ]
    assert 0 < breaks([result.messages[1:] for result in sent]) < 8
    assert sent[-1].messages[0]["content"] == "199"


def test_a_mark_added_in_place_to_the_notes_is_not_remembered():
    compressor = mosaic.Compressor(CAP)
    compressor.compress(rounds(200)).messages[0].update(MARK)
    assert "cache_control" not in compressor.compress(rounds(201)).messages[0]


def test_a_message_pinned_after_it_was_folded_comes_back():
    history, pinned = rounds(200), []
    compressor = mosaic.Compressor(mosaic.Config(max_tokens=2000, pin=pinned.__contains__))
    assert history[100] not in compressor.compress(history).messages
    pinned.append(history[100])
    assert history[100] in compressor.compress(history).messages


def test_threads_share_one_compressor():
    def talk(compressor, number):
        history = rounds(120, 1000 * number)
        return [compressor.compress(history[:n]).messages for n in range(1, 240, 2)]

    shared = mosaic.Compressor(CAP)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda n: talk(shared, n), range(8)))
    assert together == [talk(mosaic.Compressor(CAP), n) for n in range(8)]


@pytest.mark.parametrize(
    "usage",
    [
        lambda n: n,
        lambda n: {"prompt_tokens": n, "prompt_tokens_details": {"cached_tokens": 9}},
        lambda n: {"input_tokens": n, "input_tokens_details": {"cached_tokens": 9}},
        lambda n: {
            "input_tokens": n - 9,
            "cache_read_input_tokens": 5,
            "cache_creation_input_tokens": 4,
        },
        lambda n: {"promptTokenCount": n, "cachedContentTokenCount": 9},
        lambda n: {"inputTokens": n - 9, "cacheReadInputTokens": 9},
    ],
)
@pytest.mark.parametrize("ratio", [0.8, 1.7])
def test_the_providers_count_corrects_later_ones(usage, ratio):
    compressor, history, counts = mosaic.Compressor(CAP), rounds(300), []
    for length in range(1, 600, 2):
        result = compressor.compress(history[:length])
        counts.append(int(ratio * mosaic.count_tokens(result.messages)) + 20)
        assert length < 7 or abs(result.tokens_out - counts[-1]) <= 100
        compressor.observe(result, usage(counts[-1]))
    assert 1850 < max(counts) <= 2000


def test_what_is_learnt_stays_with_its_model_and_conversation():
    compressor, body = mosaic.Compressor(CAP), {"model": "a", "messages": rounds(20)}
    result = compressor.compress(body, conversation="one")
    compressor.observe(result, 2 * result.tokens_out)
    asked = (body, "one"), (body, "two"), (body | {"model": "b"}, "one")
    sizes = [compressor.compress(b, conversation=name).tokens_out for b, name in asked]
    assert sizes == [2 * result.tokens_out, result.tokens_out, result.tokens_out]


def test_a_server_that_truncates_cannot_teach_a_count_of_nothing():
    compressor = mosaic.Compressor(CAP)
    result = compressor.compress(rounds(50))
    compressor.observe(result, 5)
    assert compressor.compress(rounds(50)).tokens_out >= 0.6 * result.tokens_out


def test_a_lower_count_does_not_undo_a_cut():
    compressor = mosaic.Compressor(CAP)
    result = compressor.compress(rounds(110))
    compressor.observe(result, result.tokens_out * 2 // 3)
    assert result.events
    assert compressor.compress(rounds(111)).messages == result.messages + rounds(1, 110)


def test_a_request_for_claude_starts_from_a_safe_factor():
    compressor, body = mosaic.Compressor(CAP), {"model": "claude-opus-5", "messages": rounds(20)}
    assert compressor.compress(body).tokens_out == pytest.approx(
        1.3 * compressor.count(body), abs=1
    )


@pytest.mark.parametrize("config", [mosaic.Config(max_tokens=8000), mosaic.Config()])
@pytest.mark.parametrize("whole", [True, False])
def test_after_an_overflow_this_request_and_later_ones_are_smaller(config, whole):
    compressor, history = mosaic.Compressor(config), agent_run(60, lines=7)
    refused = compressor.compress(history[:100])
    result = asyncio.run(compressor.aoverflowed(refused))
    assert result.tokens_out <= 0.75 * refused.tokens_out
    for length in range(102, len(history), 2):
        given = history[:length] if whole else result.messages + history[length - 2 : length]
        result = compressor.compress(given)
        assert result.tokens_out <= 0.75 * refused.tokens_out


def test_an_overflow_that_the_prompt_causes_says_so():
    compressor = mosaic.Compressor(mosaic.Config(max_tokens=8000))
    result = compressor.compress({"system": "Be brief. " * 900, "messages": rounds(2)})
    with pytest.raises(mosaic.BudgetError, match="the system prompt and tools take"):
        compressor.overflowed(result)


def test_overflows_end_in_an_error_and_leave_a_floor():
    compressor = mosaic.Compressor(mosaic.Config(max_tokens=8000))
    result = compressor.compress(rounds(300), conversation="c")
    with pytest.raises(mosaic.BudgetError):
        while True:
            result = compressor.overflowed(result)
    sizes = [compressor.compress(rounds(n), conversation="c").tokens_out for n in range(300, 500)]
    assert 1900 < max(sizes) <= 2000


def test_cuts_and_counts_outlive_the_process_in_an_archive(tmp_path):
    def fresh():
        return mosaic.Compressor(
            mosaic.Config(max_tokens=2000, archive=mosaic.Archive(tmp_path / "a"))
        )

    first = (compressor := fresh()).compress(rounds(200), conversation="c")
    compressor.observe(first, first.tokens_out + 100)
    again = fresh().compress(rounds(200), conversation="c")
    assert (again.messages, again.events) == (first.messages, [])
    assert again.tokens_out == first.tokens_out + 100


@pytest.mark.parametrize(
    ("model", "extra", "headers", "keeps"),
    [
        ("claude-sonnet-4-6", {}, None, True),
        ("claude-opus-5-5", {}, None, False),
        ("claude-opus-5-5", {"betas": []}, None, True),
        ("claude-fable-5-1", {}, {"Anthropic-Beta": "other"}, True),
    ],
)
def test_the_newest_thinking_stays_where_the_provider_takes_it(model, extra, headers, keeps):
    body = {"model": model, "thinking": {"type": "adaptive"}, **extra}
    compressor = mosaic.Compressor(CAP)
    result = compressor.compress(body | {"messages": anthropic_run(20, "Hm.")}, headers=headers)
    again = compressor.compress(body | {"messages": result.messages}, headers=headers)
    asks = keeps and model != "claude-sonnet-4-6"
    assert str(result.messages).count("signature") == keeps
    assert ("drop_block" in str(result.request), again.request) == (asks, result.request)
    assert ("thinking-binding" in str([result.request, result.headers])) == asks
    assert not headers or result.headers["Anthropic-Beta"].startswith("other,")


def test_a_compressor_with_no_memory_loses_no_content():
    compressor = mosaic.Compressor(CAP, memory_mb=0)
    for count in (200, 201):
        assert "Question 0 about" in notes_of(compressor.compress(rounds(count)).messages)


@pytest.mark.parametrize(
    ("request_", "options", "cause"),
    [
        ({"prompt": "hi"}, {}, "has one of messages, input, contents"),
        ([], {"shape": "cohere"}, "'cohere' is unknown"),
        ([], {"conversation": ""}, "conversation=''"),
        ({"messages": "hi"}, {}, "messages is a str"),
    ],
)
def test_a_bad_request_is_refused_by_its_cause(request_, options, cause):
    with pytest.raises(mosaic.MosaicError, match=cause):
        mosaic.Compressor(CAP).compress(request_, **options)
