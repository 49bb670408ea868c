"""Say what to install when an extra is missing."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from mosaic.errors import MissingExtraError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the {extra} extra ({error}): pip install 'mosaic-compress[{extra}]'"
        ) from error


def require(extra: str, *modules: str) -> None:
    """`needs`, for modules that are slow to import, or that only another process imports."""
    with needs(extra):
        if missing := [module for module in modules if find_spec(module) is None]:
            raise ImportError(f"No module named {missing[0]!r}")
