"""Set aside the messages that aider writes anew for each request.

Its files and its map move through the history, and its last turn ends in a reminder that goes
later. Left in, they would hide the prefix from one request to the next, and fold into the notes.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mosaic.messages.view import Message

_OPENINGS = (
    "I have *added these files to the chat*",
    "These files have been *added these files to the chat*",
    "Here is the current content of the file",
    "Here are some READ ONLY files",
    "Here are summaries of some files present in my git repo",
    "I am working with you on code in a git repository",
    "I am not sharing any files",
    "I am not sharing the full contents of any files",
    "Don't try and edit any existing code without asking me",
)


class Parts(NamedTuple):
    history: list[Message]
    pairs: list[tuple[int, list[Message]]]  # each stood before this index of the history
    turn: list[Message]

    @staticmethod
    def of(messages: list[Any], *, has_tools: bool) -> "Parts":
        if has_tools or _role(messages[-1]) not in ("user", "system"):
            return Parts(messages, [], [])
        *asks, end = [n for n, message in enumerate(messages) if _role(message) == "user"] or [0]
        starts = [n for n in asks if _opens(messages[n]) and _role(messages[n + 1]) == "assistant"]
        if not starts:
            return Parts(messages, [], [])
        lifted = {*starts, *(n + 1 for n in starts)}
        history = [message for n, message in enumerate(messages[:end]) if n not in lifted]
        pairs = [(n - 2 * before, messages[n : n + 2]) for before, n in enumerate(starts)]
        return Parts(history, pairs, messages[end:])

    @property
    def lifted(self) -> list[Message]:
        return [message for _, pair in self.pairs for message in pair] + self.turn

    def around(self, messages: list[Message], origins: Sequence[int | None]) -> list[Message]:
        """The compressed history, with each pair before the first user's turn that it preceded."""
        joined, waiting = [], list(self.pairs)
        for message, origin in zip(messages, origins, strict=True):
            while waiting and (origin or 0) >= waiting[0][0] and _role(message) == "user":
                joined += waiting.pop(0)[1]
            joined.append(message)
        return joined + [message for _, pair in waiting for message in pair] + self.turn


def _role(message: Any) -> Any:
    return message.get("role") if isinstance(message, dict) else None


def _opens(message: Message) -> bool:
    text = message.get("content")
    if isinstance(text, list) and text and isinstance(text[0], dict):
        text = text[0].get("text")
    return isinstance(text, str) and text.startswith(_OPENINGS)
