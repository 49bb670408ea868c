"""Whether a quote with cuts and masks is verbatim in its source, and what is wrong if not."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from enum import StrEnum
from itertools import accumulate

from mosaic.measure.evidence import normalised

MARK = re.compile(r" ?\[…\] ?| ?… ?|\[secret hidden by mosaic\]| ?\[attachment\]| \(no result\)")
BARS = re.compile(r"^(?:\|(?: |$))+", re.MULTILINE)


class Fault(StrEnum):
    MISQUOTED = "not verbatim in its source"
    MISCREDITED = "credited to the wrong source"
    SPLICED = "joins lines that were not adjacent"
    STALE = "lacks a later edit"
    FAILURE_HIDDEN = "a failed call is not shown as failed"
    FAILURE_INVENTED = "a call that worked is shown as failed"
    FAILURE_APPLIED = "a failed call changes a file"


class Texts:
    """A text for each message, searched as one. Bars at a line's start are ignored."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [text and f"\n{BARS.sub('', normalised(text))}\n" for text in texts]
        self._all = "".join(self._texts)
        self._starts = list(accumulate(map(len, self._texts), initial=0))

    def have(self, quote: str, point: int) -> bool:
        longest, end = max(_fragments(quote), key=len), self._starts[point]
        while end and (at := self._all.rfind(longest, 0, end)) >= 0:
            index = bisect_right(self._starts, min(at, end - 1)) - 1
            if holds(self._texts[index], quote):
                return True
            end = self._starts[index]
        return False


def joined(lines: Iterable[str]) -> str:
    return normalised("\n".join(lines) + "\n")[:-1]


def unbarred(lines: Iterable[str]) -> str:
    return joined(line[2:] if line[:1] == "|" else line for line in lines)


def _fragments(quote: str) -> list[str]:
    return MARK.split(f"\n{quote}\n")


def holds(source: str, quote: str) -> bool:
    """Whole lines, in order. A cut or a mask stands for any text."""
    source, at = f"\n{source}\n", 0
    for fragment in _fragments(quote) if quote.strip() else ():
        if (at := source.find(fragment, at)) < 0:
            return False
        at += len(fragment.removesuffix("\n"))
    return True


def quoted(source: str, quote: str) -> Fault | None:
    if holds(source, quote):
        return None
    is_spliced = all(holds(source, line) for line in quote.split("\n"))
    return Fault.SPLICED if is_spliced else Fault.MISQUOTED
