import ssl
import time
from email.utils import formatdate

import httpx
import pytest
from model_mocks import HELLO, Server, completion, failure

from mosaic import ContextOverflowError, ModelError

pytestmark = pytest.mark.usefixtures("waits")

TOO_LONG = "This model's maximum context length is 8192 tokens. However, you requested 9000."
OVERFLOWS = {
    "openai": failure(400, "Your input is too big.", code="context_length_exceeded"),
    "openai, over the rate limit": failure(429, "Request too large for small on tokens per min"),
    "anthropic": failure(400, "prompt is too long: 210000 tokens > 200000 maximum"),
    "anthropic, with the cap": failure(400, "input length and `max_tokens` exceed context limit"),
    "anthropic, body size": failure(413, type="request_too_large"),
    "deepseek": httpx.Response(400, content=failure(400, TOO_LONG).content),
    "vllm": httpx.Response(400, json={"object": "error", "message": TOO_LONG, "code": 400}),
    "llama.cpp": failure(400, code=400, type="exceed_context_size_error"),
    "llama.cpp, cache full": failure(500, "Context size has been exceeded."),
    "ollama": httpx.Response(400, json={"error": "the input length exceeds the context length"}),
    "proxy": httpx.Response(413, text="<h1>Too big</h1>"),
    "gateway": failure(200, TOO_LONG),
}


def caused_by(cause):
    error = httpx.ConnectError("")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize("response", OVERFLOWS.values(), ids=OVERFLOWS)
def test_every_servers_overflow_is_recognised_and_not_retried(response):
    server = Server(response)
    with pytest.raises(ContextOverflowError):
        server.model().chat(HELLO)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "first",
    [
        *(failure(status) for status in (408, 409, 429, 500, 502, 503, 504, 529)),
        failure(400, headers={"x-should-retry": "true"}),
        httpx.Response(502, text="<html>Bad gateway</html>"),
        httpx.Response(200, text="\n\n"),
        httpx.ConnectError("refused"),
        httpx.ConnectTimeout(""),
        httpx.ReadTimeout(""),
        httpx.RemoteProtocolError("disconnected"),
        caused_by(ssl.SSLEOFError()),
    ],
)
def test_a_passing_failure_is_retried(chat, first):
    model = Server(first, completion()).model()
    assert chat(model, HELLO).text == "Hi"
    assert model.usage.calls == 1


@pytest.mark.parametrize(
    "outcome",
    [
        *(failure(status) for status in (200, 400, 401, 402, 403, 404, 422, 501)),
        failure(429, type="insufficient_quota"),
        failure(429, code="credit_balance_exhausted"),
        failure(429, code="project_spend_limit_exceeded"),
        failure(429, code="organization_usage_limit_exceeded"),
        failure(429, details={"error_code": "enforced_spend_limit_reached"}),
        failure(500, "Error: Jinja Exception: System message must be at the beginning."),
        failure(500, "Conversation roles must alternate user/assistant/user/assistant/..."),
        failure(503, headers={"x-should-retry": "false"}),
        caused_by(ssl.SSLCertVerificationError("self-signed certificate")),
    ],
)
def test_a_permanent_failure_is_not_retried(outcome):
    server = Server(outcome)
    with pytest.raises(ModelError) as caught:
        server.model().chat(HELLO)
    assert (caught.type, len(server.requests)) == (ModelError, 1)


@pytest.mark.parametrize("content", [b'{"choices": [', b"<html>", b"[]", b"\xff\xfe", b"[" * 9999])
def test_bad_json_is_a_short_model_error(content):
    with pytest.raises(ModelError, match="not a JSON object") as caught:
        Server(httpx.Response(200, content=content)).model().chat(HELLO)
    assert len(str(caught.value)) < 700


def test_retries_back_off_and_end_with_the_servers_words(waits):
    with pytest.raises(ModelError, match=r"small at http.*attempt 4: HTTP 429: Slow down"):
        Server(failure(429, "Slow down")).model().chat(HELLO)
    assert waits == pytest.approx([0.5, 1, 2], rel=0.25)


@pytest.mark.parametrize(
    ("headers", "wait_s"),
    [
        ({"retry-after": "7"}, 7),
        ({"retry-after": "1.5"}, 1.5),
        ({"retry-after": "7", "retry-after-ms": "6500"}, 6.5),
        ({"retry-after": "7", "retry-after-ms": "soon"}, 7),
        ({"retry-after": formatdate(1_000_030, usegmt=True)}, 30),
        ({"retry-after": formatdate(0, usegmt=True)}, 0),
        *(({"retry-after": junk}, pytest.approx(0.5, rel=0.25)) for junk in ("soon", "-1", "nan")),
    ],
)
def test_retry_after_is_honoured(monkeypatch, waits, headers, wait_s):
    monkeypatch.setattr(time, "time", lambda: 1_000_000)
    Server(failure(429, headers=headers), completion()).model().chat(HELLO)
    assert waits == [wait_s]


def test_a_wait_that_would_pass_the_deadline_fails_at_once(waits):
    with pytest.raises(ModelError, match=r"3600\.0 s would pass deadline_s=120"):
        Server(failure(429, headers={"retry-after": "3600"})).model().chat(HELLO)
    assert not waits
