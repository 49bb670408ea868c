"""Say what to install when a framework is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from mosaic.errors import MosaicError


class MissingExtraError(MosaicError, ImportError):
    """An adapter was imported without its framework."""


@contextmanager
def needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"this adapter needs the {extra} extra ({error}): "
            f"pip install 'mosaic-compress[{extra}]'"
        ) from error
