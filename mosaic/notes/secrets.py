"""Hide the values of keys and passwords, and keep their names."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from mosaic.notes.seal import checksum

MASK = "[secret hidden by mosaic]"
MOST_VALUES, MOST_CHECKSUMS = 100, 12

_KNOWN = re.compile(
    r"(?:(?<![\w-])|(?<=\\[nrt]))(?:[sr]k[-_](?=[\w-]*\d)[\w-]{20,}|gh[posu]_\w{30,}|github_pat_\w{30,}"
    r"|glpat-[\w-]{20,}|xox[abprs]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}"
    r"|hooks\.slack\.com/services/[\w/]{30,}"
    r"|(?:hf|npm)_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})"
)
_AFTER = re.compile(
    r"(://[^\s:/@]{0,80}:"
    r"|\b(?:Bearer|Basic|(?<=: )Token) (?=[\w.~+/=-]{16})(?=[A-Za-z]*+[\d._~+/=-]))"
    r"""((?<=:)[^\s/@$<{][^\s/"',;]{0,200}(?=@)|(?<= )[\w.~+/=-]+)"""
)
_PASSWORD = (
    r"pass(?:word|wd|wort|phrase)?|pwd|secret(?:[_-]?key)?|contraseña|clave|senha|mot de passe"
    r"|kennwort|密码|密碼|パスワード|비밀번호|пароль"
)
_SECRET = rf"(?i)(?=[psckmta密パ비п])(?P<word>{_PASSWORD}|key|token|credentials?|auth)"
_ASSIGNED = re.compile(
    rf"{_SECRET}(?:[_-]?(?:base|value|\d+))?"
    r"""(?P<sign>\\?["']?[ \t]{0,40}(?::=|=>|=|:(?!:)|：)[ \t]{0,40}| (?:is:? )?(?=\S*\d)"""
    r"""|>(?=[^<>\s]+</))(?P<quote>\\?["']|)"""
    r"""(?P<value>(?<=["'])[^"'\\\n]{1,4000}|(?<=>)[^<\s]{1,4000}(?=</)"""
    r"""|(?:[^\s"',;&]|[,;&](?=[^\s"',;&=:]+(?:\s|$))){1,4000})"""
)
# Under any syntax: the rest of a name, perhaps a type, and then a value that may prove random.
_NEARBY = re.compile(
    rf"{_SECRET}(?P<rest>[\w-]{{0,24}}+)(?:[^\w/.]{{1,6}}(?:type|str|\w*string|value|default)\b){{0,3}}"
    r"[^\w/.$]{1,8}(?=[\w+/=-]{0,400}?\d)(?P<value>[\w+-][\w+/=-]{9,400})(?![\w(]|\.\w)"
)
_HARMLESS = re.compile(
    r"(?i)(?:page|next|continuation|idempotency|primary|foreign|sort|partition|cache|project|issue"
    r"|pub(?:lic)?)[_-]?$"
)
_ABOUT_ONE = re.compile(r"(?i)id$|name|hash|sha|or|file|arn|prefix")  # as in `key_id` or `author`
_RUN_OF_A_KIND = re.compile(r"[A-Z][a-z]+|[A-Z]+|[a-z]+|\d+")
_OPTION = re.compile(
    r"(\bmysql\w* .{0,200}?(?<= )-p|\bcurl .{0,200}?(?:-u|--user) \S{1,80}?:"
    r"|\bredis-cli .{0,200}?(?<= )-a )[^\s$]\S*"
)
_NAME_THEN_VALUE = re.compile(
    rf"""(?i)(name["']?: ?["']?\w{{0,60}}(?:{_PASSWORD}|_key|token)["']?,?\s{{0,80}}"""
    r"""["']?value["']?: ?["']?)[^\s"'$<{][^\s"']*"""
)
# What a line must hold for each pattern to be tried on it.
_SIGNS = {
    "sk- sk_ rk- rk_ ghp_ gho_ ghs_ ghu_ _pat_ glpat xox akia asia aiza eyj hf_ npm_": [_KNOWN],
    "pypi- hooks.slack": [_KNOWN],
    "bearer basic :// authorization": [_AFTER],
    "mysql curl redis-cli": [_OPTION],
    "key token secret pass pwd credential auth contrase clave senha": [_ASSIGNED, _NEARBY],
    "kennwort 密码 密碼 パスワード 비밀번호 пароль": [_ASSIGNED, _NEARBY],
}
_PATTERNS = {sign: dict.fromkeys(each) for signs, each in _SIGNS.items() for sign in signs.split()}
_IS_PASSWORD = re.compile(f"(?i){_PASSWORD}")
_PLACEHOLDER = re.compile(  # `$name` is a variable, unless it has digits amid its small letters
    r"\$(?!\d\w|[A-Za-z]*\d+[a-z])|[<{%\[(=>]|[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+\W*$|\*+$|\.*/"
)
# Not code or prose, which have ", ", nor one word after a line number.
_HEADINGS = re.compile(r"(?!.*, | *\d+\t\s*\w+\r?$)[\w \t|,-]{1,1000}\r?")
_SECRET_HEADING = re.compile(
    rf"(?i)((?:[a-z]+[ _-]?)??)(?:token|key|pass|clave|secret|({_PASSWORD}))"
)
_OF_A_SECRET = re.compile(  # a variable that holds one, a label that asks for one, or a file
    rf"[a-z]+Password\W?|[A-Z][a-z]+ (?:[a-z]+ )*(?:{_PASSWORD})|[\w./-]+/[\w.-]+\.[a-z]{{2,7}}"
)
_CODE = re.compile(r"[\w.]*[(\[<]")
_NOT_A_VALUE = re.compile(
    r"(?i)(?:str|string|bytes|int|bool|boolean|true|false|none|null|nil|undefined|text|password"
    r"|passed|failed|skipped|incorrect|invalid|secret|required|await|new|\d{1,3})\W*$"
)
_PEM = re.compile(r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)(.{0,20000}?)(?=-----END|\Z)", re.S)
_PEM_LINE = re.compile(r"[A-Za-z0-9+/=]{16,}")
_LONG_RUN = re.compile(r"[\w+!#%*~^-]{16,}")  # a shorter one could be guessed from its checksum


class Masker:
    """Remembers each long value that it has hidden, since one may come again without its name.

    The notes must not hold the values, so they pass on `checksums` to the next cut.
    """

    def __init__(self, checksums: Iterable[str] = ()) -> None:
        self.values: dict[str, None] = {}
        self._earlier = dict.fromkeys(checksums)

    @property
    def checksums(self) -> tuple[str, ...]:
        new = map(_short_checksum, _LONG_RUN.findall(" ".join(self.values)))
        return tuple(self._earlier | dict.fromkeys(new))[-MOST_CHECKSUMS:]

    def __call__(self, text: str) -> str:
        if "PRIVATE KEY" in text:
            text = _PEM.sub(lambda found: found[1] + _PEM_LINE.sub(MASK, found[2]), text)
        parts, done, has_table = list[str](), 0, False
        for (start, stop), patterns in _suspect_lines(text):
            line = text[start:stop]
            for pattern in patterns:
                line = pattern.sub(self._masked, line)
            parts += text[done:start], line
            done = stop
            has_table = has_table or bool(_secret_columns(line))
        text = "".join([*parts, text[done:]])
        if has_table:
            text = "\n".join(_columns_masked(text.split("\n")))
        if parts and ("value:" in text or 'alue":' in text):
            text = _NAME_THEN_VALUE.sub(rf"\1{MASK}", text)
        for value in self.values:
            text = text.replace(value, MASK)
        return _LONG_RUN.sub(self._recognised, text) if self._earlier else text

    def _recognised(self, run: re.Match[str]) -> str:
        return MASK if _short_checksum(run[0]) in self._earlier else run[0]

    def _masked(self, found: re.Match[str]) -> str:
        if "value" not in found.re.groupindex:
            return (found[1] if found.re.groups else "") + MASK
        if not (_is_secret if found.re is _ASSIGNED else _is_secret_nearby)(found):
            return found[0]
        if _is_random(found["value"], 10) and len(self.values) < MOST_VALUES:
            self.values[found["value"]] = None
        return found[0].removesuffix(found["value"]) + MASK


def _short_checksum(run: str) -> str:
    return checksum(run)[:7]


def _suspect_lines(text: str) -> list[tuple[tuple[int, int], Iterable[re.Pattern[str]]]]:
    """`find` is many times as fast as a pattern, and most lines have no sign of a secret."""
    lowered = text.lower()
    if len(lowered) != len(text):
        return [((0, len(text)), dict.fromkeys(chain(*_SIGNS.values())))]
    spans: dict[tuple[int, int], dict[re.Pattern[str], None]] = {}
    for sign in filter(lowered.__contains__, _PATTERNS):
        stop = 0
        while (at := lowered.find(sign, stop)) >= 0:
            stop = lowered.find("\n", at) % (len(text) + 1)
            spans.setdefault((lowered.rfind("\n", 0, at) + 1, stop), {}).update(_PATTERNS[sign])
    return sorted(spans.items())


class _Columns(NamedTuple):
    separator: str
    width: int
    is_password: dict[int, bool]  # or else the column holds keys


def _secret_columns(line: str) -> _Columns | None:
    """If the line heads a table, as a database, Markdown or a CSV file writes one."""
    separator = next(filter(line.__contains__, "|,\t"), None)
    if not separator or not _HEADINGS.fullmatch(line):
        return None
    headings = [_SECRET_HEADING.fullmatch(cell.strip()) for cell in line.split(separator)]
    secret = {n: bool(h[2]) for n, h in enumerate(headings) if h and not _HARMLESS.search(h[1])}
    return _Columns(separator, len(headings), secret) if secret else None


def _columns_masked(lines: Iterable[str]) -> Iterator[str]:
    table = None
    for line in lines:
        if table and len(cells := line.split(table.separator)) == table.width:
            for column, is_password in table.is_password.items():
                if _is_secret_cell(value := cells[column].strip(), is_password):
                    cells[column] = cells[column].replace(value, MASK)
            line = table.separator.join(cells)
        elif line.strip("+-=| \r") or not line.strip():  # a rule does not end a table
            table = _secret_columns(line)
        yield line


def _is_secret_cell(value: str, is_password: bool) -> bool:
    if len(value.strip("-:= ")) < 4 or _PLACEHOLDER.match(value) or _NOT_A_VALUE.match(value):
        return False
    return " " not in value if is_password else _is_random(value, 16) and "/" not in value


def _is_secret(found: re.Match[str]) -> bool:
    """Code that only handles a secret is left alone, since an edit may have to quote it."""
    word, sign, quote, value = found.group("word", "sign", "quote", "value")
    before = found.string[max(found.start() - 60, 0) : found.start()]
    if _HARMLESS.search(before) or _OF_A_SECRET.fullmatch(value):
        return False
    if _PLACEHOLDER.match(value) or (not quote and _CODE.match(value)) or _NOT_A_VALUE.match(value):
        return False
    if sign == " ":  # as in `--password x`, or in a .netrc
        return bool(re.search(r"--[\w-]*$|\blogin \S+ $", before)) and len(value) > 5
    if "is" in sign:
        return _is_random(value, 8 if _IS_PASSWORD.fullmatch(word) else 20)
    setting = word.isupper() and sign == "=" and not before.endswith(("BY", "PUBLIC_"))
    if _IS_PASSWORD.fullmatch(word) and (word.lower() != "pass" or before[-1:] in "_-."):
        alone = not (quote or found.string[found.end() :].strip()) and sign.strip() != "="
        return bool(quote) or setting or alone or not value.replace("_", "").rstrip(")").isalpha()
    named = before[-1:].isalpha() or before[-1:] in "_-" or word.lower() != "key"
    return _is_random(value, 8 if setting else 16 if named else 32) or (setting and len(value) > 15)


def _is_secret_nearby(found: re.Match[str]) -> bool:
    word, rest, value = found.group("word", "rest", "value")
    before = found.string[max(found.start() - 20, 0) : found.start()]
    if _HARMLESS.search(before) or _ABOUT_ONE.search(rest):
        return False
    changes_often = len(_RUN_OF_A_KIND.findall(value)) > 0.4 * len(value)
    return changes_often and _is_random(value, 10 if _IS_PASSWORD.fullmatch(word) else 24)


def names_a_password(label: str) -> bool:
    return len(label) < 80 and bool(_IS_PASSWORD.search(label))


def _is_random(value: str, least: int) -> bool:
    mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    return len(value) >= least and mixed and " " not in value
