"""What a shell command probably does. These are hints: the notes quote the command itself."""

import posixpath
import re
from typing import NamedTuple

_MOVES_IN = re.compile(r"""\s*cd\s+["']?([^"'\n;&|]+?)["']?[ \t]*(?:&&|;|\n)\s*""")
_PATH = r"""["']?((?:[A-Za-z]:)?[\w./\\@~+\[\]-]+)["']?"""
_RANGE = r"""sed -n ["']?(\d{1,8}),(\d{1,8}|\$)p["']?"""
_HEAD = r"head(?: -n)?(?: -?\d+)?"
_VIEWER = re.compile(
    rf"(?:cat(?: -n)?|nl(?: -ba)?|{_HEAD}|Get-Content|{_RANGE}) {_PATH}(?: 2>\S+)?"
    rf"(?: \| (?:{_RANGE}|{_HEAD}))?\s*"
)
_NUMBERS = re.compile(r"\b(?:nl |cat -n|(?:grep|rg)\b[^\0]* -\w*n|--line-number)")
_SEPARATOR = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|(&&|\|\||[;|\n])""")
_LOOKS = re.compile(
    r"\s*(?:cd|cat|nl|head|tail|sed -n|[ef]?grep|rg|ls|find|fd|tree|wc|pwd|echo|printf|sort|uniq"
    r"|cut|jq|awk|which|stat|file|diff|true|xargs grep|Get-\w+|Select-\w+"
    r"|git (?:-C \S+ )?(?:diff|show|log|status|blame|grep|ls-files|rev-parse))\b"
)
_REDIRECT = re.compile(r"(?<![\d=-])>>?\s*(?!/dev/|&)[\w./~\"']| -delete| -exec")
_WRITES = re.compile(rf"(?<![\d=-])>>?\s*{_PATH}")
_CHANGES_OPERANDS = re.compile(
    r"(?:^|\s)(?:tee|rm|mv|(cp)|git (?:checkout|restore)|(?:sed|perl)(?: -\w+)*? -\w*i\S*) (.*)"
)
_HAS_EFFECT = re.compile(
    r"\bgit (?:-C \S+ )?(?:commit|push|merge |rebase|reset|tag|stash|checkout|switch|revert|cherry)"
    r"|\b(?:worktree add|gh \w+ (?:create|merge|close|comment|edit)|(?:un)?install\b|deploy|publish"
    r"|migrate|apply\b|rm -|mv |kill|docker (?:run|compose)|sendmail"
    r"|curl [^|]*-(?:X ?(?:POST|PUT|DELETE|PATCH)|d ))"
)
_REVERTS = re.compile(
    r"\bgit (?:-C \S+ )?(?:(?:checkout|restore)(?: \S+)*? \.(?:\s|$)|reset --hard|revert "
    r"|stash(?: push| -u|\s*(?:$|[;&]))(?!.*stash (?:pop|apply)))"
)
_CHECKS = re.compile(r"test|lint|build|check|mypy|tsc|vet\b|clippy|compile|verify|\bmake\b")
_FILE_NAME = re.compile(r"(?<![\w./\\@~:-])[\w./\\@~:-]*\w\.[A-Za-z]\w{0,7}\b")


class Viewed(NamedTuple):
    path: str = ""
    first: int = 0
    lines: int = 0  # as many as were asked for; 0 if that is not known


def without_folder(command: str) -> tuple[str, str]:
    """The folder that the command first moves into, and the rest of it."""
    found = _MOVES_IN.match(command, 0, 500)
    return (found[1], command[found.end() :]) if found else ("", command.strip())


def joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path)) if folder and ":" not in path else path


def viewed(command: str) -> Viewed:
    """If all that the command prints is one stretch of a file."""
    if len(command) > 1000 or (found := _VIEWER.fullmatch(command)) is None:
        return Viewed()
    first, last = int(found[1] or found[4] or 1), found[2] or found[5] or ""
    return Viewed(found[3], first, max(int(last) - first + 1, 0) if last.isdecimal() else 0)


def numbers_lines(command: str) -> bool:
    return bool(_NUMBERS.search(_bare(command)))


def only_looks(command: str) -> bool:
    parts = filter(str.strip, (bare := _bare(command)).split("\0"))
    return all(map(_LOOKS.match, parts)) and not _REDIRECT.search(bare)


def has_effect(command: str) -> bool:
    return bool(_HAS_EFFECT.search(command[:1000]))


def reverts(command: str) -> bool:
    """It takes back edits without naming their files."""
    return bool(_REVERTS.search(command[:1000]))


def is_check(command: str) -> bool:
    return bool(_CHECKS.search(command[:200]))


def written_files(command: str) -> list[str]:
    first = command.partition("\n")[0] if "<<" in command else command
    paths = _WRITES.findall(bare := _bare(first))
    for found in filter(None, map(_CHANGES_OPERANDS.search, bare.split("\0"))):
        operands = re.split(r" \d?[<>]", found[2])[0].split()
        paths += operands[-1:] if found[1] else operands
    return [path for path in dict.fromkeys(paths) if _FILE_NAME.fullmatch(path)]


def named_files(command: str) -> list[str]:
    return list(dict.fromkeys(_FILE_NAME.findall(_bare(command))))


def _bare(command: str) -> str:
    """With a NUL between commands, and without quoted text, unless that is a file's name."""

    def plain(found: re.Match[str]) -> str:
        quoted = found[0][1:-1]
        return "\0" if found[1] else quoted if _FILE_NAME.fullmatch(quoted) else "x"

    return _SEPARATOR.sub(plain, command[:2000])
