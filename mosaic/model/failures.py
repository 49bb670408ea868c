"""What a failed response means, and whether to try again."""

import math
import re
import ssl
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

import httpx

from mosaic.errors import ContextOverflowError, ModelError
from mosaic.model.protocols import decode, dig

# These match in lower case, with spaces for underscores, so that a code reads as a message does.
_INPUT = r"\b(?:prompt|input|messages?|conversation|context)"
_WINDOW = r"(?:context ?(?:length|limit|size|window)|n ctx|(?:model|prompt|input|sequence) len)"
_EXCEEDS = r"(?:exceed|(?:longer|greater|larger|more) than|too (?:long|large)|overflow)"
_OVERFLOW = re.compile(
    rf"{_EXCEEDS}.{{0,60}}{_WINDOW}|{_WINDOW}.{{0,30}}{_EXCEEDS}|maximum {_WINDOW}"
    rf"|{_INPUT}(?: is| was| are)? too long|(?:request|payload|entity) too large"
    rf"|{_INPUT}s? tokens?\b.{{0,40}}exceed|{_INPUT} exceeds (?:the )?max\w* (?:length|tokens)"
    r"|too many (?:input )?tokens|model token limit|context overflow|configured context size"
    r"|reduce the length of the (?:messages|prompt|input)|range of input length"
    r"|`inputs` (?:tokens \+|must have less than)|request exceeds the maximum size"
)
# A rate limit speaks of tokens too. Only one that the request alone exceeds calls for less input.
_THROTTLED = re.compile(r"rate ?limit|per min|quota|throttl|too many requests|please wait")
# A gateway that has already answered 200 may give only the name of what went wrong.
_STATUS_OF_NAME = {
    429: re.compile(r"rate.?limit|too.many.requests|resource.exhausted|throttl", re.IGNORECASE),
    503: re.compile(
        r"overloaded|unavailable|time.?out|(?:server|api|internal|network).error", re.IGNORECASE
    ),
}
_BROKEN_OFF = ("error", "network_error", "insufficient_system_resource")  # finish reasons
_OUT_OF_CREDIT = re.compile(
    r"insufficient_quota|credit_balance_exhausted|(?:spend|usage)_limit_(?:exceeded|reached)"
)
# llama.cpp answers 500 when the model's chat template refuses the messages.
_TEMPLATE = re.compile(r"jinja|raise_exception|chat template|roles must alternate", re.IGNORECASE)
_HINTS = {404: " (check the model's name, and whether base_url should end in /v1)"}


class Failure(NamedTuple):
    message: str
    transient: bool = False
    wait_s: float | None = None  # what the server asked for
    kind: type[ModelError] = ModelError


def of_exception(error: httpx.RequestError | OSError) -> Failure:
    cause: BaseException = error
    while not isinstance(cause, ssl.SSLError) and (inner := cause.__cause__ or cause.__context__):
        cause = inner
    # A bad certificate, or https spoken to a plain port, is the same next time.
    bad_tls = type(cause) in (ssl.SSLError, ssl.SSLCertVerificationError)
    return Failure(f"{type(error).__name__}: {str(cause) or error}", transient=not bad_tls)


def error_in(body: object) -> object:
    """The error that a body reports whatever its status, or None."""
    choice = dig(body, "choices", 0)
    # Gemini wraps its error in a list, and OpenRouter puts a late one in the choice.
    if error := dig(body, "error") or dig(body, 0, "error") or dig(choice, "error"):
        return error
    for reason in dig(choice, "finish_reason"), dig(choice, "native_finish_reason"):
        if reason in _BROKEN_OFF:
            return {"code": 503, "message": f"the reply broke off: {reason}"}
    return body if dig(body, "object") == "error" else None


def is_overflow(body: object, status: int = 400) -> bool:
    """Whether a response says that the request is too long, so that a shorter one may succeed.

    `body` is bytes, text or parsed JSON. A successful reply is never taken for an error.
    """
    if isinstance(body, str):
        body = body.encode(errors="replace")
    if isinstance(body, bytes):
        body = decode(body) or body.decode(errors="replace")
    error = error_in(body) or (body if status >= 300 else None)
    signs = _signs(error).lower().replace("_", " ")
    if _status(error, status) == 413 or "request too large" in signs:
        return True
    return bool(_OVERFLOW.search(signs)) and not _THROTTLED.search(signs)


def _said(error: object) -> str:
    said = str(dig(error, "message") or error or "")
    if raw := dig(error, "metadata", "raw"):  # OpenRouter's own message gives no reason
        return f"{said}: {decode(str(raw).encode(errors='replace')) or raw}"
    return said


def _signs(error: object) -> str:
    fields = (dig(error, name) or "" for name in ("type", "code", "status", "details"))
    return "\n".join(map(str, (_said(error), *fields)))


def _status(error: object, sent: int) -> int:
    """The status that an error stands for, which is not the one sent if that was a success."""
    if sent >= 300:
        return sent
    for name in "code", "status", "status_code":
        if re.fullmatch(r"[45]\d\d", code := str(dig(error, name))):
            return int(code)
    signs = _signs(error)
    return next((status for status, name in _STATUS_OF_NAME.items() if name.search(signs)), sent)


def of_response(response: httpx.Response, body: object) -> Failure:
    error = error_in(body)
    if response.is_success and not error:
        # A busy DeepSeek sends blank lines, and may close before it sends anything else.
        text = response.text.strip()
        return Failure(f"the reply is not a JSON object: {text or '(blank)'}", transient=not text)
    error = error or body or response.text
    sent, signs = response.status_code, _signs(error)
    status = _status(error, sent)
    message = f"HTTP {sent}{_HINTS.get(sent, '')}: {_said(error)}"
    if is_overflow(response.content, sent):
        return Failure(message, kind=ContextOverflowError)
    if (told := response.headers.get("x-should-retry")) in ("true", "false"):
        transient = told == "true"
    elif status == 429:
        transient = not _OUT_OF_CREDIT.search(signs)
    elif status == 500:
        transient = not _TEMPLATE.search(signs)
    else:
        transient = status in (408, 409) or status > 501
    return Failure(message, transient, _retry_after(response.headers))


def _retry_after(headers: httpx.Headers) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if 0 <= (wait := float(headers.get(name, ""))) < math.inf:
                return wait / per_second
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(headers.get("retry-after", "")):
            return max(0, mktime_tz(date) - time.time())
    return None
