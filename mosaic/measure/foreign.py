"""Run a strategy that a user wrote, so that no mistake in it can spoil a score."""

from collections.abc import Callable
from copy import deepcopy
from traceback import extract_tb
from typing import Any

from mosaic.config import Config
from mosaic.errors import BudgetError, ConfigError
from mosaic.messages.view import Message

_FORM = "write `def name(config): return lambda messages: ...`, which returns the messages to send"


class Foreign:
    """The strategy works on copies: an edit in place would otherwise change the record too."""

    def __init__(self, name: str, factory: Callable[[Config], Any], config: Config) -> None:
        self._name = name
        self._strategy = self._call(factory, config, "a Config")
        if not callable(self._strategy):
            raise self._fault(f"returned {type(self._strategy).__name__}, not a function")
        self._pairs: list[tuple[Message, Message]] = []  # ours, and the strategy's copy

    def __call__(self, messages: list[Message]) -> list[Message]:
        known = {id(ours): theirs for ours, theirs in self._pairs}
        given = [known.get(id(ours)) or deepcopy(ours) for ours in messages]
        sources = dict(zip(map(id, given), messages, strict=True))
        output = self._call(self._strategy, given[:], "the messages")
        if not isinstance(output, list):
            raise self._fault(f"returned {type(output).__name__}, not a list of messages")
        if odd := [type(m).__name__ for m in output if not isinstance(m, dict)]:
            raise self._fault(f"returned a list with {odd[0]} in it, where a message is a dict")
        self._pairs = [
            (
                ours if (ours := sources.get(id(theirs))) == theirs and ours else deepcopy(theirs),
                theirs,
            )
            for theirs in output
        ]
        return [ours for ours, _ in self._pairs]

    def _call(self, function: Callable[[Any], Any], argument: object, what: str) -> Any:
        try:
            return function(argument)
        except BudgetError:
            raise
        except Exception as error:
            frames = extract_tb(error.__traceback__)[1:]
            place = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
            raise self._fault(f"was given {what} and raised {error!r:.300}{place}") from error

    def _fault(self, what: str) -> ConfigError:
        return ConfigError(f"strategy {self._name!r} {what}: {_FORM}")
