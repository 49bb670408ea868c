"""Tell from its wording whether a user's sentence is meant to hold for the rest of the talk."""

import re

_STANDING = re.compile(
    r"(?:^\W*|[:,;—] *|\b(?:please|and|but|you|we) )(?:never|always|do not|don['’]?t|avoid)\b"
    r"(?! (?:mind|worry|know|think)\b)"
    r"|^\W*(?:please )?(?:remember|call me|ask (?:me )?(?:before|first)|no more|only ever"
    r"|(?:reply|answer|respond|write|speak)(?: to me)? (?:only )?in|no \w+(?: \w+)?,? please)\b"
    r"|\b(?:(?:you|we) (?:must|mustn['’]t|should(?:n['’]t| not| never| always| only))"
    r"|must (?:never|always|not)|from now on|going forward|under no circumstances|at all times"
    r"|not allowed|forbidden|off.limits|(?:don['’]t|do not|never) want you|rather you"
    r"|without (?:asking|my (?:permission|approval))"
    r"|(?:we|i)(?:['’]ve| have)? (?:decided|agreed|chose|prefer)|let['’]s (?:use|go with|stick)"
    r"|nunca|siempre|sempre|jamais|toujours|niemals|никогда|всегда|нельзя)\b"
    r"|\b(?:rule|decision|important):"
    r"|不要(?!紧)|不许|(?<![拿吃说算摸看测])不准(?!确)|不得(?!不)|禁止|必须|必須|务必|一定要"
    r"|永远|千万[别不要]|绝对不|从现在起|以后都|决定用|絶対|必ず|ないで|절대|항상|반드시",
    re.IGNORECASE,
)
_DIRECTION = re.compile(
    r"^\W*(?:please )?(?:only|stop|use|prefer|keep|make sure)\b|\b(?:must|should)\b", re.IGNORECASE
)


def is_standing(sentence: str) -> bool:
    """A rule or a decision."""
    return not is_question(sentence) and bool(_STANDING.search(sentence))


def is_direction(sentence: str) -> bool:
    """Perhaps a rule, but specifications and one-off requests are worded so too."""
    return not is_question(sentence) and bool(_DIRECTION.search(sentence))


def is_question(sentence: str) -> bool:
    return sentence.endswith(("?", "？"))
