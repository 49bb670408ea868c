"""What a user typed, and the replies that it followed. No strategy has a say in this."""

import re
from collections.abc import Iterator, Sequence

from mosaic.messages.view import View

ANSWER_CHARS = range(40, 1001)

# Clients name their tags with a hyphen or an underscore, which HTML's own tags never have.
_NOTICE = re.compile(r"(?ms)^[ \t]*<(\w+[-_][\w-]+|skill)\b[^<>\n]*>.*?</\1>[ \t]*$")
_WRAPS_A_REQUEST = re.compile(r"user_(?:query|message|request)|\w+_(?:description|statement)")
_REMINDER = re.compile(
    r"Please always provide EXACTLY ONE|\[ERROR\] You did not use a tool|\[Request interrupted"
    r"|Base directory for this skill:|# AGENTS\.md instructions for |Caveat: The messages below"
)
_OUTPUT = re.compile(
    r"(?i)\s*(?:<(?:returncode|output|observation|tool_(?:response|result|output))>"
    r"|\[.{1,300}\] Result:|observation:|\{\s*\"returncode\")"
)


def is_output(seen: View, before: View) -> bool:
    """Agents that write their calls as text get the results in the user's role."""
    return (before.role, seen.role) == ("assistant", "user") and bool(_OUTPUT.match(seen.text))


def typed_parts(seen: View, before: View) -> list[str]:
    """The user's own text in a message, on either side of what a client injected."""
    if seen.role not in ("user", "tool") or is_output(seen, before) or _REMINDER.match(seen.text):
        return []
    parts, done = [], 0
    for notice in _NOTICE.finditer(seen.text):
        if not _WRAPS_A_REQUEST.fullmatch(notice[1]):
            parts.append(seen.text[done : notice.start()])
            done = notice.end()
    return [part for part in [*parts, seen.text[done:]] if part.strip()]


def asks_of(views: Sequence[View]) -> Iterator[tuple[int, list[str]]]:
    """Each typed message's index, with its parts."""
    for at, (before, seen) in enumerate(zip([View(""), *views], views, strict=False)):
        if parts := typed_parts(seen, before):
            yield at, [part.strip() for part in parts]


def answer_in(reply: View) -> str:
    """The first paragraph of a reply that says something and is not a whole essay."""
    paragraphs = re.split(r"\n\s*\n", reply.text if reply.role == "assistant" else "")
    return next((text for text in map(str.strip, paragraphs) if len(text) in ANSWER_CHARS), "")
