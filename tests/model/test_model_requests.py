import asyncio

import httpx
import pytest
from model_mocks import HELLO, URL, Server, claude, completion, failure

import mosaic
from mosaic import ConfigError, MessageError
from mosaic.model import Model

AZURE = "https://a.openai.azure.com/openai"


@pytest.mark.parametrize(
    ("protocol", "base", "path"),
    [
        ("openai", "/v1", "/v1/chat/completions"),
        ("openai", "/v1/", "/v1/chat/completions"),
        ("anthropic", "", "/v1/messages"),
        ("anthropic", "/", "/v1/messages"),
        ("anthropic", "/v1/", "/v1/messages"),
        ("anthropic", "/anthropic", "/anthropic/v1/messages"),
    ],
)
def test_every_spelling_of_the_base_url_works(protocol, base, path):
    server = Server(claude() if protocol == "anthropic" else completion())
    assert server.model(f"http://models.test{base}", protocol=protocol).chat(HELLO).text == "Hi"
    assert server.requests[0].url == f"http://models.test{path}"


@pytest.mark.parametrize(
    ("url", "fields"),
    [
        (URL, {"max_tokens": 1024}),
        ("https://api.openai.com/v1", {"max_completion_tokens": 1024}),
        ("https://eu.api.openai.com/v1", {"max_completion_tokens": 1024}),
        (f"{AZURE}/v1", {"max_completion_tokens": 1024}),
        (f"{AZURE}/v1?api-version=preview", {"max_completion_tokens": 1024}),
        (f"{AZURE}/deployments/d?api-version=2024-10-21", {"max_completion_tokens": 1024}),
        (f"{AZURE}/deployments/d?api-version=2024-08-01-preview", {"max_tokens": 1024}),
        ("https://api.deepseek.com", {"max_tokens": 1024, "thinking": {"type": "disabled"}}),
    ],
)
def test_each_server_gets_the_fields_it_obeys(url, fields, monkeypatch):
    monkeypatch.setenv("MY_KEY", "key")
    server = Server()
    server.model(url, api_key_env="MY_KEY").chat(HELLO)
    assert server.body == {"model": "small", "messages": HELLO, **fields}


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_an_azure_deployment_keeps_its_version(monkeypatch, tail):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "key")
    server = Server()
    server.model(f"{AZURE}/deployments/d{tail}?api-version=2024-10-21").chat(HELLO)
    assert (
        server.requests[0].url == f"{AZURE}/deployments/d/chat/completions?api-version=2024-10-21"
    )


def test_anthropic_gets_system_messages_hoisted_and_no_other_keys(chat):
    server = Server(claude())
    messages = [
        {"role": "system", "content": "One"},
        {"role": "user", "content": "Hello", "name": "ann"},
        {"role": "assistant", "content": " "},
        {"role": "system", "content": "Two"},
    ]
    chat(server.model(protocol="anthropic"), messages, max_output_tokens=7)
    expected = {"model": "small", "system": "One\n\nTwo", "messages": HELLO, "max_tokens": 7}
    assert server.body == expected
    assert server.requests[0].headers["anthropic-version"] == "2023-06-01"


def test_instructions_follow_the_system_prompt():
    server = Server()
    model = server.model(instructions="Keep dates.")
    assert model("Summarise.", "Hello") == asyncio.run(model.acall("Summarise.", "Hello")) == "Hi"
    system = {"role": "system", "content": "Summarise.\n\nKeep dates."}
    assert server.body["messages"] == [system, *HELLO]


def test_extra_body_adds_and_removes_fields():
    server = Server()
    server.model(temperature=0, extra_body={"seed": 1, "max_tokens": None}).chat(HELLO)
    assert server.body == {"model": "small", "messages": HELLO, "temperature": 0, "seed": 1}


def test_text_goes_unescaped_and_lone_surrogates_are_replaced():
    server = Server()
    server.model()("", "日本語 \ud83d, 😀 and \udc00")
    assert "日本語 \ufffd, 😀 and \ufffd".encode() in server.requests[0].content


@pytest.mark.parametrize(
    "setting",
    [
        {"base_url": "localhost:8080"},
        {"base_url": "ftp://models.test"},
        {"base_url": "http://"},
        {"base_url": "http://models.test:99999"},
        {"base_url": "http://api.openai.com/v1"},
        {"base_url": None},
        {"model": " "},
        {"protocol": "gemini"},
        {"window": 0},
        {"window": "8192"},
        {"max_output_tokens": True},
        {"instructions": None},
        {"temperature": float("nan")},
        {"deadline_s": 0},
        {"deadline_s": None},
        {"retries": -1},
        {"extra_body": [1]},
        {"extra_body": {"stop": {1}}},
        {"extra_body": {"stream": True}},
        {"transport": httpx.BaseTransport()},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ConfigError, match=next(iter(setting))):
        Model(**{"base_url": URL, "model": "small", **setting})


@pytest.mark.parametrize(
    "messages",
    [
        "Hello",
        [],
        ["Hello"],
        [{"role": "system", "content": "Alone"}],
        [{"role": "user", "content": None}],
        [{"role": "tool", "content": "4"}],
        [{"role": "assistant", "content": "Wait", "tool_calls": [{"id": "a"}]}],
    ],
)
def test_messages_that_are_not_plain_are_refused_unsent(messages):
    server = Server()
    with pytest.raises(MessageError):
        server.model().chat(messages)
    assert not server.requests


@pytest.mark.parametrize("asynchronous", [False, True])
def test_the_compressor_retries_an_overflow_with_a_smaller_piece(asynchronous):
    server = Server(failure(400, code="context_length_exceeded"), completion("Harbour cranes."))
    config = mosaic.Config(max_tokens=1500, call_llm=server.model())
    history = [
        {"role": role, "content": f"Harbour cranes lifted {n} crates in the rain. " * 5}
        for n in range(30)
        for role in ("user", "assistant")
    ]
    if asynchronous:
        compressed = asyncio.run(mosaic.acompress(history, config))
    else:
        compressed = mosaic.compress(history, config)
    assert len(server.requests[1].content) < len(server.requests[0].content)
    assert "Harbour cranes." in compressed[0]["content"]
