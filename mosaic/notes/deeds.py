"""A call with its outcome, told apart by its arguments and its result rather than by its name."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from mosaic.messages.view import Call, Result
from mosaic.notes import shell
from mosaic.notes.changes import Change, changes_of
from mosaic.notes.details import json_text, parse_json
from mosaic.notes.joints import GAP, clipped, lines_of, shortened
from mosaic.notes.outcomes import Ending, ending_of_edit, outcome_of
from mosaic.notes.secrets import names_a_password
from mosaic.notes.stubs import stub_ref
from mosaic.notes.units import Kind
from mosaic.notes.verbs import hints

LABEL_CHARS, LINK_CHARS = 200, 70
LONGEST_ANSWER = 2000  # characters; more comes from a search or a model, not from a person

_ANSWERED = ("ok", "unknown", "refused")
_COMMAND_KEYS = ("command", "cmd", "commands", "script")
_FIELD_KEYS = ("element", "selector", "field", "label", "name")
_PATH_KEY = re.compile(r"(?i).*(?:path|file|file_?name)$")
_PATH = re.compile(r"(?!\w+://|www\.)[^\s*?,@]*(?:[/\\][^\s*?,]*|\w)\.[A-Za-z]\w{0,7}")
_SEEKS = re.compile(r"(?i)pattern|query|queries|regex|glob|url|search|q$")
_WRITES_DATA = re.compile(
    r"(?i)\s*(?:(?:insert|update|delete|drop|alter)\s+\w|(?:post|put|delete)$)"
)
_ADDRESSEES = {"to", "cc", "recipient", "recipients", "channel", "subject"}
_PRINTS_A_SETTING = re.compile(r'(?:echo "?\$\{?|printenv )(\w+)\}?"?')
_DRY_RUN = re.compile(r"(?i)dry_?run|preview|check_?only")
_IS_A_LIMIT = re.compile(r"timeout|_ms$|^max_|limit$|^-\w$")
_IN_A_PROGRAM = re.compile(r'(?:\bcmd"?:\s*|(?="\*\*\* Begin Patch))("(?:[^"\\\n]|\\.)*")')


class Deed(NamedTuple):
    step: int
    kind: Kind
    tool: str
    arguments: dict[str, Any]
    ending: Ending
    output: str
    job: str = ""
    command: str = ""  # without the folder that it moves into
    folder: str = ""
    path: str = ""  # the one file that it names
    changes: tuple[Change, ...] = ()
    trimmed: bool = False  # the output is already a stub
    aside: str = ""  # see `Outcome`

    @property
    def spelled(self) -> str:
        """The whole call, as plain text."""
        return f"{self.tool} {_plain(self.arguments)}"

    @property
    def label(self) -> str:
        """The call on one line."""
        if self.command:
            return _command_label(self.command)
        if self.changes:
            paths = dict.fromkeys(change.path for change in self.changes)
            return clipped(f"{self.tool} {', '.join(paths)}", 2 * LABEL_CHARS)
        most = LABEL_CHARS * (3 if self.kind is Kind.QUESTION else 1)
        told = [item for item in self.arguments.items() if not _IS_A_LIMIT.search(item[0])]
        values = sorted(map(_spelled, told), key=len)
        each = most // max(min(len(values), 2), 1)
        return clipped(" ".join([self.tool, *(clipped(v, each) for v in values)]), most + 40)


def deed_of(
    step: int,
    call: Call,
    result: Result | None,
    mask: Callable[[str], str],
    known: Callable[[str], str],
) -> Deed:
    outcome = outcome_of(result)
    output = mask(outcome.text) + (" [attachment]" * len(result.media) if result else "")
    arguments = _masked(_arguments(call.arguments), mask)
    folder, command = shell.without_folder(_command(arguments))
    if setting := _PRINTS_A_SETTING.fullmatch(command):
        output = mask(f"{setting[1]}={output}").partition("=")[2]
    folder = folder or str(arguments.get("workdir") or arguments.get("cwd") or "")
    path = shell.viewed(command).path if command else _path(arguments)
    hint, ending = hints(call.name), outcome.ending
    seeks = any(_SEEKS.match(key) for key in arguments)
    sends = hint.sends or not _ADDRESSEES.isdisjoint(arguments)
    acts = (
        hint.acts or sends or (seeks and any(map(_WRITES_DATA.match, map(str, arguments.values()))))
    )
    edited = "" if command or hint.looks else path
    changes = [] if sends else changes_of(arguments, edited, known, adds=hint.adds)
    answered = len(output) < LONGEST_ANSWER and ending in _ANSWERED
    answered = answered and (hint.asks or not (seeks or sends))
    shows_lines = ending in ("ok", "unknown") and "\n" in output.strip()
    if changes:
        kind, ending, command = Kind.EDIT, ending_of_edit(outcome._replace(text=output)), ""
        if ending == "ok" and any(v is True and _DRY_RUN.match(k) for k, v in arguments.items()):
            ending = "unknown"
        changes = [change._replace(path=shell.joined(folder, change.path)) for change in changes]
    elif command:
        looks = Kind.LOOKUP if shell.only_looks(command) else Kind.SHELL
        kind = Kind.READ if path and shows_lines else looks
    elif answered and _asks(arguments):
        kind = Kind.QUESTION
    elif acts:
        kind = Kind.CALL
    elif path and not seeks and shows_lines:
        kind = Kind.READ
    else:
        kind = Kind.LOOKUP if seeks or hint.looks else Kind.CALL
    trimmed = result is not None and stub_ref(result) is not None
    path = shell.joined(folder, path) if path else ""
    tool, details = clipped(call.name, 80), (outcome.job, command, folder, path, tuple(changes))
    return Deed(step, kind, tool, arguments, ending, output, *details, trimmed, mask(outcome.aside))


def _command_label(command: str) -> str:
    """Each command of a long chain keeps its start, since the last is often the one that counts."""
    lines = filter(None, map(str.strip, lines_of(command[: 10 * LABEL_CHARS])))
    chain = re.split(r" (?=&& )", f" {GAP} ".join(lines), maxsplit=4)
    spare = LABEL_CHARS - sum([min(len(link), LINK_CHARS) for link in chain[:-1]])
    if sum(map(len, chain)) > LABEL_CHARS:
        chain[:-1] = [shortened(link, LINK_CHARS) for link in chain[:-1]]
        chain[-1] = shortened(chain[-1], max(spare, LINK_CHARS))
    return " ".join(chain)


def _arguments(text: str) -> dict[str, Any]:
    if isinstance(fields := parse_json(text), dict):
        return fields
    # Some agents call their tools from a program, which holds the arguments as strings.
    if len(found := _IN_A_PROGRAM.findall(text)) == 1 and parse_json(f"[{found[0]}]"):
        return {"input" if found[0].startswith('"***') else "cmd": json.loads(found[0])}
    return {"input": text} if text else {}


def _masked(value: Any, mask: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, dict):
        # What is typed into a form goes by the name of its field.
        label = next((v for k, v in value.items() if k in _FIELD_KEYS and isinstance(v, str)), "")
        keys = dict.fromkeys(("text", "value"), "password") if names_a_password(label) else {}
        return {name: _masked(field, mask, keys.get(name) or name) for name, field in value.items()}
    if isinstance(value, list):
        return [_masked(item, mask) for item in value]
    if not isinstance(value, str):
        return value
    if "\n" in value or '"' in value:
        return mask(value)
    masked = mask(f'{key}="{value}"').partition('="')[2].removesuffix('"')
    return value if masked == value else masked  # a number stays one


def _command(arguments: dict[str, Any]) -> str:
    command = next(filter(None, map(arguments.get, _COMMAND_KEYS)), "")
    if isinstance(command, list):
        words = list(map(str, command))
        return words[-1] if words[1:2] in (["-c"], ["-lc"]) else " ".join(words)
    names_an_action = str(command).isidentifier() and _path(arguments)  # as in `view` or `create`
    return "" if names_an_action else str(command)


def _path(arguments: dict[str, Any]) -> str:
    texts = {k: v for k, v in arguments.items() if isinstance(v, str) and 0 < len(v) < 400}
    named = [v for k, v in texts.items() if _PATH_KEY.match(k) and v.isprintable()]
    found = named or [value for value in texts.values() if _PATH.fullmatch(value)]
    found = list(filter(_PATH.fullmatch, found)) if len(found) > 1 else found
    return found[0] if len(found) == 1 else ""


def _asks(value: Any, key: str = "") -> bool:
    if isinstance(value, dict):
        return any(_asks(field, name) for name, field in value.items())
    if isinstance(value, list):
        return any(_asks(item, key) for item in value)
    text = str(value).strip()
    return len(text) < 1000 and (text.endswith(("?", "？", "؟")) or key.startswith("question"))


def _spelled(argument: tuple[str, Any]) -> str:
    key, value = argument
    if isinstance(value, list) and all(isinstance(v, dict) and "question" in v for v in value):
        value = [item["question"] for item in value]
    return f"{key}={value if isinstance(value, str) else json_text(value)}"


def _plain(value: Any) -> str:
    if isinstance(value, dict | list):
        return " ".join(map(_plain, value.values() if isinstance(value, dict) else value))
    return str(value)
