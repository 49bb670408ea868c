"""A client for OpenAI-compatible and Anthropic servers."""

from mosaic.model.client import Model
from mosaic.model.failures import is_overflow
from mosaic.model.reply import CutOffError, Reply, Usage

__all__ = ["CutOffError", "Model", "Reply", "Usage", "is_overflow"]
