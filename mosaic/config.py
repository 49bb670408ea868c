"""The settings of a compression, and the event that reports one."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from mosaic.errors import ConfigError
from mosaic.history import Meter
from mosaic.shapes import Message
from mosaic.tokens import Counter, resolve_counter

if TYPE_CHECKING:
    from mosaic.archive import Archive


class Zones(NamedTuple):
    light_start: int = 30
    light_window: int = 10
    heavy_start: int = 50
    heavy_window: int = 10


@dataclass(frozen=True)
class Event:
    """One edit of the history. A failed fold that replaced nothing has no originals."""

    zone: Literal["light", "heavy"]
    originals: list[Message]
    replacement: list[Message]
    failure: Exception | None = None


_LEAST = {
    "light_start": 0,
    "light_window": 1,
    "heavy_start": 1,
    "heavy_window": 1,
    "heavy_budget": 64,
    "max_tokens": 1,
    "summary_window": 512,
    "image_tokens": 0,
}


@dataclass(frozen=True, kw_only=True)
class Config:
    """When and how to compress. Most users set only `max_tokens`.

    Without `max_tokens`, or once any of the four round settings is given, those left out take
    their defaults (30, 10, 50, 10). Otherwise they stay None, and the cuts derive from the cap.
    """

    light_start: int | None = None
    light_window: int | None = None
    heavy_start: int | None = None
    heavy_window: int | None = None
    heavy_budget: int = 16384
    max_tokens: int | None = None
    call_llm: Callable[[str, str], str | Awaitable[str]] | None = None
    summary_window: int | None = None
    on_compress: Callable[[Event], object] | None = None
    archive: Archive | None = None
    pin: Callable[[Message], object] | None = None
    counter: str | Counter = "estimate"
    image_tokens: int = 1600

    def __post_init__(self) -> None:
        self._check_fields()
        if self.max_tokens is None or any(getattr(self, n) is not None for n in Zones._fields):
            for name, default in Zones()._asdict().items():
                if getattr(self, name) is None:
                    object.__setattr__(self, name, default)
        if self.zones and self.zones.light_start > self.zones.heavy_start:
            raise ConfigError(
                f"light_start={self.light_start} is above heavy_start={self.heavy_start}: "
                "lower light_start or raise heavy_start"
            )
        _ = self.meter  # an unknown counter fails here, not at the first request

    @cached_property
    def zones(self) -> Zones | None:
        """The zones by rounds, or None when the cap alone decides."""
        values = [getattr(self, name) for name in Zones._fields]
        return None if None in values else Zones(*values)

    @cached_property
    def meter(self) -> Meter:
        return Meter(resolve_counter(self.counter), self.image_tokens)

    def _check_fields(self) -> None:
        for name, least in _LEAST.items():
            value = getattr(self, name)
            unset = value is None and name not in ("heavy_budget", "image_tokens")
            if not unset and (type(value) is not int or value < least):
                raise ConfigError(f"{name}={value!r}: use a whole number of at least {least}")
        for name in ("call_llm", "on_compress", "pin"):
            if (value := getattr(self, name)) is not None and not callable(value):
                raise ConfigError(f"{name}={value!r}: use a function or None")
        if not (isinstance(self.counter, str) or callable(self.counter)):
            raise ConfigError(
                f"counter={self.counter!r}: use 'estimate', a tiktoken encoding or a function"
            )
        if self.archive is not None:
            from mosaic.archive import Archive

            if not isinstance(self.archive, Archive):
                raise ConfigError(f"archive={self.archive!r}: use mosaic.Archive(path) or None")
