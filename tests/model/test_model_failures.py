import ssl
import time
from email.utils import formatdate

import httpx
import pytest
from model_mocks import HELLO, Server, completion, failure

from mosaic import ContextOverflowError, ModelError
from mosaic.model import is_overflow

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
    "gateway, body size": failure(200, code=413),
    "gemini, in a list": httpx.Response(400, json=[failure(400, TOO_LONG).json()]),
    "openrouter": failure(400, "Provider returned error", metadata={"raw": TOO_LONG}),
}
WORDINGS = [
    "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)",
    "This model's maximum prompt length is 131072 but the request contains 537812 tokens",
    "The input (9000 tokens) is longer than the model's context length (8192 tokens).",
    "The number of tokens to keep from the initial prompt is greater than the context length",
    "Invalid request: Your request exceeded model token limit: 262144 (requested: 265424)",
    "prompt too long; exceeded max context length by 100 tokens",
    "Input is too long for requested model.",
    "Your input exceeds the context window of this model.",
    "Input tokens exceed the configured limit of 272000 tokens.",
    "Please reduce the length of the messages or completion.",
    "prompt token count of 130000 exceeds the limit of 128000",
    "invalid params, context window exceeds limit",
    "Prompt contains 40000 tokens, too large for model with 32768 maximum context length",
    "Range of input length should be [1, 30720]",
    "Prompt exceeds max length",
    "Input length 9000 exceeds the maximum allowed input length of 8192 tokens",
    "The decoder prompt (length 9000) is longer than the maximum model length of 8192.",
    "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8193.",
    "too many tokens: total number of tokens in the prompt cannot exceed 4081",
    "litellm.ContextWindowExceededError",
]
NOT_OVERFLOWS = [
    "Too many tokens, please wait before trying again.",
    "This request would exceed the rate limit of 30,000 input tokens per minute. "
    "Reduce the prompt length or the maximum tokens requested.",
    "You exceeded your current quota: input_token_count exceeded, limit: 250000",
    "max_tokens: 100000 > 64000, which is the maximum allowed number of output tokens",
    "Invalid 'messages[1].name': string too long.",
    "image exceeds 5 MB maximum",
    "context deadline exceeded",
    "",
]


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


@pytest.mark.parametrize("said", WORDINGS + NOT_OVERFLOWS)
def test_an_overflow_is_told_from_other_errors_in_any_form_of_body(said):
    response = failure(400, said)
    bodies = response.content, response.text, response.json(), {"message": said}, said
    assert {is_overflow(body) for body in bodies} == {said in WORDINGS}


def test_a_reply_that_quotes_an_overflow_is_not_one():
    assert not is_overflow(completion(TOO_LONG).content, 200)


@pytest.mark.parametrize(
    "first",
    [
        *(failure(status) for status in (408, 409, 429, 500, 502, 503, 504, 529)),
        failure(400, headers={"x-should-retry": "true"}),
        *(failure(200, code=code) for code in (429, 502, "503", "rate_limit_exceeded")),
        *(failure(200, type=kind) for kind in ("overloaded_error", "server_error")),
        *(completion(stop=s) for s in ("error", "network_error", "insufficient_system_resource")),
        httpx.Response(200, json={"choices": [{"error": {"code": 502, "message": "Lost"}}]}),
        httpx.Response(200, json={"choices": [{"native_finish_reason": "network_error"}]}),
        failure(429, NOT_OVERFLOWS[0]),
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
        failure(200, code=429, type="insufficient_quota"),
        failure(200, "The model is unavailable on your plan", code=403),
        httpx.Response(200, json={"choices": [{"finish_reason": "error", "error": {"code": 400}}]}),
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
