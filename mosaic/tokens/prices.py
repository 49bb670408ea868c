"""What a token costs."""

from typing import NamedTuple


class Prices(NamedTuple):
    """Per token, relative to ordinary input."""

    cache_read: float = 0.1
    cache_write: float = 1.25
    summariser: float = 1.0
