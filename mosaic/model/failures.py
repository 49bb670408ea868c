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
from mosaic.model.protocols import dig

_OVERFLOW = re.compile(
    r"context_length_exceeded|exceed_context_size_error|request[ _]too[ _]large|prompt is too long"
    r"|maximum (?:context|model) length|context size has been exceeded"
    r"|exceeds? (?:the )?(?:available )?context (?:limit|length|size|window)",
    re.IGNORECASE,
)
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


def of_response(response: httpx.Response, body: object) -> Failure:
    status = response.status_code
    if response.is_success and not isinstance(body, dict):
        # A busy DeepSeek sends blank lines, and may close before it sends anything else.
        text = response.text.strip()
        return Failure(f"the reply is not a JSON object: {text or '(blank)'}", transient=not text)
    error = dig(body, "error") or body
    said = error if isinstance(error, str) else dig(error, "message") or error or response.text
    signs = f"{said} {dig(error, 'type')} {dig(error, 'code')} {dig(error, 'details')}"
    message = f"HTTP {status}{_HINTS.get(status, '')}: {said}"
    if status == 413 or _OVERFLOW.search(signs):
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
