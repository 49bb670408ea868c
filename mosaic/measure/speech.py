"""What a user typed, and the replies that it followed. No strategy has a say in this."""

import re
from collections.abc import Iterator, Sequence

from mosaic.formats.markers import NOTICE, OUTPUT, TAGS
from mosaic.messages.view import View

ANSWER_CHARS = range(40, 1001)

# Besides the known tags, any with a hyphen or an underscore, which HTML's own never have.
_TAGGED = re.compile(rf"(?ms)^[ \t]*<(\w+[-_][\w-]+|{TAGS})\b[^<>\n]*>.*?</\1>[ \t]*$")
_REPLY = re.compile(  # Cline passes on what its user types as the result of a call that asks
    r"(?s)\A\[(?:ask_|attempt_|plan_).{1,300}?\] Result:\n(?:[^\n]*\n)?"
    r"<(?:feedback|answer|user_message)>\n(.*?)\n</(?:feedback|answer|user_message)>"
)
_WRAPS_A_REQUEST = re.compile(r"user_(?:query|message|request)|\w+_(?:description|statement)")


def is_output(seen: View, before: View) -> bool:
    """Agents that write their calls as text get the results in the user's role."""
    return (before.role, seen.role) == ("assistant", "user") and bool(OUTPUT.match(seen.text))


def typed_parts(seen: View, before: View) -> list[str]:
    """The user's own text in a message, on either side of what a client injected."""
    if is_output(seen, before):
        return _REPLY.findall(seen.text[:20_000])
    if seen.role not in ("user", "tool") or NOTICE.match(seen.text):
        return []
    parts, done = [], 0
    for notice in _TAGGED.finditer(seen.text):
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
