"""The settings of a compression, and the event that reports one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from mosaic.errors import ConfigError
from mosaic.keeping import Keeper
from mosaic.messages.view import Message
from mosaic.tokens.counters import Counter, resolve_counter
from mosaic.tokens.meter import Meter

HEAVY_BUDGET = 16_384  # when cuts go by rounds


class Zones(NamedTuple):
    light_start: int = 30
    light_window: int = 10
    heavy_start: int = 50
    heavy_window: int = 10


@dataclass(frozen=True)
class Event:
    """One edit of the history. A failed fold that replaced nothing has no originals.

    The tokens are the whole history's, and the seconds the whole cut's.
    """

    zone: Literal["light", "heavy"]
    originals: list[Message]
    replacement: list[Message]
    failure: Exception | None = None
    tokens_before: int = 0
    tokens_after: int = 0
    seconds: float = 0.0


def checked_name(conversation: str) -> str:
    if not isinstance(conversation, str) or not conversation:
        raise ConfigError(f"conversation={conversation!r}: use a name that is not empty")
    return conversation


_LEAST = {
    "light_start": 0,
    "light_window": 1,
    "heavy_start": 1,
    "heavy_window": 1,
    "heavy_budget": 64,
    "max_tokens": 1,
    "summary_window": 512,
    "summary_concurrency": 1,
    "image_tokens": 0,
}


@dataclass(frozen=True, kw_only=True)
class Config:
    """When and how to compress. Most users set only `max_tokens`.

    Without `max_tokens`, or once any of the four round settings is given, cuts go by rounds, and
    `zones` has the settings with their defaults filled in.
    """

    light_start: int | None = None
    light_window: int | None = None
    heavy_start: int | None = None
    heavy_window: int | None = None
    heavy_budget: int | None = None
    max_tokens: int | None = None
    call_llm: Callable[[str, str], str | Awaitable[str]] | None = None
    summary_window: int | None = None
    summary_concurrency: int = 4
    on_compress: Callable[[Event], object] | None = None
    archive: Keeper | None = None
    pin: Callable[[Message], object] | None = None
    counter: str | Counter = "estimate"
    image_tokens: int = 1600
    scorer: Callable[[Any], float] | None = None

    def __post_init__(self) -> None:
        self._check_fields()
        if self.zones and self.zones.light_start > self.zones.heavy_start:
            raise ConfigError(
                f"light_start={self.zones.light_start} is above "
                f"heavy_start={self.zones.heavy_start}: lower light_start or raise heavy_start"
            )
        _ = self.meter  # an unknown counter fails here, not at the first request

    @cached_property
    def zones(self) -> Zones | None:
        """The zones by rounds, or None when the cap alone decides."""
        given = {name: n for name in Zones._fields if (n := getattr(self, name)) is not None}
        return Zones(**given) if given or self.max_tokens is None else None

    @cached_property
    def notes_budget(self) -> int | None:
        """The most tokens in the notes, or None when the cap alone decides."""
        return self.heavy_budget or (HEAVY_BUDGET if self.zones else None)

    @cached_property
    def meter(self) -> Meter:
        return Meter(resolve_counter(self.counter), self.image_tokens)

    @cached_property
    def signature(self) -> str:
        """The settings that decide a cut, as far as another process could share them."""
        counter = self.counter if isinstance(self.counter, str) else "own"
        sizes = *(self.zones or ()), self.notes_budget, self.max_tokens, self.image_tokens
        return ",".join(map(str, (*sizes, counter, self.call_llm is not None)))

    def _check_fields(self) -> None:
        for name, least in _LEAST.items():
            value = getattr(self, name)
            unset = value is None and getattr(Config, name) is None
            if not unset and (type(value) is not int or value < least):
                raise ConfigError(f"{name}={value!r}: use a whole number of at least {least}")
        for name in ("call_llm", "on_compress", "pin", "scorer"):
            if (value := getattr(self, name)) is not None and not callable(value):
                raise ConfigError(f"{name}={value!r}: use a function or None")
        if not (isinstance(self.counter, str) or callable(self.counter)):
            raise ConfigError(
                f"counter={self.counter!r}: use 'estimate', a tiktoken encoding or a function"
            )
        if self.archive is not None and not hasattr(self.archive, "trail"):
            shown = repr(self.archive).partition(":")[0]  # a URL may go on with a password
            raise ConfigError(f"archive={shown}: use mosaic.Archive(path) or None")
