"""What a model can read in a message, and whether that shows a quote."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property

from mosaic.messages.view import View

LONGEST_PREFIX = 12  # a line number or a quoting mark
_TAIL = 8


def arguments_of(text: str) -> object:
    """A call's arguments, decoded. Some tools take raw text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def fields(value: object, name: str = "") -> Iterator[tuple[str, object]]:
    """Each plain value at any depth, under its nearest name."""
    if isinstance(value, dict):
        for key, child in value.items():
            yield from fields(child, key)
    elif isinstance(value, list):
        for child in value:
            yield from fields(child, name)
    elif value is not None:
        yield name, value


def arguments_text(seen: View) -> str:
    """The values of a message's tool arguments, decoded, a line each."""
    return "\n".join(str(v) for call in seen.calls for _, v in fields(arguments_of(call.arguments)))


def visible_text(seen: View) -> str:
    said = seen.text, *seen.documents, seen.summary, seen.reasoning, arguments_text(seen)
    return "\n".join(filter(None, [*said, *(result.text for result in seen.results)]))


def lines_of(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


class Quote:
    """Lines that a text must show one after another, each after a short prefix."""

    def __init__(self, text: str) -> None:
        self.lines = lines_of(text.strip("\r\n"))
        self.longest = max(self.lines, key=len)

    def is_in(self, page: "Page") -> bool:
        """The last line may stop short, as what an edit quotes often does."""
        if self.longest not in page.text:
            return False
        offset = self.lines.index(self.longest)
        return any(
            self.longest in line and self.starts_at(page.lines, at - offset, whole=False)
            for at, line in enumerate(page.lines)
        )

    def starts_at(self, lines: list[str], start: int, *, whole: bool) -> bool:
        if not 0 <= start <= len(lines) - len(self.lines):
            return False
        *before, (last, shown) = zip(self.lines, lines[start:], strict=False)
        ends = _ends(shown, last) if whole else last in shown[: LONGEST_PREFIX + len(last)]
        return ends and all(_ends(line, quoted) for quoted, line in before)


def _ends(line: str, quoted: str) -> bool:
    return line.endswith(quoted) and len(line) - len(quoted) <= LONGEST_PREFIX


class Page:
    """All that one message shows."""

    def __init__(self, seen: View) -> None:
        self.text = visible_text(seen)

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.text)


class Quotes:
    """Many texts, indexed so that one pass over a page finds all that it shows whole."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._by_longest: dict[str, dict[str, Quote]] = {}
        for text in set(texts):
            quote = Quote("\n".join(map(str.rstrip, lines_of(text))))
            self._by_longest.setdefault(quote.longest, {})[text] = quote
        self._tails = {line[-_TAIL:] for line in self._by_longest}

    def shown_by(self, page: Page) -> set[str]:
        found, lines = set[str](), list(map(str.rstrip, page.lines))
        for at, line in enumerate(lines):
            if len(line) >= LONGEST_PREFIX + _TAIL and line[-_TAIL:] not in self._tails:
                continue
            for prefix in range(min(LONGEST_PREFIX + 1, len(line))):
                for text, quote in self._by_longest.get(line[prefix:], {}).items():
                    start = at - quote.lines.index(quote.longest)
                    if quote.starts_at(lines, start, whole=True):
                        found.add(text)
        return found
