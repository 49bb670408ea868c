"""How a call ended. Most messages carry no status, so a doubt is never resolved in its favour."""

import re
from typing import Literal, NamedTuple

from mosaic.messages.view import Result
from mosaic.notes.frames import Unwrapped, unwrapped
from mosaic.notes.jobs import job_in
from mosaic.notes.stubs import FAILED_LINE, stub_body

Ending = Literal["unknown", "ok", "failed", "refused", "running", "none"]
SHORT = 700  # characters; a longer result that mentions an error is seldom one


class Outcome(NamedTuple):
    ending: Ending
    text: str  # without the frame that a client puts around a command's output
    job: str = ""  # its id, while it runs
    aside: str = ""  # the short fields of a JSON result, if `text` lacks them


_ERROR = re.compile(
    r"(?i)\s*(?:<\w*error>|\W{0,3}(?:\w*error|fatal|failed|fehler|erreur|错误|エラー)\s?[:：!]"
    r"|(?:file|path) (?:not found|does not exist)|no such file)"
)
_REFUSAL = re.compile(
    r"(?i)(?:the )?(?:user|operator|human) (?:has )?"
    r"(?:(?:does|did) ?n[o'’]t (?:want|allow|approve)|rejected|denied|declined|refused|cancell?ed)"
    r"|[^\n]{0,60}(?:rejected|denied|declined|refused|interrupted|cancell?ed) by (?:the )?user"
)
_FAILS = re.compile(
    r"(?i)\b(?:error|fail|denied|reject|refus|unable|cannot|could ?n[o']t|invalid|no such|abort"
    r"|conflict|read.only|unchanged|rolled back|dry.run|fehl|erreur|échec|denegad|falló|ошибк)"
    r"|\b(?:skip|cancel|timed out|already exists|insuf|lacks|forbidden|abgebr|annul)"
    r"|\bblocked\b|\brechaz|\babgelehnt|不成功|失败|错误|拒绝|失敗|エラー|ません|실패"
)
_SAYS_FALSE = re.compile(r'(?i)"(?:ok|success\w*|applied|saved|written|changed)": ?false')
_HEDGES = re.compile(
    r"(?i)\b(?:must|should|since|until|unless|pending|await|requir|preview|propos|queued)"
)
_AMENDED = re.compile(r"(?i)\buser (?:modified|edited|changed|made the following)")
_DIFF = re.compile(r"(?m)^(?:```diff|@@ -\d)")
_NEGATES = re.compile(
    r"(?i)\b(?:not?|nothing|never|would|nicht|kein\w*|pas|aucun\w*|ning[uú]n\w*|não|не|0)\b"
    r"|n['’]t|未|没|無|不"
)
_SUCCEEDS = re.compile(
    r"(?i)\b(?:success|ok\b|done|updated|created|applied|wr[io]t[et]|edited|replaced|saved|patched"
    r"|modified|changed|inserted|overwritten|deleted|erfolg|actualiza|guardad|succès|успеш)|成功|完了"
)
_QUOTED = re.compile(r"\S*[/\\]\S*|\w+\.\w+|`[^`]*`|\"error\": ?null")


def outcome_of(result: Result | None) -> Outcome:
    if result is None:
        return Outcome("none", "")
    whole = stub_body(result)
    inner = unwrapped(whole.removeprefix(FAILED_LINE))
    ending, job = "failed" if whole.startswith(FAILED_LINE) else _stated(result, inner), ""
    if ending not in ("failed", "refused") and (job := job_in(inner)):
        ending = "running"
    elif ending == "unknown" and _is_an_error(inner.text):
        ending = "failed"
    return Outcome(ending, inner.text, job or result.id * (ending == "running"), inner.aside)


def _stated(result: Result, inner: Unwrapped) -> Ending:
    """By its status, exit code or flags, or in the words that clients use for a refusal."""
    text, fields = inner.text, inner.fields
    if inner.code not in ("", "0"):
        return "failed"
    if result.status != "ok" and "Output:" not in inner.frame and _REFUSAL.match(text[:200]):
        return "refused"
    flagged = fields.get("isError") is True or fields.get("success") is False
    if flagged or (inner.aside and fields.get("error")):
        return "failed"
    return "ok" if inner.code and result.status != "failed" else result.status


def _is_an_error(text: str) -> bool:
    return (len(text) < SHORT or text.startswith("<")) and bool(_ERROR.match(text))


def ending_of_edit(outcome: Outcome) -> Ending:
    """An edit counts as made only if something says that it worked, and nothing denies it."""
    if outcome.ending not in ("unknown", "ok"):
        return outcome.ending
    start = outcome.aside + outcome.text[:400]
    if _SAYS_FALSE.search(start):
        return "failed"
    said = _first_words(outcome.aside) + _first_words(outcome.text)
    worked, negated = _SUCCEEDS.search(said), _NEGATES.search(said)
    if _FAILS.search(said):
        return "failed" if outcome.ending == "unknown" and not worked else "unknown"
    if _HEDGES.search(said.partition(". ")[0]) or _AMENDED.search(start):
        return "unknown"
    if negated and not (worked and worked.start() < negated.start() and negated[0] != "0"):
        return "unknown"
    is_silent = not outcome.text.strip()
    return (
        "ok" if worked or outcome.ending == "ok" or is_silent or _DIFF.search(start) else "unknown"
    )


def complains(output: str, call: str) -> bool:
    """Whether a result opens with a complaint, in words that do not merely repeat the call."""
    said = _first_words(output).partition(". ")[0]
    return any(found[0] not in call for found in _FAILS.finditer(said))


def is_routine(text: str) -> bool:
    """An edit's result that says no more than that it worked."""
    return not text.strip() or bool(_SUCCEEDS.search(_first_words(text)))


def _first_words(text: str) -> str:
    return _QUOTED.sub("", text.lstrip()[:400].partition("\n")[0])
