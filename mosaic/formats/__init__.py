"""Read conversations from the files that users have, recognised by content."""

from mosaic.formats.conversation import Conversation, Source
from mosaic.formats.loading import files, load, loads, scan

__all__ = ["Conversation", "Source", "files", "load", "loads", "scan"]
