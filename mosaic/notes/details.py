"""Find the exact details in a text: its names, its words and its odd lines."""

import json
import re
from collections import Counter as Tally

CJK = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
GIST_NAMES = 12
DEEPEST_JSON = 50

_NAME_BYTES = bytes(b if re.match(rb"[\w.-]", bytes([b])) else 32 for b in range(256))
_NAME = re.compile(
    r"(?<!\w)(?<!\w[.-])(?![\d.]{1,5}[a-z]{0,2}\b(?![.-]\w))"  # not a mere quantity
    r"(?=[\w.-]{4}\w|[\w.-]{5,80}\w)(?![\w.-]{81})(?=[A-Za-z-]*?(?:[\d_]|\.\w|[a-z][A-Z]))"
    r"\w++(?:[.-]\w++)*+",
    re.ASCII,
)
_WORD = re.compile(rf"[^\W_{CJK}]++")
_UNSPACED = re.compile(rf"(?=([{CJK}]{{2}}))")
_NUMBER = re.compile(r"\d[\da-f]*+")
_TROUBLE = re.compile(r"(?i)error|fail|exception|fatal|denied|panic|cannot|not found|✗|✕|错误|失败")


def names(text: str) -> list[str]:
    """The symbols, versions, ids and file names in a text, in order and once each."""
    # Splitting bytes is many times as fast as a pattern, which then sees only the few survivors.
    tokens = dict.fromkeys(text.encode("ascii", "replace").translate(_NAME_BYTES).split())
    odd = [t for t in tokens if len(t) > 4 and not (t.isalpha() and (t.islower() or t.istitle()))]
    return list(dict.fromkeys(_NAME.findall(b" ".join(odd).decode()))) if odd else []


def words(text: str) -> list[str]:
    """Lower-case words. A script without spaces gives its pairs of neighbouring characters."""
    found = _WORD.findall(text.casefold())
    return found if text.isascii() else found + _UNSPACED.findall(text)


def gist(reasoning: str) -> str:
    return " ".join(names(reasoning)[:GIST_NAMES])


def is_gist(reasoning: str) -> bool:
    parts = reasoning.split(" ", GIST_NAMES)
    return not reasoning or (len(parts) <= GIST_NAMES and all(map(_NAME.fullmatch, parts)))


def telling_lines(lines: list[str], most: int, *, trouble: bool = True) -> list[int]:
    """Where a log says something: its few lines unlike the rest, and those that tell of trouble."""
    forms = _NUMBER.sub("", "\n".join(lines)).split("\n")
    alike = Tally(forms)
    odd = [n for n, form in enumerate(forms) if alike[form] == 1 and len(form.strip()) > 3]
    if len(odd) <= min(most, len(lines) // 4):
        return odd
    if not trouble:
        return []
    first = {form: n for n, form in reversed(list(enumerate(forms)))}
    bad = sorted(
        n for form, n in first.items() if alike[form] <= 3 and _TROUBLE.search(form, 0, 300)
    )
    return bad if len(bad) <= most else bad[: most // 2] + bad[most // 2 - most :]


def parse_json(text: str) -> object:
    """The object or array in the text, with numbers as they were written, or None."""
    if not text.startswith(("{", "[")):
        return None
    try:
        document = json.loads(text, parse_float=str, parse_int=str)
        _check_depth(document, 0)
    except (ValueError, RecursionError):
        return None
    return document


def _check_depth(value: object, depth: int) -> None:
    if depth > DEEPEST_JSON:
        raise RecursionError
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            _check_depth(child, depth + 1)
