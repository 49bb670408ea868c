"""How a call ended. Most messages carry no status, so a doubt is never resolved in its favour."""

import json
import re
from contextlib import suppress
from typing import Literal, NamedTuple

from mosaic.messages.view import Result
from mosaic.notes.details import parse_json
from mosaic.notes.stubs import stub_body

Ending = Literal["unknown", "ok", "failed", "refused", "running", "none"]
SHORT = 700  # characters; a longer result that mentions an error is seldom one


class Outcome(NamedTuple):
    ending: Ending
    text: str  # without the frame that a client puts around a command's output
    job: str = ""  # its id, while it runs


_FRAME = re.compile(
    r"(?:(?:[A-Z][\w ]{2,30}: [^\n]{0,80}|Process [^\n]{0,60})\n){1,6}Output:\n?"
    r"|<returncode>-?\d+</returncode>\s*(?:<output>\n?)?|\[[^\n]{1,300}\] Result:\n?"
)
_TRAILER = re.compile(
    r"\n*(?:</output>|<shellId: [^\n]*>|<system-reminder>(?s:.*)</system-reminder>)\s*\Z"
)
_EXIT = re.compile(
    r"(?im)(?:^(?:(?:process|command) )?exit(?:ed with)?[ _](?:code|status):? "
    r"|^<(?:return|exit_)code>|^[<\[(][^\n]{0,50}exit code:? )(-?\d+)(?=\W*$|</)"
)
_ERROR = re.compile(
    r"(?i)\s*(?:<\w*error>|\W{0,3}(?:\w*error|fatal|failed|fehler|erreur|错误|エラー)\s?[:：!])"
)
_REFUSAL = re.compile(
    r"(?i)(?:the )?(?:user|operator|human) (?:has )?"
    r"(?:(?:does|did) ?n[o'’]t (?:want|allow|approve)|rejected|denied|declined|refused|cancell?ed)"
    r"|[^\n]{0,60}(?:rejected|denied|declined|refused|interrupted|cancell?ed) by (?:the )?user"
)
_RUNNING = re.compile(r"(?i)\b(?:running|background|async|started|queued|submitted|launched)\b")
_LISTING = re.compile(r"(?m)^ *\d+(?:→|\t|\. |\|)")
_JOB = re.compile(
    r"(?i)(?:\b(?:job|session|pid|task|shell|process|run)[ _]?(?:id)?|(?<!chunk )\bid|agentId)"
    r"""["']?[ :=#"']{1,4}([\w-]*\d[\w-]*)"""
)
_FAILS = re.compile(
    r"(?i)\b(?:error|fail|denied|reject|refus|unable|cannot|could ?n[o']t|invalid|no such|abort"
    r"|conflict|read.only|unchanged|rolled back|dry.run|fehl|erreur|échec|denegad|falló|ошибк)"
    r"|\bblocked\b|\brechaz|\babgelehnt|不成功|失败|错误|拒绝|失敗|エラー|ません|실패"
)
_SAYS_FALSE = re.compile(r'(?i)"(?:ok|success\w*|applied|saved|written|changed)": ?false')
_HEDGES = re.compile(
    r"(?i)\b(?:must|should|since|until|unless|pending|await|requir|preview|propos)"
)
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
    frame = _FRAME.match(whole)
    text, code = _decoded(whole[frame.end() :] if frame else whole)
    tail = max(len(text) - 1500, 0)
    if trailer := _TRAILER.search(text, tail):
        text = text[: trailer.start()]
    edges = (
        frame[0]
        if frame
        else f"{whole[:80].partition(chr(10))[0]}\n{whole[-80:].rpartition(chr(10))[2]}"
    )
    if found := _EXIT.search(edges):
        code = found[1]
    if code in ("", "0") and result.status != "ok" and not frame and _REFUSAL.match(text[:200]):
        return Outcome("refused", text)
    if result.status == "failed" or code not in ("", "0"):
        return Outcome("failed", text)
    if code:
        return Outcome("ok", text)
    notice = frame[0] if frame else text[:300] if len(text) < 3 * SHORT else ""
    notice = _LISTING.split(notice, maxsplit=1)[0]  # a file's lines may speak of jobs
    if _RUNNING.search(notice) and (job := _JOB.search(notice)):
        return Outcome("running", text, job[1])
    may_be_error = len(text) < SHORT or text.startswith("<")
    if result.status == "unknown" and may_be_error and _ERROR.match(text):
        return Outcome("failed", text)
    return Outcome(result.status, text, result.id if result.status == "running" else "")


def ending_of_edit(outcome: Outcome) -> Ending:
    """An edit counts as made only if something says that it worked, and nothing denies it."""
    if outcome.ending not in ("unknown", "ok"):
        return outcome.ending
    if _SAYS_FALSE.search(outcome.text, 0, 400):
        return "failed"
    said = _first_words(outcome.text)
    worked, negated = _SUCCEEDS.search(said), _NEGATES.search(said)
    if _FAILS.search(said):
        return "failed" if outcome.ending == "unknown" and not worked else "unknown"
    if _HEDGES.search(said.partition(". ")[0]):
        return "unknown"
    if negated and not (worked and worked.start() < negated.start() and negated[0] != "0"):
        return "unknown"
    return "ok" if worked or outcome.ending == "ok" or not outcome.text.strip() else "unknown"


def is_routine(text: str) -> bool:
    """An edit's result that says no more than that it worked."""
    return not text.strip() or bool(_SUCCEEDS.search(_first_words(text)))


def _first_words(text: str) -> str:
    return _QUOTED.sub("", text.lstrip()[:400].partition("\n")[0])


def _decoded(text: str) -> tuple[str, str]:
    """The output and the exit code, where a tool sends them as JSON."""
    if text.startswith('"') and text.endswith('"'):
        with suppress(ValueError):
            return json.loads(text), ""
    if text.startswith("{") and isinstance(fields := parse_json(text), dict):
        fields = fields | fields["metadata"] if isinstance(fields.get("metadata"), dict) else fields
        code = next(
            (fields[k] for k in ("exit_code", "exitCode", "returncode") if fields.get(k)), ""
        )
        texts = [v for v in fields.values() if isinstance(v, str) and ("\n" in v or len(v) > 400)]
        if texts and 2 * sum(map(len, texts)) > len(text) and (code or len(fields) < 5):
            told = [fields.get(key) for key in ("status", "state", "error", "message")]
            told = [v for v in told if isinstance(v, str) and v not in texts and not is_routine(v)]
            failed = fields.get("success") is False or bool(fields.get("error"))
            return "\n…\n".join(map(str, [*told, *texts])), str(code or "1" * failed)
        return text, str(code)
    return text, ""
