"""Whether a model's server is at work for someone else, which would spoil a timing."""

import logging
import re
from contextlib import suppress

import httpx

_RUNNING = re.compile(
    r"(?m)^(?:vllm:num_requests_running|llamacpp:requests_processing)(?:\{.*\})? (\d+)"
)


def warn_if_busy(base_url: str) -> int:
    """Returns the requests under way, by vLLM's metrics or llama.cpp's slots. Others do not say."""
    root, running = base_url.rstrip("/").removesuffix("/v1"), [0]
    with suppress(httpx.HTTPError):
        running.append(sum(map(int, _RUNNING.findall(httpx.get(f"{root}/metrics").text))))
        running.append(len(re.findall(r'"is_processing":\s*true', httpx.get(f"{root}/slots").text)))
    if others := max(running):
        logging.getLogger("mosaic").warning(
            "the model's server is busy (other requests: %d), so timings will be too long", others
        )
    return others
