"""What a history proves: each call, how it ended, what it showed and what it changed."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from mosaic.measure.edits import Hunk, hunks_of
from mosaic.measure.speech import is_output
from mosaic.measure.text import arguments_of, fields
from mosaic.messages.view import Call, Result, View

BREAK = "\n\ufdd0\n"  # between texts that were not adjacent

_LINE_END = re.compile(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_ROOT = re.compile(r"^(?:[A-Za-z]:|/[a-z](?=/)|~|\.\.?)?[/\\]+")
_LITERAL = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_FRAME = re.compile(r"</?output>|<shellId: .*>|<system-reminder>|^\[.*\] Result:|^Output:", re.M)
_GUTTER = re.compile(r"(?:(\S+?\.\w+)[:-])? *(\d+)(?:→|\t|\. |\| ?|[:-]|\.?$)")
_EXIT = re.compile(
    r"(?i)(?:\A(?:(?!Output:)[A-Z][\w ]+: .*\n){0,5}(?:process exited with code|exit code:?) "
    r"|\A<returncode>|\A\{.{0,200}\"(?:exit_code|returncode)\": ?)(-?\d{1,9})"
)
_COMPLAINT = re.compile(
    r"(?i)\s*(?:<tool_use_error>|(?:error|fatal|permission denied)\s?[:.]|apply_patch .*failed"
    r"|the user (?:doesn't want to|rejected|denied|declined))"
)
_SUCCESS = re.compile(r"(?i).{0,300}(?:has been updated|\bsuccess)")
_SEARCH = re.compile(r"(?ms)^[<-]{5,} SEARCH\n(.*?)\n={5,}\n(.*?)\n?[>+]{5,} REPLACE")
SURE_OVERLAP = 40  # characters; fewer may be the same by chance
LONGEST_COMPLAINT = 700  # characters; a longer text that starts like one may be a log


def normalised(text: str) -> str:
    return _LINE_END.sub("\n", text)


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def same_file(one: str, other: str) -> bool:
    """Whether one path ends in all of the other, a drive or a home folder aside."""
    parts = (re.split(r"[/\\]+", _ROOT.sub("", path))[::-1] for path in (one, other))
    return all(a == b for a, b in zip(*parts, strict=False))


def has_failed(result: Result) -> bool:
    """Only where the result leaves no doubt."""
    if result.status != "unknown":
        return result.status == "failed"
    if code := _EXIT.match(result.text):
        return int(code[1]) != 0
    return len(result.text) < LONGEST_COMPLAINT and bool(_COMPLAINT.match(result.text))


@dataclass
class Act:
    """A call with its last result."""

    at: int
    call: Call
    result: Result | None = None

    @cached_property
    def failed(self) -> bool:
        return self.result is not None and has_failed(self.result)

    @cached_property
    def worked(self) -> bool:
        if self.result is None or self.failed:
            return False
        return self.result.status == "ok" or bool(_SUCCESS.match(self.result.text[:400]))

    @cached_property
    def strings(self) -> list[str]:
        """The arguments' values. Those of a call that is a program are its string literals."""
        arguments = arguments_of(self.call.arguments)
        found = [str(value) for _, value in fields(arguments)]
        for literal in _LITERAL.findall(arguments) if isinstance(arguments, str) else ():
            with suppress(ValueError):
                found.append(json.loads(literal))
        return list(map(normalised, found))

    @cached_property
    def spelled(self) -> str:
        """Every way in which the call may be quoted."""
        arguments = json.dumps(arguments_of(self.call.arguments), ensure_ascii=False)
        return BREAK.join([self.call.name, *self.strings, " ".join(self.strings), arguments])

    @cached_property
    def output(self) -> str:
        """As it came, decoded from JSON, and with a client's frame on lines of its own."""
        text = self.result.text if self.result else ""
        payloads = {text, text.partition("\nOutput:\n")[2]}
        decoded = [str(v) for each in sorted(payloads) for _, v in fields(arguments_of(each))]
        forms = dict.fromkeys([text, *decoded, _FRAME.sub("\n", text)])
        return normalised(BREAK.join(forms))

    @cached_property
    def numbered(self) -> dict[str, str]:
        """The numbered lines without their gutters, by the file name that the gutters give."""
        files: dict[str, list[str]] = {}
        expected = "", 0
        for line in self.output.split("\n"):
            if gutter := _GUTTER.match(line[:300]):
                path, number = gutter[1] or "", int(gutter[2])
                joint = "\n" if (path, number) == expected else BREAK
                files.setdefault(file_name(path), []).append(joint + line[gutter.end() :])
                expected = path, number + 1
        return {name: "".join(lines) for name, lines in files.items()}

    @cached_property
    def hunks(self) -> list[Hunk]:
        """What it plainly asks to replace."""
        hunks = [hunk for text in self.strings for hunk in hunks_of(text)]
        hunks += [Hunk("", *block) for text in self.strings for block in _SEARCH.findall(text)]
        named = [(k.lower(), v) for k, v in fields(arguments_of(self.call.arguments))]
        olds, news = (
            [normalised(v) for k, v in named if k.startswith(start) and isinstance(v, str)]
            for start in ("old", "new")
        )
        return hunks + [Hunk("", old, new) for old, new in zip(olds, news, strict=False)]

    def shown(self, path: str, *, regardless: bool = False) -> set[str]:
        """The pieces of a file that the call printed or wrote."""
        name = file_name(path)
        texts = [self.numbered.get(name, "")]
        if name in self.spelled:
            texts += [self.output, self.numbered.get("", "")]
            if regardless or not self.failed:
                written = [h.new for h in self.hunks if same_file(path, h.path or path)]
                texts += written if self.hunks else self.strings
        return set(BREAK.join(texts).split(BREAK)) - {""}

    def edits(self, path: str, pieces: set[str], *, regardless: bool = False) -> set[str]:
        """The pieces of a file after this call. Where its outcome is unknown, before it too."""
        name = file_name(path)
        if (self.failed and not regardless) or name not in self.spelled:
            return pieces
        if not self.hunks:  # under other names, any argument might replace any other
            texts = [t for t in self.strings[:6] if len(t) > 8 and file_name(t) != name]
            guesses = [(old, new) for old in texts for new in texts if old != new]
            return pieces | {v.replace(*g) for v in pieces for g in guesses if g[0] in v}
        edited = pieces
        for named, old, new in self.hunks:
            if old and any(same_file(path, each) for each in ([named] if named else self.strings)):
                edited = {form for text in edited for form in _replaced(text, old, new)}
        return edited if self.worked else edited | pieces


