"""What the simulated summariser writes where no facts are planted: lines that it was shown."""

import html
import re
from collections.abc import Iterable, Iterator

from mosaic.messages.view import View
from mosaic.tokens.counters import Counter

SHARE = 0.2  # of what it reads
LONGEST = 3000  # tokens
LONGEST_LINE = 1000  # characters
_OPENING = 4  # words by which a line is looked up
_WORD = re.compile(r"[A-Za-z0-9]+|[^\W\x00-\x7f]")
_ESCAPE = re.compile(r"\\+(?:u([0-9a-f]{4})|[nrt])")

Words = tuple[str, ...]


class Digest:
    """Finds a conversation's lines in a prompt by their words, however the prompt quotes them.

    Half of the room goes first to the user's lines, then the assistant's, then the tools'.
    """

    def __init__(self, views: Iterable[View], count: Counter) -> None:
        self._count = count
        self._lines: dict[Words, dict[Words, tuple[str, str]]] = {}
        for seen in views:
            for role, line in _lines_of(seen):
                if words := _words(line):
                    self._lines.setdefault(words[:_OPENING], {}).setdefault(words, (role, line))

    def __call__(self, prompt: str, max_tokens: int) -> str:
        shown = list(dict.fromkeys(self._shown(_words(prompt))))
        room = min(SHARE * self._count(prompt), LONGEST, max_tokens)
        kept = set[int]()
        for role, spare in (("user", room / 2), ("assistant", 0), ("user", 0), ("tool", 0)):
            # The task comes first, and otherwise the newest does.
            numbers = [n for n, (by, _) in enumerate(shown) if by == role and n not in kept]
            for number in numbers if spare else reversed(numbers):
                if room - (tokens := self._count(shown[number][1] + "\n")) >= spare:
                    room -= tokens
                    kept.add(number)
        return "\n".join(shown[number][1] for number in sorted(kept))

    def _shown(self, words: Words) -> Iterator[tuple[str, str]]:
        at = 0
        while at < len(words):
            # A line of few words may be there by chance, so only the user's are looked for.
            found = [
                (len(line), said)
                for length in range(1, _OPENING + 1)
                for line, said in self._lines.get(words[at : at + length], {}).items()
                if words[at : at + len(line)] == line and (length == _OPENING or said[0] == "user")
            ]
            if found:
                yield max(found)[1]
            at += max(found)[0] if found else 1


def _lines_of(seen: View) -> Iterator[tuple[str, str]]:
    texts = [(seen.role, seen.text), *(("tool", result.text) for result in seen.results)]
    for role, text in texts:
        for line in text.splitlines():
            yield from (
                (role, line[n : n + LONGEST_LINE]) for n in range(0, len(line), LONGEST_LINE)
            )


def _words(text: str) -> Words:
    plain = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", text)
    return tuple(_WORD.findall(html.unescape(html.unescape(plain))))
