"""The simple way in: functions on one default compressor, whose memory all configs share."""

from collections.abc import Sequence
from typing import Any

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.errors import MessageError
from mosaic.messages.view import Message

_CONFIG = Config()
_COMPRESSOR = Compressor(_CONFIG)


def compress(
    messages: Sequence[Any], config: Config = _CONFIG, *, reserve: int = 0
) -> list[Message]:
    """Return the messages to send. Keep them as your history, or pass the whole one each time.

    `reserve` is the number of tokens of `max_tokens` that the request spends outside the messages,
    such as tool schemas or a separate system prompt.
    """
    return _COMPRESSOR.under(config).compress(_listed(messages), reserve=reserve).messages


async def acompress(
    messages: Sequence[Any], config: Config = _CONFIG, *, reserve: int = 0
) -> list[Message]:
    """`compress` without blocking the event loop. `call_llm` and `on_compress` may be async."""
    return (await _COMPRESSOR.under(config).acompress(_listed(messages), reserve=reserve)).messages


def count_tokens(
    messages: Sequence[Any], config: Config = _CONFIG, *, tools: Sequence[Any] = ()
) -> int:
    """The tokens of all that is sent, by the config's counter. `tools` are tool schemas."""
    return _COMPRESSOR.under(config).count({"messages": _listed(messages), "tools": tools})


def forget() -> None:
    """Drop all that `compress` remembers in memory."""
    _COMPRESSOR.forget()


def _listed(messages: Sequence[Any]) -> Sequence[Any]:
    if not isinstance(messages, list | tuple):
        raise MessageError(
            f"messages is a {type(messages).__name__}: pass a list of messages, "
            "or give a whole request to a mosaic.Compressor"
        )
    return messages
