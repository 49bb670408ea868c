"""What the commands share: their arguments, their input, and output that is safe to print."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mosaic.errors import FormatError

if TYPE_CHECKING:
    from mosaic.formats import Conversation


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def conversations_in(path: str) -> Iterator["Conversation | FormatError"]:
    from mosaic.formats import loads, scan  # the proxy starts without the readers

    return iter(loads(sys.stdin.buffer.read(), "stdin")) if path == "-" else scan(path)


def printable(text: str) -> str:
    """The text with control characters spelled out, so that none reaches the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def tell(text: str) -> None:
    print(f"mosaic: {printable(text)}", file=sys.stderr)


@contextmanager
def whole_output() -> Iterator[None]:
    """All that is written to stdout in here arrives, or an `OSError` is raised."""
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, a write that is cut short raises nothing.
        sys.stdout = os.fdopen(
            sys.stdout.fileno(), "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False
        )
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # or Python would try again on exit, and change the status
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def as_json(value: object) -> bytes:
    # A lone surrogate has no UTF-8 form, and its backslash escape is valid JSON.
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode(
        "utf-8", "backslashreplace"
    )
