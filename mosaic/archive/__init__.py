"""The archive: what leaves the prompt stays on record, whole and searchable."""

from mosaic.archive.api import Archive, restore
from mosaic.archive.recalling import Recall, recall
from mosaic.archive.search import Hit
from mosaic.archive.tools import Tools

__all__ = ["Archive", "Hit", "Recall", "Tools", "recall", "restore"]
