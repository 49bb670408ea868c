"""What a call gives back."""

from dataclasses import astuple, dataclass
from typing import Any

from mosaic.errors import ModelError


@dataclass(frozen=True)
class Usage:
    """Token counts as the server gave them. A count is None until some call reports it."""

    calls: int = 0
    prompt_tokens: int | None = None  # cached ones included
    cached_tokens: int | None = None
    output_tokens: int | None = None

    def __add__(self, other: "Usage") -> "Usage":
        pairs = zip(astuple(self)[1:], astuple(other)[1:], strict=True)
        return Usage(self.calls + other.calls, *(total(*pair) for pair in pairs))


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage


class CutOffError(ModelError):
    """The reply stopped at the output cap. `reply` holds what was written, which may be nothing."""

    def __init__(self, message: str, reply: Reply) -> None:
        super().__init__(message)
        self.reply = reply

    def __reduce__(self) -> tuple[Any, ...]:  # so that it survives a process pool
        return type(self), (str(self), self.reply)


def total(*counts: int | None) -> int | None:
    reported = [count for count in counts if count is not None]
    return sum(reported) if reported else None