def _replaced(text: str, old: str, new: str) -> set[str]:
    """Where the place of the edit is in doubt, the piece may also be as it was."""
    if old in text:
        return {text.replace(old, new), *[text] * (text.count(old) > 1)}
    lines = old.removesuffix("\n").split("\n")
    new = new.removesuffix("\n") if old.endswith("\n") else new
    if lines[0] not in text and lines[-1] not in text:
        return {text}
    forms, is_sure = set(), False
    for size in range(1, len(lines)):  # the old text may run past either end of the piece
        head, tail = "\n".join(lines[:size]), "\n".join(lines[-size:])
        if head and text.endswith(head):
            forms.add(text.removesuffix(head) + new)
            is_sure = is_sure or len("".join(head.split())) >= SURE_OVERLAP
        if tail and text.startswith(tail):
            forms.add(new + text.removeprefix(tail))
            is_sure = is_sure or len("".join(tail.split())) >= SURE_OVERLAP
    return forms if is_sure else forms | {text}


def acts_of(views: Sequence[View]) -> list[Act]:
    """The calls in order. An id may be reused, or missing."""
    acts: list[Act] = []
    waiting: list[Act] = []
    for at, seen in enumerate(views):
        if at and is_output(seen, views[at - 1]):
            acts.append(Act(at, Call("", "", views[at - 1].text), Result("", seen.text)))
        if seen.calls:
            made = [Act(at, call) for call in seen.calls]
            ids = {call.id for call in seen.calls}
            waiting = [act for act in waiting if seen.item or act.call.id not in ids] + made
            acts += made
        for result in seen.results:
            if (act := next(_answered(waiting, result), None)) is None:
                acts.append(Act(at, Call(result.id, "(unknown tool)", ""), result))
                continue
            act.result = result
            if result.status != "running":
                waiting.remove(act)
    return acts


def _answered(waiting: list[Act], result: Result) -> Iterator[Act]:
    return (act for act in waiting if act.call.id == result.id or not result.id)
