"""Say what to install when an extra is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from mosaic.errors import MissingExtraError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the {extra} extra ({error}): pip install 'mosaic-compress[{extra}]'"
        ) from error
