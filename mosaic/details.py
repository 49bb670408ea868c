"""Find the exact details in a text: its lines, its names and its words."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

LINE_CHARS = 240
CACHED_LINES = 8192  # every fold reads the lines of the notes again
CJK = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"

_TOKEN = re.compile(r"\w++(?:[./-]\w++)*+", re.ASCII)
_DISTINCTIVE = re.compile(r"[\d_./]|[a-z][A-Z]")
_QUANTITY = re.compile(r"[\d.]{1,5}[a-z]{0,2}")
_GUTTER = re.compile(r"^ {0,8}\d{1,7}(?:→|\t(?=\s|[^\t\n]*$))", re.MULTILINE)
_GREP_CONTEXT = re.compile(r"^(\S{1,300}?\.[A-Za-z]{1,5})-(\d+)-", re.MULTILINE)
_PIECE = re.compile(
    rf".{{1,{LINE_CHARS}}}$|.{{20,{LINE_CHARS}}}(?:[.!?;] |[。！？；])"
    rf"|.{{20,{LINE_CHARS}}}[ ,，]|.{{{LINE_CHARS}}}"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])(?!(?:Its?|That|They|Their)\b)|(?<=[。！？])")
_WORD = re.compile(rf"[^\W_{CJK}]++")
_UNSPACED = re.compile(rf"(?=([{CJK}]{{2}}))")
_NUMBERED = re.compile(r"\d[\da-f]*+")


def names(text: str) -> tuple[str, ...]:
    """The symbols, versions, ids, paths and parts of paths in a text, in order and once each."""
    return _line_names(text) if len(text) <= 2 * LINE_CHARS else _names(text)


def _names(text: str) -> tuple[str, ...]:
    tokens = _TOKEN.findall(text)
    if "/" in text:
        tokens += [part for token in tokens if "/" in token for part in token.split("/")]
    return tuple(
        [
            token
            for token in dict.fromkeys(tokens)
            if 4 < len(token) <= 120
            and _DISTINCTIVE.search(token)
            and not _QUANTITY.fullmatch(token)
        ]
    )


_line_names = lru_cache(maxsize=CACHED_LINES)(_names)


def words(text: str) -> list[str]:
    """Lower-case words. A script without spaces gives its pairs of neighbouring characters."""
    found = _WORD.findall(text.casefold())
    return found if text.isascii() else found + _UNSPACED.findall(text)


@lru_cache(maxsize=CACHED_LINES)
def template(line: str) -> str:
    """The line without its numbers, which is the same for the routine lines of a log."""
    return _NUMBERED.sub("", line)


def sentences(text: str) -> list[str]:
    return _short([part for line in text.splitlines() for part in _SENTENCE_END.split(line)])


def lines(text: str) -> list[str]:
    """The lines of a tool's output, without line numbers. JSON gives a line per record."""
    if (document := parse_json(text)) is not None:
        return _short(list(_records(document, "")))
    return _short(_GREP_CONTEXT.sub(r"\1:\2:", _GUTTER.sub("", text)).splitlines())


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
    if depth > 50:
        raise RecursionError
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            _check_depth(child, depth + 1)


def is_brief(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LINE_CHARS and "\n" not in value
    return not isinstance(value, dict | list)


def value_lines(value: object, path: str) -> list[str]:
    return _short(list(_records(value, path)))


def _records(value: object, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        if fields := [f"{key}={field}" for key, field in value.items() if is_brief(field)]:
            yield f"{path}: {', '.join(fields)}" if path else ", ".join(fields)
        for key, field in value.items():
            if not is_brief(field):
                yield from _records(field, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        if all(is_brief(item) and len(str(item)) < 40 for item in value):
            yield f"{path}=[{', '.join(map(str, value))}]"
        else:
            for item in value:
                yield from _records(item, path)
    else:
        yield from str(value).splitlines()


def _short(parts: list[str]) -> list[str]:
    """The parts stripped, with the long ones split and the empty ones left out."""
    short: list[str] = []
    for part in map(str.strip, parts):
        if len(part) > LINE_CHARS:
            short += map(str.strip, _PIECE.findall(one_line(part)))
        else:
            short.append(part if part.isprintable() else one_line(part))
    return [part for part in short if part]


def one_line(text: str) -> str:
    return " ".join(text.splitlines())
