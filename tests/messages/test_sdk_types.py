import json
from copy import deepcopy
from random import Random

import pytest
from builders import log_text, text_of, user
from google.genai import types as genai
from wire import KEYS, ask, body, check_order, check_types, turn

import mosaic

LIMITS = {
    "cap": {"max_tokens": 2500},
    "pins": {"max_tokens": 2500, "pin": lambda message: "Done 1." in text_of(message)},
    "rounds": {"light_start": 1, "light_window": 1, "heavy_start": 3, "heavy_window": 2},
}


def growth(shape, tasks=14):
    """What is added before each request."""
    rng, said = Random(7), []
    for task in range(tasks):
        yield [*said, ask(shape, f"Task {task}: look at the logs.")]
        for step in range(rng.randint(1, 3)):
            sizes = rng.choices([2, 30, 300], [3, 5, 1], k=rng.randint(1, 3))
            calls = [(f"{task}_{n}.log", log_text(n, f"job{task}")) for n in sizes]
            yield turn(shape, 10 * task + step, "Reading.", calls)
        said = turn(shape, 10 * task + 9, f"Done {task}.", [])


@pytest.mark.parametrize("archived", [False, True], ids=["plain", "archived"])
@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("shape", KEYS)
def test_every_request_of_a_long_run_is_valid(shape, limits, archived, tmp_path):
    with mosaic.Archive(tmp_path / "m.db", "chat") as archive:
        config = mosaic.Config(**LIMITS[limits], archive=archive if archived else None)
        compressor, whole, kept, cuts = mosaic.Compressor(config), [], [], 0
        for added in growth(shape):
            whole += deepcopy(added)
            result = compressor.compress(body(shape, kept + added))
            kept, cuts = result.messages, cuts + bool(result.events)
            assert result.request == body(shape, kept)
            assert result.tokens_out <= (config.max_tokens or result.tokens_in)
            check_order(shape, kept)
            if result.events:
                check_types(shape, kept)
                assert not archived or mosaic.restore(kept, archive) == whole
    assert cuts >= 5


@pytest.mark.parametrize("shape", KEYS)
def test_passing_the_whole_history_sends_what_keeping_each_result_does(shape):
    first, second = (mosaic.Compressor(mosaic.Config(max_tokens=2500)) for _ in range(2))
    whole, kept = [], []
    for added in growth(shape):
        whole += added
        kept = first.compress(body(shape, kept + added)).messages
        assert second.compress(body(shape, whole)).messages == kept
    assert len(kept) < len(whole) / 3


@pytest.mark.parametrize("shape", KEYS)
def test_a_bare_list_shows_its_shape_and_keeps_the_task(shape):
    history = [ask(shape, "Fix the login bug in auth.py")]
    for n in range(6):
        history += turn(shape, n, "Reading.", [("auth.py", "word " * 3000)])
    output = mosaic.compress(history, mosaic.Config(max_tokens=8000))
    check_types(shape, output)
    check_order(shape, output)
    assert (history[0] in output, output[-1]) == (True, history[-1])
    assert mosaic.count_tokens(output) <= 8000


@pytest.mark.parametrize("shape", KEYS)
def test_the_checks_refuse_a_broken_request(shape):
    history = [ask(shape, "Go."), *turn(shape, 0, "Reading.", [("a", "b")])]
    with pytest.raises(AssertionError):
        check_order(shape, [history[0], history[-1]])
    with pytest.raises((AssertionError, ValueError)):
        check_types(shape, [history[0] | {"mosaic": 1}])


def test_geminis_own_objects_are_read():
    history = [genai.Content(**message) for added in growth("gemini") for message in added]
    settings = genai.GenerateContentConfig(system_instruction="word " * 1000)
    compressor = mosaic.Compressor(mosaic.Config(max_tokens=2500))
    result = compressor.compress({"contents": history, "config": settings})
    check_order("gemini", result.messages)
    assert mosaic.count_tokens(result.messages) <= 1500
    signature = genai.Content(**result.messages[-2]).parts[0].thought_signature
    assert (signature, result.request["config"]) == (b"sig", settings)


def test_bedrocks_bytes_come_back_from_the_archive(tmp_path):
    picture = user([{"image": {"format": "png", "source": {"bytes": b"\x89PNG\xff" * 99}}}])
    history = [picture, *turn("bedrock", 999, "A cat.", [])]
    history += [message for added in growth("bedrock") for message in added]
    with mosaic.Archive(tmp_path / "m.db", "chat") as archive:
        output = mosaic.compress(history, mosaic.Config(max_tokens=2500, archive=archive))
        assert picture not in output
        assert mosaic.restore(output, archive) == history


@pytest.mark.parametrize(
    ("message", "name"),
    [
        ({"role": "assistant", "content": [{"type": "tool-call", "toolCallId": "a"}]}, "Vercel"),
        ({"role": "assistant", "content": [{"type": "toolCall", "id": "a"}]}, "pi tool call"),
        ({"role": "user", "parts": [{"type": "text", "text": "Hi."}]}, "UI or log"),
        ({"kind": "request", "parts": [{"part_kind": "user-prompt"}]}, "Pydantic AI"),
        ({"type": "human", "data": {"content": "Hi."}}, "LangChain"),
        ({"from": "human", "value": "Hi."}, "role is None"),
        ({"role": "user", "content": [{"mystery": "Hi."}]}, "part with no type"),
    ],
)
def test_an_unknown_shape_is_refused_by_name(message, name):
    with pytest.raises(mosaic.MessageError, match=f"message 0: .*{name}"):
        mosaic.compress([message])


def test_an_unknown_shapes_name_or_body_is_refused():
    compressor = mosaic.Compressor(mosaic.Config())
    with pytest.raises(mosaic.MessageError, match=r"'cohere' is unknown.*bedrock"):
        compressor.compress([user("Hi.")], shape="cohere")
    with pytest.raises(mosaic.MessageError, match="chat_history"):
        compressor.compress({"chat_history": []})


def test_a_message_nested_without_end_is_refused():
    nested = json.loads('{"a":' * 500 + "1" + "}" * 500)
    with pytest.raises(mosaic.MessageError, match="nested"):
        mosaic.compress([user("Hi.") | {"pair": (1,), "metadata": nested}])
