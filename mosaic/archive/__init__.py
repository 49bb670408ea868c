"""The archive: what leaves the prompt stays on record, whole and searchable."""

from mosaic.archive.api import Archive, restore
from mosaic.archive.embedder import Embedder
from mosaic.archive.recalling import Recall, recall
from mosaic.archive.search import Hit
from mosaic.archive.store import Listed
from mosaic.archive.tools import Tools

__all__ = ["Archive", "Embedder", "Hit", "Listed", "Recall", "Tools", "recall", "restore"]
