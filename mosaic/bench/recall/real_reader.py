"""A real model as the reader."""

from typing import Any
from uuid import uuid4

from mosaic.messages.view import Message
from mosaic.model import CutOffError, Model


def usage_of(model: Model) -> dict[str, Any]:
    """If a server does not say what was cached, that stays unknown and all counts as uncached."""
    usage = model.usage
    prompt = usage.prompt_tokens
    return {
        "calls": usage.calls,
        "tokens_uncached": None if prompt is None else prompt - (usage.cached_tokens or 0),
        "tokens_cached": usage.cached_tokens,
        "tokens_output": usage.output_tokens,
    }


class RealReader:
    def __init__(self, model: Model) -> None:
        self._model = model
        # Caches match a prefix, so a first word of its own keeps an arm out of every other's.
        self._system = {
            "role": "system",
            "content": f"{uuid4().hex[:8]} You are a helpful assistant.",
        }

    def ask(self, messages: list[Message], max_tokens: int) -> str:
        try:
            return self._model.chat([self._system, *messages], max_output_tokens=max_tokens).text
        except CutOffError as error:  # every arm is graded on what it got to say
            return error.reply.text

    def usage(self) -> dict[str, Any]:
        return usage_of(self._model)
