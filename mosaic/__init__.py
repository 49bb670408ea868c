"""Keep a long LLM conversation inside its context window."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mosaic.compressor import Compressor
from mosaic.config import Config, Event
from mosaic.errors import (
    ArchiveError,
    BudgetError,
    ConfigError,
    ContextOverflowError,
    FormatError,
    MessageError,
    MissingExtraError,
    ModelError,
    MosaicError,
    SummaryError,
)
from mosaic.result import Result
from mosaic.shortcuts import acompress, compress, count_tokens, forget

if TYPE_CHECKING:
    from mosaic.archive import Archive, Embedder, Hit, Tools, recall, restore
    from mosaic.formats import Conversation, load
    from mosaic.model import Model

__all__ = [
    "Archive",
    "ArchiveError",
    "BudgetError",
    "Compressor",
    "Config",
    "ConfigError",
    "ContextOverflowError",
    "Conversation",
    "Embedder",
    "Event",
    "FormatError",
    "Hit",
    "MessageError",
    "MissingExtraError",
    "Model",
    "ModelError",
    "MosaicError",
    "Result",
    "SummaryError",
    "Tools",
    "acompress",
    "compress",
    "count_tokens",
    "forget",
    "load",
    "recall",
    "restore",
]

# Loaded on first use, so that `import mosaic` stays quick and needs only the standard library.
_LAZY = {
    **dict.fromkeys(("Archive", "Embedder", "Hit", "Tools", "recall", "restore"), "archive"),
    **dict.fromkeys(("Conversation", "load"), "formats"),
    "Model": "model",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'mosaic' has no attribute {name!r}")
    return getattr(import_module(f"mosaic.{_LAZY[name]}"), name)
