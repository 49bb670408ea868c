"""Tell a summary from a refusal, an error page, a next step or noise."""

import re
import unicodedata
from itertools import pairwise

from mosaic.notes.words import words

GROUNDED = 0.25  # the share of a summary's words that must come from its source
GROUNDED_IF_SUSPECT = 0.75
SAMPLED_WORDS = 40

_REFUSAL = re.compile(
    r"^\W*(?:(?:i['’]?m |i am )?(?:sorry|afraid)|i apologi[sz]e|as an ai"
    r"|(?:please|could you) (?:provide|share|paste)|there is no (?:conversation|transcript|text)"
    r"|很?抱歉|对不起|我无法|我不能|申し訳|죄송|lo siento|désolé|извините).{0,30}"
    r"|^[^\n]{0,40}\bi(?: can['’]?t| cannot| can not| won['’]t| will not| must decline| refuse"
    r"|(?:['’]m| am) (?:unable|not able)| (?:do not|don['’]t) (?:see|have))\b.{0,30}",
    re.IGNORECASE,
)
_TOOL_CALL = re.compile(
    r"<[|｜]?(?:tool.calls?|function.calls?|function=|invoke |im_start)|\[TOOL_CALLS\]"
    r'|^\W*\{\s*"(?:name|tool|tool_calls|function|action|error)"\s*:',
    re.IGNORECASE,
)
_NEXT_STEP = re.compile(r"(?:let me|(?:now |next,? )?i(?:['’]ll| will)) (?!.{0,20}summar)", re.I)
# A true summary may start like this too, if the conversation was about such things.
_SUSPECT = re.compile(
    r"\W*(?:(?:api )?error\b\W*(?:code|\d{3}|:)|error:|traceback \(|unable to"
    r"|.{0,30}(?:server error|rate limit|timed out|unavailable|bad gateway|too many requests)"
    r".{0,40}$)",
    re.IGNORECASE,
)
# Words that any summary, and any junk, may hold.
_NEUTRAL = frozenset(
    word[:5]
    for word in words(
        "a an and are as at be but by for from had has have he her here his i in is it its not of "
        "on or she that the their then there they this to was we were will with you your about "
        "user assistant tool output conversation transcript summary notes discussed asked said "
        "called ok okay sure certainly none null"
    )
)
_ENGLISH = frozenset(
    "the and of to is are that this with for about you it not what has have from def return".split()
)


def fault(summary: str, source: str) -> str | None:
    """What is wrong with the summary of `source`, if anything."""
    if not summary:
        return "is empty"
    if (refusal := _REFUSAL.match(summary)) and refusal[0] not in source:
        return "is a refusal"
    if _TOOL_CALL.search(summary) or (_NEXT_STEP.match(summary) and summary not in source):
        return "carries on the conversation"
    said = words(summary)
    if len(said) > 30 and len(set(pairwise(said))) < len(said) / 8:
        return "repeats itself"
    if not said and summary.isalnum() and summary in source:  # one character of Chinese is a word
        return None
    if not (stems := {word[:5] for word in said} - _NEUTRAL):
        return "says nothing"
    folded = source.casefold()
    sample = sorted(stems)[:: 1 + len(stems) // SAMPLED_WORDS]
    grounded = sum(_starts_a_word(stem, folded) for stem in sample) / len(sample)
    if _SUSPECT.match(summary) and grounded < GROUNDED_IF_SUSPECT:
        return "is an error message"
    if grounded >= GROUNDED or _language(summary) != _language(source):
        return None
    return "is not grounded in the transcript"


def _language(text: str) -> str:
    """Coarsely: its script, and in the Latin one whether it is English."""
    letters = [character for character in text[:4000] if character.isalpha()]
    foreign = [character for character in letters if character > "\u024f"]
    if 5 * len(foreign) > len(letters):
        return unicodedata.name(foreign[len(foreign) // 2], "").partition(" ")[0]
    said = words(text[:4000])
    return (
        "English"
        if 25 * sum(map(_ENGLISH.__contains__, said)) >= len(said) or len(said) < 8
        else "Latin"
    )


def _starts_a_word(stem: str, text: str) -> bool:
    """A short stem would be found inside almost any text."""
    at = text.find(stem)
    while at > 0 and stem.isascii() and text[at - 1].isascii() and text[at - 1].isalnum():
        at = text.find(stem, at + 1)
    return at >= 0
