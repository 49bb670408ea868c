"""What a shell command probably does. These are hints: the notes quote the command itself."""

import posixpath
import re

_MOVES_IN = re.compile(r"""\s*cd\s+["']?([^"'\n;&|]+?)["']?\s*(?:&&|;)\s*""")
_PATH = r"""["']?((?:[A-Za-z]:)?[\w./\\@~+\[\]-]+)["']?"""
_RANGE = r"""sed -n ["']?(\d+),[\d$]+p["']?"""
_VIEWER = re.compile(
    rf"(?:(?:cat(?: -n)?|nl(?: -ba)?|head(?: -n)?(?: -?\d+)?|Get-Content|{_RANGE}) {_PATH})"
    rf"(?: 2>\S+)?(?: \| (?:{_RANGE}|head(?: -n)?(?: -?\d+)?|cat -n|nl -ba))?\s*"
)
_NUMBERS = re.compile(r"\b(?:nl |cat -n|(?:grep|rg)\b[^|;&]* -\w*n|--line-number)")
_SEPARATOR = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|(&&|\|\||[;|\n])""")
_LOOKS = re.compile(
    r"\s*(?:cd|cat|nl|head|tail|sed -n|[ef]?grep|rg|ls|find|fd|tree|wc|pwd|echo|printf|sort|uniq|cut|jq"
    r"|awk|which|stat|file|diff|true|xargs grep|git (?:-C \S+ )?(?:diff|show|log|status|blame|grep"
    r"|ls-files|rev-parse)|Get-\w+|Select-\w+)\b"
)
_REDIRECT = re.compile(r"(?<![\d=-])>>?\s*(?!/dev/|&)[\w./~\"']")
_WRITES = re.compile(
    rf"(?:(?<![\d=-])>>?|\btee(?: -a)?|\b(?:sed|perl) -\w*i\b[^\n]*?\s(?=\S+\s*(?:$|&&|;|\n))|\brm(?: -\w+)*"
    rf"|\bmv|\bgit (?:checkout|restore)(?: --)?)\s*{_PATH}"
)
_HAS_EFFECT = re.compile(
    r"\b(?:git (?:-C \S+ )?(?:commit|push|merge|rebase|reset|tag|stash|checkout|switch|revert|cherry|worktree add)"
    r"|gh \w+ (?:create|merge|close|comment|edit)|(?:un)?install|deploy|publish|release|migrate|apply"
    r"|rm -|mv |kill|curl [^|]*-(?:X ?(?:POST|PUT|DELETE|PATCH)|d )|docker (?:run|compose)|sendmail)"
)
_CHECKS = re.compile(r"test|lint|build|check|mypy|tsc|vet\b|clippy|compile|verify|\bmake\b")
_FILE_NAME = re.compile(r"[\w./\\@~:-]*\w\.[A-Za-z]\w{0,7}\b")


def without_folder(command: str) -> tuple[str, str]:
    """The folder that the command first moves into, and the rest of it."""
    found = _MOVES_IN.match(command)
    return (found[1], command[found.end() :]) if found else ("", command.strip())


def joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path)) if folder and ":" not in path else path


def viewed(command: str) -> tuple[str, int]:
    """The file and the first line, if all that the command prints is one stretch of a file."""
    found = _VIEWER.fullmatch(command[:1000])
    return (found[2], int(found[1] or found[3] or 1)) if found else ("", 0)


def numbers_lines(command: str) -> bool:
    return bool(_NUMBERS.search(command[:1000]))


def only_looks(command: str) -> bool:
    bare = _SEPARATOR.sub(lambda found: "\0" if found[1] else "x", command[:4000])
    return all(map(_LOOKS.match, filter(str.strip, bare.split("\0")))) and not _REDIRECT.search(
        bare
    )


def has_effect(command: str) -> bool:
    return bool(_HAS_EFFECT.search(command[:1000]))


def is_check(command: str) -> bool:
    return bool(_CHECKS.search(command[:200]))


def written_files(command: str) -> list[str]:
    first = command.partition("\n")[0] if "<<" in command else command
    return [path for path in _WRITES.findall(first[:2000]) if _FILE_NAME.fullmatch(path)]


def named_files(command: str) -> list[str]:
    return list(dict.fromkeys(_FILE_NAME.findall(command[:1000])))
