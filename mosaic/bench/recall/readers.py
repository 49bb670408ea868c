"""Who answers in the recall arms, and the simulated reader that stands in for a model."""

import re
from collections.abc import Callable
from typing import Any, Protocol

from mosaic.measure.replay import Size
from mosaic.messages.request import views_of
from mosaic.messages.view import Message, View

SUMMARISE = "Summarise the conversation above. Keep every specific fact, name and number."
_WORDS = re.compile(r"[\w-]{4,}")
_SENTENCE_END = re.compile(r"\n|(?<=[.?])\s")


class Reader(Protocol):
    def ask(self, messages: list[Message], max_tokens: int) -> str: ...

    def usage(self) -> dict[str, Any]: ...


class SimulatedReader:
    """Answers each question with the sentence of its prompt that shares most words with it."""

    def __init__(self, size: Size) -> None:
        self._size, self._previous = size, list[Message]()
        self._usage = dict.fromkeys(
            ("calls", "tokens_uncached", "tokens_cached", "tokens_output"), 0
        )

    def ask(self, messages: list[Message], max_tokens: int) -> str:
        *earlier, last = (message["content"] for message in messages)
        said = [
            s for text in (*earlier, last) for s in _SENTENCE_END.split(text) if s.endswith(".")
        ]
        if last == SUMMARISE:  # the sentences said least often are the specific ones
            reply = self._within(sorted(dict.fromkeys(said), key=said.count), max_tokens)
        else:
            questions = [line for line in last.splitlines() if line.endswith("?")]
            reply = "\n".join(max(dict.fromkeys(said), key=_overlap_with(q)) for q in questions)
        cached = messages[: len(self._previous)] == self._previous
        shared = len(self._previous) if cached else 0
        self._usage["calls"] += 1
        self._usage["tokens_cached"] += sum(map(self._size, views_of(messages[:shared])))
        self._usage["tokens_uncached"] += sum(map(self._size, views_of(messages[shared:])))
        self._usage["tokens_output"] += self._size(View("assistant", reply))
        self._previous = messages
        return reply

    def usage(self) -> dict[str, Any]:
        return dict(self._usage)

    def _within(self, sentences: list[str], max_tokens: int) -> str:
        kept = []
        for sentence in sentences:
            if (max_tokens := max_tokens - self._size(View("user", sentence))) < 0:
                break
            kept.append(sentence)
        return "\n".join(kept)


def _overlap_with(question: str) -> Callable[[str], int]:
    asked = set(_WORDS.findall(question.casefold()))
    return lambda sentence: len(asked.intersection(_WORDS.findall(sentence.casefold())))
