"""What the peers share: a history in their own types, kept in step with the caller's dicts."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from operator import is_
from time import perf_counter
from typing import Generic, TypeVar, cast

from mosaic.config import Config
from mosaic.errors import ConfigError
from mosaic.messages.view import Message

Native = TypeVar("Native")
Outcome = TypeVar("Outcome")

KEEP = 0.25  # the share of the budget that a summary leaves verbatim, as in the built-in baseline


class Peer(ABC, Generic[Native]):
    """A strategy. Fed its own output and new messages, it converts only the new ones.

    `seconds` has an entry per call: the time inside the peer, its `call_llm` calls included, and
    never the conversion to and from dicts.
    """

    def __init__(self, config: Config) -> None:
        self.config, self.budget = config, budget_of(config)
        self.seconds: list[float] = []
        self._history: list[Native] = []
        self._output: list[Message] = []

    def __call__(self, messages: list[Message]) -> list[Message]:
        if len(messages) < len(self._output) or not all(map(is_, messages, self._output)):
            self._history, self._output = [], []
        history = self._history + [self._convert(m) for m in messages[len(self._output) :]]
        self.seconds.append(0.0)
        self._history, self._output = self._compress(history, messages)
        return self._output[:]

    def _timed(self, work: Callable[[], Outcome]) -> Outcome:
        start = perf_counter()
        outcome = work()
        self.seconds[-1] += perf_counter() - start
        return outcome

    @abstractmethod
    def _convert(self, message: Message) -> Native: ...

    @abstractmethod
    def _compress(
        self, history: list[Native], messages: list[Message]
    ) -> tuple[list[Native], list[Message]]:
        """Given the conversation in both forms, return the peer's result in both."""


def budget_of(config: Config) -> int:
    if config.max_tokens is None:
        raise ConfigError("a peer strategy needs a budget: set max_tokens")
    return config.max_tokens


def summariser_of(config: Config) -> Callable[[str, str], str]:
    if config.call_llm is None:
        raise ConfigError("a summarising peer needs a call_llm")
    return cast("Callable[[str, str], str]", config.call_llm)
