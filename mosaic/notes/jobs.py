"""Tell from a result that a job has started, or that it may still run."""

import re

from mosaic.notes.frames import Unwrapped

LONGEST_NOTICE = 2100  # characters; a longer result is the job's output
SHORT_POLL = 200

_STARTED = re.compile(r"(?i)\b(?:running|background|async|started|queued|submitted|launched)\b")
_OVER = re.compile(r"(?i)\b(?:finished|completed|approved|exited|succeeded)\b")
_ID = re.compile(
    r"(?i)(?:\b(?:job|session|pid|task|shell|process|run)[ _]?(?:id)?|(?<!chunk )\bid|agentId)"
    r"""["']?[ :=#"']{1,4}([\w-]*\d[\w-]*)"""
)
_LEFT_BEHIND = re.compile(r"(?im)^background pids?: (\d+)")
_LISTING = re.compile(r"(?m)^ *\d+(?:→|\t|\. |\|)")
_RUNS = re.compile(r"(?i)running|pending|queued|in.progress|waiting")
_ENDED = re.compile(r"(?i)complet|finish|exit|stopped|killed|done|succe|fail|termin|fertig|完")


def job_in(result: Unwrapped) -> str:
    """The id of the job that the result says is running; empty if it says no such thing."""
    if left := _LEFT_BEHIND.search(result.frame):
        return left[1]
    if result.code:
        return ""
    if fields := result.fields:
        states = (v for k, v in fields.items() if k.lower() in ("status", "state", "message"))
        ids = (v for k, v in fields.items() if k.lower().endswith("id") and isinstance(v, str))
        return next(ids, "").partition(" ")[0][:80] if _starts(" ".join(map(str, states))) else ""
    notice = result.text[:300] if len(result.text) < LONGEST_NOTICE else ""
    notice = _LISTING.split(notice, maxsplit=1)[0]  # a file's lines may speak of jobs
    notice = result.frame if "Output:" in result.frame else notice
    return found[1] if _starts(notice) and (found := _ID.search(notice)) else ""


def may_still_run(ending: str, output: str) -> bool:
    if ending in ("running", "refused", "none") or _RUNS.search(output, 0, 300):
        return True
    no_verdict = ending == "unknown" or output.lower().startswith("error")
    return no_verdict and 0 < len(output) < SHORT_POLL and not tells_of_an_end(output)


def tells_of_an_end(output: str) -> bool:
    return bool(_ENDED.search(output, 0, 300))


def _starts(notice: str) -> bool:
    return bool(_STARTED.search(notice)) and not _OVER.search(notice)
