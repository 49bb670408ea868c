"""Take a tool's own output out of the frame or the JSON that a client puts around it."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from mosaic.notes.details import parse_json
from mosaic.notes.joints import GAP

LONG_FIELD, MOST_FIELDS = 400, 8  # characters; the short fields that are kept beside a long one

_HEADER = re.compile(
    r"(?:(?:[A-Z][\w ]{2,30}: [^\n]{0,80}|Process [^\n]{0,60})\n){1,6}Output:\n?"
    r"|<returncode>-?\d+</returncode>\s*(?:<output>\n?)?|\[[^\n]{1,300}\] Result:\n?"
    r"|(?:EXECUTION RESULT of \[[\w-]+\]|OBSERVATION|Observation):\n"
)
_TRAILER = re.compile(
    r"\n*(?:</output>|<shellId: [^\n]*>|<(system-reminder|environment_details)>(?s:.*)</\1>)\s*\Z"
)
_FOOTER = re.compile(r"(?:\n[A-Z][\w ]{2,30}: [^\n]{0,80}){2,6}\s*\Z")
_EXIT = re.compile(
    r"(?im)(?:^(?:(?:process|command) )?exit(?:ed with)?[ _](?:code|status):? "
    r"|^<(?:return|exit_)code>|^[<\[(][^\n]{0,50}exit code:? )(-?\d+)(?=\W*$|</)"
)
_SHORT_FIELD = r'"{}"\s*:\s*(?:"(?:[^"\\]|\\.){{1,200}}"|true|false|-?\d[\d.]*)'


class Unwrapped(NamedTuple):
    text: str
    frame: str  # what the client says before and after the output
    code: str  # the exit code; empty if there is none
    fields: dict[str, Any]  # if the result is a JSON object
    aside: str  # its short fields as they were written, when `text` has only the long ones


def unwrapped(whole: str) -> Unwrapped:
    header = _HEADER.match(whole)
    payload = whole[header.end() :] if header else whole
    fields = found if payload[:1] == "{" and isinstance(found := parse_json(payload), dict) else {}
    fields = fields | fields["metadata"] if isinstance(fields.get("metadata"), dict) else fields
    text, aside = _long_and_short(payload, fields)
    if trailer := _TRAILER.search(text, max(len(text) - 4000, 0)):
        text = text[: trailer.start()]
    footer = _FOOTER.search(whole[-500:])
    frame = "".join([found[0] for found in (header, footer) if found])
    ends = f"{whole[:80].partition(chr(10))[0]}\n{whole[-80:].rpartition(chr(10))[2]}"
    stated = _EXIT.search(frame if header else f"{ends}\n{frame}")
    return Unwrapped(text, frame, stated[1] if stated else _code(fields), fields, aside)


def _code(fields: dict[str, Any]) -> str:
    keys = "exit_code", "exitCode", "returncode", *["code"] * ("stdout" in fields)
    return str(next(filter(None, map(fields.get, keys)), ""))


def _long_and_short(payload: str, fields: dict[str, Any]) -> tuple[str, str]:
    if payload[:1] == payload[-1:] == '"':
        with suppress(ValueError):
            return json.loads(payload), ""
    texts = {
        key: value
        for key, value in fields.items()
        if isinstance(value, str) and ("\n" in value or len(value) > LONG_FIELD)
    }
    is_a_file = "\n" in payload.rstrip() and len(fields) > 4
    if is_a_file or 2 * sum(map(len, texts.values())) <= len(payload):
        return payload, ""
    others = [key for key in fields if key not in texts][:MOST_FIELDS]
    written = (re.search(_SHORT_FIELD.format(re.escape(key)), payload) for key in others)
    in_order = sorted(filter(None, written), key=lambda found: found.start())
    return f"\n{GAP}\n".join(texts.values()), "".join([f"{GAP} {f[0]} " for f in in_order])
