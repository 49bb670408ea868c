import json
import os

import httpx
import pytest
from anthropic.types import Message as AnthropicReply
from anthropic.types import MessageParam
from builders import SHAPES, assistant, in_shape, log_text, rounds, text_of, user
from openai.types.chat import ChatCompletionMessage, ChatCompletionMessageParam
from openai.types.responses import ResponseFunctionToolCall, ResponseInputItemParam
from pydantic import TypeAdapter

import mosaic

CAP = mosaic.Config(max_tokens=2500)
ZONES = mosaic.Config(light_start=2, light_window=1, heavy_start=4, heavy_window=2)
TYPES = {
    "chat": ChatCompletionMessageParam,
    "anthropic": MessageParam,
    "responses": ResponseInputItemParam,
}


def conversation(shape, count=12, thought="Check config_a.yaml first."):
    history = []
    for n in range(count):
        history += [
            user(f"Task {n}."),
            *in_shape(shape, n, "Reading.", thought, [("a.py", log_text(30))] * 2),
        ]
        history += in_shape(shape, 100 + n, "Done.", "", [])
    return history


def consume(value):
    """The SDKs' types validate their iterables lazily."""
    if not isinstance(value, str) and hasattr(value, "__iter__"):
        for child in value.values() if isinstance(value, dict) else value:
            consume(child)


@pytest.mark.parametrize("config", [CAP, ZONES], ids=["cap", "zones"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_output_satisfies_the_providers_own_types(shape, config):
    history, adapter = conversation(shape), TypeAdapter(list[TYPES[shape]])
    output = mosaic.compress(history, config)
    assert len(output) < len(history)
    consume(adapter.validate_python(output))
    assert {key for m in output for key in m} <= {key for m in history for key in m}


def test_a_cut_drops_the_thinking_that_it_invalidates_but_not_a_pending_calls():
    pending = in_shape("anthropic", 99, "Next.", "Still thinking.", [("b.py", "")])[0]
    output = mosaic.compress([*conversation("anthropic"), user("More."), pending], CAP)
    assert output[-1] is pending
    assert "signature" not in text_of(output[:-1])


def test_thinking_before_a_shrunken_newest_result_stays():
    history = [user("Go."), *in_shape("anthropic", 1, "Reading.", "Hmm.", [("a", log_text(999))])]
    assert mosaic.compress(history, CAP)[:2] == history[:2]


def test_a_reasoning_item_stays_or_goes_with_what_follows_it():
    history = conversation("responses")
    for cap in range(600, 3000, 111):
        output = mosaic.compress(history, mosaic.Config(max_tokens=cap))
        for n in range(12):
            assert (f'"rs_{n}"' in text_of(output)) == (f'"call_{n}_0"' in text_of(output))


def test_deepseek_finds_reasoning_content_on_the_acknowledgement():
    assert mosaic.compress(conversation("chat"), CAP)[1]["reasoning_content"] == ""
    assert "reasoning_content" not in mosaic.compress(rounds(60))[1]


def test_a_users_words_after_tool_results_stay_verbatim():
    history = [user("Go."), *in_shape("anthropic", 0, "Reading.", "", [("a", log_text(999))])]
    words = {"type": "text", "text": "Stop, and use the other branch."}
    history[-1]["content"].append(words)
    for n in range(1, 20):
        history += in_shape("anthropic", n, "Reading.", "", [("a", log_text(30))])
    assert any(
        words in m["content"]
        for m in mosaic.compress(history, CAP)
        if isinstance(m["content"], list)
    )


def test_a_trimmed_message_keeps_its_unknown_fields():
    history = [message | {"trace": 7} for message in conversation("chat", 4)]
    assert [m["trace"] for m in mosaic.compress(history, ZONES)] == [7] * len(history)


def test_the_sdks_objects_become_plain_dicts():
    text = {"type": "text", "text": "Hi."}
    reply = AnthropicReply(
        id="m",
        model="x",
        role="assistant",
        type="message",
        content=[text],
        usage={"input_tokens": 1, "output_tokens": 1},
    )
    item = {"type": "function_call", "call_id": "c", "name": "f", "arguments": "{}"}
    objects = [
        ChatCompletionMessage(role="assistant", content="Hi."),
        reply,
        assistant(reply.content),
        ResponseFunctionToolCall(**item),
    ]
    assert mosaic.compress(objects) == [
        assistant("Hi."),
        assistant([text]),
        assistant([text]),
        item,
    ]


def test_a_cache_marker_on_the_notes_does_not_hide_them():
    first, *rest = mosaic.compress(rounds(60))
    marked = user(
        [{"type": "text", "text": first["content"], "cache_control": {"type": "ephemeral"}}]
    )
    assert mosaic.compress([marked, *rest, *rounds(10)]) == mosaic.compress(
        [first, *rest, *rounds(10)]
    )


@pytest.mark.parametrize("folder", ["openai_chat", "anthropic_messages", "openai_responses"])
def test_real_requests_fit_a_cap(shared, folder):
    for conversation in mosaic.load(shared / "data" / "formats" / folder):
        output = mosaic.compress(conversation.source.messages, mosaic.Config(max_tokens=10_000))
        assert mosaic.count_tokens(json.loads(json.dumps(output))) <= 10_000


@pytest.mark.skipif("MOSAIC_TEST_URL" not in os.environ, reason="needs a llama.cpp server")
@pytest.mark.parametrize(
    ("shape", "path", "key"),
    [
        ("chat", "chat/completions", "messages"),
        ("anthropic", "messages", "messages"),
        ("responses", "responses", "input"),
    ],
)
def test_a_real_server_accepts_the_output(shape, path, key):
    history = [*conversation(shape, thought="")[:-1]]
    body = {
        key: mosaic.compress(history, mosaic.Config(max_tokens=900)),
        "max_tokens": 2,
        "max_output_tokens": 2,
    }
    reply = httpx.post(
        f"{os.environ['MOSAIC_TEST_URL']}/{path}", json=body | {"model": "any"}, timeout=120
    )
    assert reply.status_code == 200, reply.text


def test_a_built_in_shells_giant_output_is_shrunk_in_its_own_shape():
    run = {"stdout": log_text(3000), "stderr": "", "outcome": {"type": "exit", "exit_code": 1}}
    history = [
        user("Go."),
        {"type": "shell_call", "call_id": "s", "action": {"commands": ["make"]}},
        {"type": "shell_call_output", "call_id": "s", "output": [run]},
    ]
    output = mosaic.compress(history, CAP)
    consume(TypeAdapter(list[ResponseInputItemParam]).validate_python(output))
    assert log_text(2) in output[2]["output"][0]["stdout"]
    assert mosaic.count_tokens(output) <= 2500
