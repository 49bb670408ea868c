"""mosaic and its baselines. Each is a factory: a `Config` in, a function over messages out.

Baselines keep system messages, the latest user message and whole steps, and take the exact
counter, so that they lose nothing by carelessness.
"""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.cuts.survey import Survey
from mosaic.defaults import DEFAULT, count_tokens
from mosaic.errors import ConfigError
from mosaic.measure.replay import Strategy
from mosaic.measure.text import visible_text
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Message
from mosaic.notes.summariser import SYSTEM_PROMPT

Factory = Callable[[Config], Strategy]

UNMASKED_RESULTS = 5
MASK = "[output omitted]"


def none(config: Config) -> Strategy:
    return lambda messages: messages


def mosaic(config: Config) -> Strategy:
    compressor = Compressor(config)
    return lambda messages: compressor.compress(messages).messages


def mosaic_no_model(config: Config) -> Strategy:
    return mosaic(replace(config, call_llm=None))


def sliding(config: Config) -> Strategy:
    """Drop just enough of the oldest steps."""
    return lambda messages: _truncate(messages, config, keep=1)[1]


def batched(config: Config) -> Strategy:
    """When full, drop the oldest steps down to half."""
    return lambda messages: _truncate(messages, config, keep=0.5)[1]


def masking(config: Config) -> Strategy:
    """When full, mask all but the newest results, and truncate to 3/4 if that is not enough."""

    def strategy(messages: list[Message]) -> list[Message]:
        if _fits(messages, config):
            return messages
        results = [n for n, message in enumerate(messages) if message["role"] == "tool"]
        masked = messages[:]
        for index in results[:-UNMASKED_RESULTS]:
            if masked[index].get("content") != MASK:
                masked[index] = masked[index] | {"content": MASK}
        return _truncate(masked, config, keep=0.75)[1]

    return strategy


def summarise(config: Config) -> Strategy:
    """When full, replace all but the newest quarter with one summary, the previous one included."""
    call_llm = config.call_llm
    if call_llm is None:
        raise ConfigError("the summarise strategy needs a call_llm")

    def strategy(messages: list[Message]) -> list[Message]:
        dropped, kept = _truncate(messages, config, keep=0.25)
        if not dropped:
            return kept
        text = "\n".join(f"{m['role']}: {visible_text(view(m))}" for m in dropped)
        summary: list[Message] = [
            {"role": "user", "content": call_llm(SYSTEM_PROMPT, text)},
            {"role": "assistant", "content": "Noted."},
        ]
        system = next(n for n, message in enumerate(kept) if view(message).role != "system")
        return [*kept[:system], *summary, *kept[system:]]

    return strategy


def _fits(messages: list[Message], config: Config) -> bool:
    return config.max_tokens is None or count_tokens(messages, config) <= config.max_tokens


def _truncate(
    messages: list[Message], config: Config, *, keep: float
) -> tuple[list[Message], list[Message]]:
    """The messages dropped and those kept. The newest step stays even when it does not fit."""
    if config.max_tokens is None or _fits(messages, config):
        return [], messages
    survey = Survey.of(messages, DEFAULT.under(config).entries(messages), None)
    excess = survey.tokens(range(len(messages))) - keep * config.max_tokens
    dropped: set[int] = set()
    for number, step in enumerate(survey.steps[:-1]):
        if excess <= 0:
            break
        if number not in survey.held:
            dropped.update(step.indexes)
            excess -= survey.tokens(step.indexes)
    kept = [message for index, message in enumerate(messages) if index not in dropped]
    return [messages[index] for index in sorted(dropped)], kept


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
    except (ImportError, AttributeError, ValueError) as error:
        raise ConfigError(
            f"strategy {name!r} cannot be loaded ({error}): "
            f"use module:function or one of {', '.join(BUILT_IN)}"
        ) from error
    return factory
