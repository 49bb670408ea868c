"""Cut text at its own joints, and mark each cut."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from mosaic.notes.secrets import MASK

GAP = "…"
FEWEST_LINES, MOST_LINES = 5, 14  # in a chunk

# A carriage return before a line feed is left on its line, so that quotes stay verbatim.
_BREAKS = "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_BREAK = re.compile(rf"\r(?!\n|\Z)|[{_BREAKS[1:]}]")
_ITEM = re.compile(r"[\s|]*(?:[-*+•]\s|\d{1,3}[.)、]|```|~~~)")
_LEADS_ON = re.compile(r"(?:[:：][\s*_]*|^\W*(?:\w+: )?#{1,6} .*)$")
_FENCE = re.compile(r"(?:\w+:)?[\s|]*(?:```|~~~)")
_PAUSES = ("。", ". ", "! ", "? ", "}, ", "; ", ", ", "，", " ")


def lines_of(text: str) -> list[str]:
    """Every kind of line break counts, or text could start a line that has no mark."""
    is_plain = not any(map(text.__contains__, _BREAKS))  # many times as fast as the pattern
    return (text if is_plain else _BREAK.sub("\n", text)).split("\n")


def clipped(text: str, most: int) -> str:
    """The start of the text as one line, cut at a pause."""
    line, *rest = lines_of(text.strip()[: most + 1])
    return f"{line.rstrip()} {GAP}" if rest else shortened(line, most)


def shortened(line: str, most: int) -> str:
    return line if len(line) <= most else f"{line[: _pause(line, most)].rstrip()} {GAP}"


def pieces(line: str, most: int) -> Iterator[str]:
    """A very long line, in parts that end at pauses."""
    at = 0
    while len(line) - at > most:
        size = _pause(line[at : at + most + len(MASK)], most)
        yield line[at : at + size]
        at += size
    yield line[at:]


def _pause(line: str, most: int) -> int:
    found = ((line.rfind(pause, most // 2, most), pause) for pause in _PAUSES)
    stop = next((at + len(pause) for at, pause in found if at > 0), most)
    # Half a mask would read as the source's own text.
    mask = line.find(MASK, max(stop - len(MASK) + 1, 1), stop + len(MASK) - 1)
    return stop if mask < 0 else mask


def paragraphs(lines: list[str]) -> list[range]:
    """A paragraph keeps its heading, its list and any fenced block, which mean little alone."""
    starts, fenced, blank, before = [0], False, False, ""
    for number, line in enumerate(lines):
        if not line.strip(" |\r"):
            blank = True
            continue
        if blank and before and not (fenced or _ITEM.match(line) or _LEADS_ON.search(before)):
            starts.append(number)
        fenced ^= bool(_FENCE.match(line))
        blank, before = False, line[:20] + line[20:][-200:]
    return [range(start, stop) for start, stop in pairwise([*starts, len(lines)])]


def chunks(lines: Sequence[str]) -> list[range]:
    """Short stretches of a file or an output, which end at blank lines where there are any."""
    starts, blank = [0], False
    for number, line in enumerate(lines):
        size, was_blank, blank = number - starts[-1], blank, not line.strip()
        if size >= MOST_LINES or (was_blank and not blank and size >= FEWEST_LINES):
            starts.append(number)
    if len(starts) > 1 and len(lines) - starts[-1] < 3:
        starts.pop()
    return [range(start, stop) for start, stop in pairwise([*starts, len(lines)])]


def with_gaps(lines: list[str], kept: Iterable[int], gap: str) -> list[str]:
    """The kept lines in order, with a mark wherever others were."""
    shown: list[str] = []
    expected = 0
    for number in [*sorted(set(kept)), len(lines)]:
        if number > expected:
            while len(shown) > 1 and not shown[-1].strip(" |\r"):
                shown.pop()
            shown += [gap] * (shown[-1:] != [gap])
        if number < len(lines) and not (lines[number] == gap and shown[-1:] == [gap]):
            shown.append(lines[number])
        expected = number + 1
    return shown
