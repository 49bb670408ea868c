"""Say what to install when a framework is missing."""

from mosaic.extras import MissingExtraError, needs

__all__ = ["MissingExtraError", "needs"]
