"""mosaic and its baselines. Each is a factory: a `Config` in, a function over messages out.

Baselines keep system messages, the first task, the latest user message and whole steps, and take
the exact counter, so that they lose nothing by carelessness.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.cuts.survey import Survey
from mosaic.errors import BudgetError, ConfigError
from mosaic.measure.foreign import Foreign
from mosaic.measure.replay import Strategy
from mosaic.messages import request
from mosaic.messages.view import Edit, Message, View
from mosaic.notes.summariser import SYSTEM_PROMPT

Factory = Callable[[Config], Strategy]

UNMASKED_RESULTS = 5
LONGEST_TASK = 1 / 8  # of the cap
MASK = "[output omitted]"


def none(config: Config) -> Strategy:
    return lambda messages: messages


def mosaic(config: Config) -> Strategy:
    """What cannot fit goes as small as it can, as in the proxy. Uncut, it would win every share."""
    compressor = Compressor(config)

    def strategy(messages: list[Message]) -> list[Message]:
        current = compressor
        while True:
            try:
                return current.compress(messages).messages
            except BudgetError:
                cap = current.config.max_tokens or 0
                current = compressor.under(replace(config, max_tokens=cap + cap // 4 + 1))

    return strategy


def mosaic_no_model(config: Config) -> Strategy:
    return mosaic(replace(config, call_llm=None))


def sliding(config: Config) -> Strategy:
    """Drop just enough of the oldest steps."""
    cap = Cap(config)
    return lambda messages: cap.truncate(messages, keep=1)[1]


def batched(config: Config) -> Strategy:
    """When full, drop the oldest steps down to half."""
    cap = Cap(config)
    return lambda messages: cap.truncate(messages, keep=0.5)[1]


def masking(config: Config) -> Strategy:
    """When full, mask all but the newest results, and truncate to 3/4 if that is not enough."""
    cap = Cap(config)

    def strategy(messages: list[Message]) -> list[Message]:
        if cap.holds(messages):
            return messages
        results = [
            (index, number, result)
            for index, entry in enumerate(cap.reader.entries(messages))
            for number, result in enumerate(entry.view.results)
        ]
        masked, shape = messages[:], request.shape_of(messages) or request.DEFAULT_SHAPE
        for index, number, result in results[:-UNMASKED_RESULTS]:
            if result.editable and result.text != MASK:
                masked[index] = shape.edited(masked[index], Edit(results=((number, MASK),)))
        return cap.truncate(masked, keep=0.75)[1]

    return strategy


def summarise(config: Config) -> Strategy:
    """When full, replace all but the newest quarter with one summary, the previous one included."""
    call_llm, cap = config.call_llm, Cap(config, task_share=0)  # the summary tells of the task
    if call_llm is None:
        raise ConfigError("the summarise strategy needs a call_llm")

    def strategy(messages: list[Message]) -> list[Message]:
        dropped, kept = cap.truncate(messages, keep=0.25)
        if not dropped:
            return kept
        summary = str(call_llm(SYSTEM_PROMPT, "\n".join(map(_transcribed, dropped))))
        return opened_with(summary, kept)

    return strategy


def opened_with(text: str, kept: list[Message]) -> list[Message]:
    """The messages, with an exchange that says `text` after their system prompt."""
    shape = request.shape_of(kept) or request.DEFAULT_SHAPE
    pair = shape.say("user", text, kept), shape.say("assistant", "Noted.", kept)
    system = next(n for n, m in enumerate(kept) if shape.view(m).role != "system")
    return [*kept[:system], *pair, *kept[system:]]


def _transcribed(seen: View) -> str:
    calls = (f"{call.name} {call.arguments}" for call in seen.calls)
    parts = seen.text, *seen.documents, seen.reasoning, *calls, *(r.text for r in seen.results)
    return f"{seen.role}: " + "\n".join(filter(None, parts))


class Cap:
    def __init__(self, config: Config, task_share: float = LONGEST_TASK) -> None:
        self.reader, self._tokens = Compressor(config), config.max_tokens
        self._task_tokens = task_share * (config.max_tokens or 0)

    def holds(self, messages: list[Message]) -> bool:
        return self._tokens is None or self.reader.count(messages) <= self._tokens

    def truncate(self, messages: list[Message], *, keep: float) -> tuple[list[View], list[Message]]:
        """What is dropped and what is kept. The newest step stays even when it does not fit."""
        if self._tokens is None or self.holds(messages):
            return [], messages
        survey = Survey.of(messages, self.reader.entries(messages), None)
        excess = survey.tokens(range(len(messages))) - keep * self._tokens
        dropped: set[int] = set()
        for number, step in enumerate(survey.steps[:-1]):
            if excess <= 0:
                break
            is_task = not number and step.role == "user"
            is_task = is_task and survey.tokens(step.indexes) <= self._task_tokens
            if not (is_task or number in survey.held):
                dropped.update(step.indexes)
                excess -= survey.tokens(step.indexes)
        kept = [message for index, message in enumerate(messages) if index not in dropped]
        return [survey.views[index] for index in sorted(dropped)], kept


BUILT_IN: dict[str, Factory] = {
    factory.__name__.replace("_", "-"): factory
    for factory in (none, sliding, batched, masking, summarise, mosaic, mosaic_no_model)
}


def find(name: str) -> Factory:
    """A built-in strategy, or the user's own as `module:function`."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    module, _, function = name.partition(":")
    try:
        factory: Factory = getattr(import_module(module), function)
    except Exception as error:  # importing runs the user's code
        raise ConfigError(
            f"strategy {name!r} cannot be loaded ({error}): "
            f"use module:function or one of {', '.join(BUILT_IN)}"
        ) from error
    return factory if module.startswith("mosaic.") else partial(Foreign, name, factory)
