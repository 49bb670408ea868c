"""The words of a text in any script, and the lines of a log that say something."""

import re
from collections import Counter as Tally
from operator import add

CJK = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
_ASCII_WORDS = bytes(b if bytes([b]).isalnum() else 32 for b in range(256)).lower()
_WORD = re.compile(rf"[^\W_{CJK}]++")
_UNSPACED = re.compile(rf"[{CJK}]{{2,}}")
_NUMBER = re.compile(r"\d[\da-f]*+")
_TROUBLE = re.compile(r"error|fail|exception|fatal|denied|panic|cannot|not found|✗|✕|错误|失败")


def words(text: str) -> list[str]:
    """Lower-case words. A script without spaces gives its pairs of neighbouring characters."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    found = _WORD.findall(text.casefold())
    for run in _UNSPACED.findall(text):
        found += map(add, run, run[1:])
    return found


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
        n for form, n in first.items() if alike[form] <= 3 and _TROUBLE.search(form[:300].lower())
    )
    return bad if len(bad) <= most else bad[: most // 2] + bad[most // 2 - most :]
