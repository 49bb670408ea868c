import logging
import traceback

import httpx
import pytest
from model_mocks import HELLO, URL, Server, claude, completion, failure

from mosaic import ConfigError, ModelError
from mosaic.model import Model

KEY = "sk-made/up-0123456789"
AZURE = "https://a.openai.azure.com/openai"


@pytest.fixture
def provider_keys(monkeypatch):
    for provider in ("openai", "anthropic", "deepseek", "azure_openai"):
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", f"for-{provider}")


def told(caught):
    """All that a traceback or a debugger would show of an error."""
    assert caught.value.__context__ is None
    return "".join(traceback.format_exception(caught.value)) + repr(caught.value)


@pytest.mark.parametrize(
    ("url", "reply", "header", "value"),
    [
        ("https://api.openai.com/v1", completion(), "authorization", "Bearer for-openai"),
        ("https://eu.api.openai.com/v1", completion(), "authorization", "Bearer for-openai"),
        (f"{AZURE}/v1", completion(), "api-key", "for-azure_openai"),
        ("https://a.services.ai.azure.com/openai/v1", completion(), "api-key", "for-azure_openai"),
        ("https://API.DeepSeek.com", completion(), "authorization", "Bearer for-deepseek"),
        ("https://api.anthropic.com", claude(), "x-api-key", "for-anthropic"),
    ],
)
def test_a_provider_gets_its_own_key(provider_keys, url, reply, header, value):
    server = Server(reply)
    server.model(url).chat(HELLO)
    assert server.requests[0].headers[header] == value


@pytest.mark.parametrize(
    "url",
    [
        URL,
        f"{URL}?api-version=2024-10-21",
        "https://api.openai.com.models.test/v1",
        "https://a.openai.azure.com.models.test/openai/v1",
        "https://models.test/api.deepseek.com",
    ],
)
@pytest.mark.parametrize(("protocol", "reply"), [("openai", completion()), ("anthropic", claude())])
def test_no_other_host_gets_a_providers_key(provider_keys, url, protocol, reply):
    server = Server(reply)
    server.model(url, protocol=protocol).chat(HELLO)
    assert not {"authorization", "x-api-key", "api-key"} & set(server.requests[0].headers)


@pytest.mark.parametrize(
    ("url", "variable"),
    [(URL, "OPENAI_API_KEY"), (f"{AZURE}/v1", "OPENAI_API_KEY"), (URL, "AZURE_OPENAI_API_KEY")],
)
def test_naming_a_providers_variable_for_another_host_is_refused(url, variable):
    with pytest.raises(ConfigError, match=f"{variable} is sent only to"):
        Model(url, "small", api_key_env=variable)


@pytest.mark.parametrize("host", ["eu.api.openai.com", "a.openai.azure.com"])
def test_a_provider_is_refused_without_https(host):
    with pytest.raises(ConfigError, match="use https"):
        Model(f"http://{host}/v1", "small")


@pytest.mark.parametrize(
    ("url", "key", "sent"),
    [
        (f"{AZURE}/v1", KEY, {"api-key": KEY}),
        (f"{AZURE}/v1", "eyJa.b.c", {"authorization": "Bearer eyJa.b.c"}),
        (f"{URL}?api-version=2024-10-21", KEY, {"api-key": KEY}),
        ("https://eu.api.openai.com/v1", KEY, {"authorization": f"Bearer {KEY}"}),
    ],
)
def test_the_general_key_serves_azure_and_regions_in_one_header(monkeypatch, url, key, sent):
    monkeypatch.setenv("MOSAIC_API_KEY", key)
    server = Server()
    server.model(url).chat(HELLO)
    headers = server.requests[0].headers
    assert {name: headers[name] for name in ("api-key", "authorization") if name in headers} == sent


@pytest.mark.parametrize(("named", "variable"), [(None, "MOSAIC_API_KEY"), ("MY_KEY", "MY_KEY")])
def test_the_key_is_read_at_each_call_and_trimmed(monkeypatch, named, variable):
    server = Server()
    model = server.model(api_key_env=named)
    for key in ("first", "second"):
        monkeypatch.setenv(variable, f"{key}\n")
        model.chat(HELLO)
        assert server.requests[-1].headers["authorization"] == f"Bearer {key}"


def test_a_missing_key_names_its_variable(monkeypatch):
    monkeypatch.setenv("MOSAIC_API_KEY", KEY)  # which is some other server's
    server = Server()
    with pytest.raises(ConfigError, match="set DEEPSEEK_API_KEY"):
        server.model("https://api.deepseek.com").chat(HELLO)
    assert not server.requests


def test_a_redirect_is_not_followed():
    server = Server(httpx.Response(307, headers={"location": "http://other.test/"}))
    with pytest.raises(ModelError, match="HTTP 307"):
        server.model().chat(HELLO)
    assert len(server.requests) == 1


@pytest.mark.parametrize("tail", ["\nmore", " more", "é"])
def test_a_malformed_key_is_refused_unquoted(monkeypatch, tail):
    monkeypatch.setenv("MOSAIC_API_KEY", KEY + tail)
    with pytest.raises(ConfigError, match="MOSAIC_API_KEY") as caught:
        Server().model().chat(HELLO)
    assert KEY not in told(caught)


@pytest.mark.parametrize(
    "echo",
    [
        failure(401, f"Incorrect key {KEY}"),
        failure(503, "x" * 555 + KEY),  # where the message is shortened
        httpx.Response(401, text='{"detail": "' + KEY.replace("/", "\\/") + '"}'),
        httpx.Response(200, text=f"<p>{KEY}</p>"),
        httpx.RemoteProtocolError(f"illegal status line: {KEY}"),
        completion(stop=KEY),
        failure(200, metadata={"raw": '{"detail": "' + KEY.replace("/", "\\/") + '"}'}),
    ],
)
def test_an_echoed_key_is_hidden(monkeypatch, caplog, waits, chat, echo):
    monkeypatch.setenv("MOSAIC_API_KEY", KEY)
    model = Server(echo).model()
    with caplog.at_level(logging.DEBUG), pytest.raises(ModelError, match=r"\[key\]") as caught:
        chat(model, HELLO)
    assert KEY[:7] not in told(caught) + caplog.text + repr(model) + repr(vars(model))


@pytest.mark.parametrize(
    "setting",
    [
        {"base_url": "https://ann:hunter2@models.test/v1"},
        {"base_url": "https://ann:12/hunter2@models.test/v1"},
        {"base_url": "https://models.test/v1?key=hunter2"},
        {"base_url": "https://models.test:hunter2/v1"},
        {"base_url": f"{URL}?api-version=hunter2"},
        {"base_url": f"{URL}?api-version=2024-10-21&api-key=hunter2"},
        {"base_url": f"{URL}?api-key=hunter2?api-version=2024-10-21"},
        {"api_key_env": "sk_hunter2"},
    ],
)
def test_a_secret_in_the_settings_is_refused_unquoted(setting):
    with pytest.raises(ConfigError) as caught:
        Model(**{"base_url": URL, "model": "small", **setting})
    assert "hunter2" not in told(caught)
