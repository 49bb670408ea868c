"""The record: what each party said, and each call with its outcome, in order."""

import re
from collections.abc import Callable

from mosaic.notes.deeds import Deed
from mosaic.notes.joints import GAP, clipped, lines_of, shortened, with_gaps
from mosaic.notes.outcomes import is_routine
from mosaic.notes.paths import short_path
from mosaic.notes.units import CUT, DATA, Kind, Unit, data, own
from mosaic.notes.voices import Voice, has_typed_words, parts_of
from mosaic.notes.words import telling_lines

WHOLE_OUTPUT = {Kind.QUESTION: 2000, Kind.CALL: 700, Kind.LOOKUP: 500}  # characters
WHOLE_OTHERWISE, WHOLE_REFUSAL = 240, 1500
REPORT_CHARS = 1500  # of output that is prose, such as another agent's report
LINE_CHARS = 200
LAST_LINES = 8  # among which a tool sums up
INLINE_NOTICE = 700
HELD_CHARS = 60
NO_RESULT = " (no result)"

FLAGS = {"failed": "FAILED", "refused": "REFUSED"}
_SENTENCE = re.compile(r"[a-z]{2}[.:] [A-Z]|[a-z]\.$|。", re.MULTILINE)
_BANNER = re.compile(r"\s*(?:[-=*#_~]{3,}[^\d]*|</?[\w-]+>)\s*$")
_TALLY = re.compile(r"(?i)\b\d+ (?:\w+ )?(?:pass|fail|error|warning|problem|deselected|skipped)")
_TAG_ALONE = re.compile(r"\s*</?[\w-]+>\s*$|<[\w-]*(?:use-id|file)>")


def of_user(text: str, mask: Callable[[str], str], *, first: bool) -> list[Unit]:
    """A user's message, with each part under its real source."""
    parts = parts_of(text)
    is_task = first and any(p.voice is not Voice.INJECTED and p.text.strip() for p in parts)
    if not (has_typed_words(text) or is_task or all(p.voice is Voice.PASTED for p in parts)):
        return [notice(mask(text))] if text.strip() else []
    notices, lines = [], []
    for voice, part in parts:
        if voice is Voice.INJECTED and len(part) > INLINE_NOTICE:
            notices.append(notice(mask(part)))
            lines.append(CUT)
        elif voice is Voice.TYPED:
            lines += own(part, trim=False)
        else:
            lines += data(mask(part) if voice is Voice.INJECTED else part)
    filled = [number for number, line in enumerate(lines) if line and line != CUT]
    return notices + ([Unit.said(Kind.USER, lines[filled[0] : filled[-1] + 1])] if filled else [])


def held(text: str) -> Unit:
    """The place of a user's message that stays after the notes."""
    typed = "\n".join(part.text for part in parts_of(text) if part.voice is Voice.TYPED)
    return Unit(Kind.HELD, clipped(typed, HELD_CHARS))


def notice(text: str) -> Unit:
    lines = data(text)
    told = [number for number, line in enumerate(lines) if not _TAG_ALONE.match(line, len(DATA))]
    return Unit(Kind.NOTICE, "", tuple(with_gaps(lines, told, CUT))).within(REPORT_CHARS)


def of_deed(deed: Deed, before: Unit | None) -> tuple[Unit, bool]:
    """The unit of a call, and whether it takes the place of the one before."""
    if deed.kind is Kind.READ or (
        deed.kind is Kind.EDIT and deed.ending == "ok" and is_routine(deed.output)
    ):
        kind = Kind.READ if deed.kind is Kind.READ else Kind.CHANGED
        paths = [short_path(path) for path in [c.path for c in deed.changes] or [deed.path]]
        if before and before.kind is kind and len(before.head) < LINE_CHARS:
            return before._replace(head=_listed([*before.head.split(", "), *paths])), True
        return Unit(kind, _listed(paths), (), deed.step), False
    head = deed.label + (NO_RESULT if deed.ending == "none" else "")
    body = (*data(deed.aside and deed.aside + GAP), *[CUT] * bool(deed.aside), *_outcome(deed))
    return Unit(deed.kind, head, body, deed.step, FLAGS.get(deed.ending, "")), False


def _listed(paths: list[str]) -> str:
    return ", ".join(dict.fromkeys(paths))


def _outcome(deed: Deed) -> tuple[str, ...]:
    """The result's own words: all of them, or those that tell how it went."""
    output = deed.output.strip("\n")
    whole = WHOLE_OUTPUT.get(deed.kind, WHOLE_OTHERWISE) if not deed.command else WHOLE_OTHERWISE
    if len(output) <= (WHOLE_REFUSAL if deed.ending == "refused" else whole):
        return tuple(data(output))
    if not deed.command and deed.kind is not Kind.EDIT and _is_prose(output):
        report = Unit(deed.kind, "", tuple(data(output[: 20 * REPORT_CHARS])))
        return report.within(REPORT_CHARS, ending=len(output) < 20 * REPORT_CHARS).body
    lines = lines_of(output)
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if deed.kind is Kind.LOOKUP and deed.ending != "failed":
        kept = filled[:1] if len(filled) < 4 else telling_lines(lines, 3, trouble=False)
    else:
        kept = _verdict(lines, filled)
    for number in set(kept):
        lines[number] = DATA + shortened(lines[number], LINE_CHARS)
    return tuple(with_gaps(lines, kept, CUT)) if kept else (CUT,)


def _is_prose(output: str) -> bool:
    sentences = len(_SENTENCE.findall(output, 0, REPORT_CHARS))
    return sentences > (0 if "\n## " in output[:500] else 4)


def _verdict(lines: list[str], filled: list[int]) -> list[int]:
    """How a command's output starts and ends, and what stands out in it."""
    tallies = [n for n in filled[-LAST_LINES:] if _TALLY.search(lines[n], 0, LINE_CHARS)]
    ending = [n for n in filled[-LAST_LINES:] if not _BANNER.match(lines[n])][-2:]
    kept = [*filled[:1], *telling_lines(lines, 4), *(tallies[-2:] or ending)]
    return [n for n in kept if not _BANNER.match(lines[n])]
