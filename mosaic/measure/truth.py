"""Check that the notes and the trimmed results of a request are true to the history.

It knows their text form, and shares no code with what writes them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from mosaic.measure import claims
from mosaic.measure.claims import Claim
from mosaic.measure.evidence import BREAK, Act, acts_of, file_name, has_failed, normalised
from mosaic.measure.quoting import BARS, MARK, Fault, Texts, holds, joined, quoted, unbarred
from mosaic.measure.replay import Request
from mosaic.measure.speech import typed_parts
from mosaic.messages.request import view_of, views_of
from mosaic.messages.view import Message, Result, View

GAP, OUTPUT = "…", "output of "
MOST_PIECES = 2000  # each edit whose outcome is unknown may double them

_FENCED = re.compile(r"(?ms)^[ \t]*(`{3,}|~{3,})[^`\n]*\n.*?^[ \t]*\1")
_LABEL_JOINT = re.compile(r"(?<!\S)[\w-]+=|[\s,\"\[\]{}]+")
_CHAINED = re.compile(r"&&|;")  # one call may look several times
_CHANGED = re.compile(r"([^\s,]+) \(#(\d+)\)")
_TASK_MARK = re.compile(r"^\[[^\]]*\] (?:\w+\. )?")
_NOT_QUOTES = ("summary", "older notes, lines out of context", "files read")
_MEDIA = "(a picture, a recording or a file)"


class Violation(NamedTuple):
    fault: Fault
    text: str  # the entry of the notes, or the trimmed result


def violations(history: Sequence[Message], request: Sequence[Message]) -> list[Violation]:
    """What the request says falsely of the history. Summaries are a model's, and not checked."""
    return Checker(views_of(history)).violations(views_of(request), len(history))


class Checker:
    """For many requests of one conversation. What stays from cut to cut is checked once."""

    def __init__(self, history: Sequence[View]) -> None:
        self._views = history
        self._verdicts: dict[object, Fault | None] = {}
        self._is_named = cache(lambda name: name in self._everything)

    def violations(self, request: Sequence[View], point: int) -> list[Violation]:
        """`point` is how many messages of the history came before the request."""
        found = [
            Violation(fault, result.text)
            for seen in request
            for result in seen.results
            if (fault := self._stub(result))
        ]
        for notes in (seen.text for seen in request if claims.are_notes(seen.text)):
            acts = [act for act in self._acts if act.at < point]
            calls = _Calls(acts, claims.calls_folded(notes), acts_of(request))
            for claim in claims.claims_in(notes):
                key = claim, calls.are_numbered, claim.kind == claims.STRETCH and calls.folded
                if key not in self._verdicts:
                    self._verdicts[key] = self._fault(claim, calls, point)
                if fault := self._verdicts[key]:
                    found.append(Violation(fault, claim.text))
        return found

    def in_replay(self, requests: list[Request]) -> dict[Violation, int]:
        """Each violation once, with the point of the first request that has it."""
        found, views = dict[Violation, int](), list[View]()
        for request in requests:
            views[request.shared :] = [
                self._views[item] if isinstance(item, int) else view_of(item)
                for item in request.added
            ]
            if any(isinstance(item, dict) for item in request.added):
                found = dict.fromkeys(self.violations(views, request.point), request.point) | found
        return found

    def _fault(self, claim: Claim, calls: "_Calls", point: int) -> Fault | None:
        kind, lines = claim.kind, [claim.head, *claim.body]
        if kind in _NOT_QUOTES or (kind, claim.head) == ("attachment", _MEDIA):
            return None
        if kind == claims.STRETCH:
            return calls.stretch(claim)
        if kind == claims.NAMES:
            names = " ".join(claim.body).split()
            return None if all(map(self._is_named, names)) else Fault.MISQUOTED
        if kind == "files changed":
            files = _CHANGED.findall(" ".join(lines))
            return _first(calls.changed(path, calls.numbered(int(n))) for path, n in files)
        if claim.step:
            return calls.call(claim)
        if kind == "user":
            return self._speech(lines, self._users, point) or self._own_words(lines, point)
        if kind.startswith("user "):
            words = [f"{GAP} {claim.head.strip()} {GAP}"]
            return self._speech(words, self._users, point) or self._own_words(words, point)
        if kind == "assistant":
            return self._speech(lines, self._assistants, point)
        if kind in ("client notice", "loaded", "attachment"):
            source = self._documents if kind == "attachment" else self._users
            return self._speech(claim.body, source, point)
        return Fault.MISCREDITED

    def _speech(self, lines: Sequence[str], source: Texts, point: int) -> Fault | None:
        quote = BARS.sub("", joined(lines))
        if source.have(quote, point):
            return None
        if all(source.have(line, point) for line in quote.split("\n")):
            return Fault.SPLICED
        elsewhere = holds(BARS.sub("", self._everything), quote)
        return Fault.MISCREDITED if elsewhere else Fault.MISQUOTED

    def _own_words(self, lines: list[str], point: int) -> Fault | None:
        runs = (run for is_data, run in groupby(lines, lambda x: x[:1] == "|") if not is_data)
        quotes = (joined(run).strip("\n") for run in runs)
        return None if all(self._typed.have(q, point) for q in quotes) else Fault.MISCREDITED

    def _stub(self, stub: Result) -> Fault | None:
        if (body := claims.stub_body(stub.text)) is None:
            return None
        if stub not in self._verdicts:
            acts = [act for act in self._acts if act.result and act.result.id == stub.id]
            self._verdicts[stub] = _best(_trimmed(stub, body, act) for act in acts)
        return self._verdicts[stub]

    @cached_property
    def _acts(self) -> list[Act]:
        return acts_of(self._views)

    @cached_property
    def _users(self) -> Texts:
        return Texts(s.text if s.role in ("user", "tool") else "" for s in self._views)

    @cached_property
    def _assistants(self) -> Texts:
        return Texts(s.text if s.role == "assistant" else "" for s in self._views)

    @cached_property
    def _documents(self) -> Texts:
        return Texts(BREAK.join(seen.documents) for seen in self._views)

    @cached_property
    def _typed(self) -> Texts:
        parts = map(typed_parts, self._views, [View(""), *self._views])
        return Texts(_FENCED.sub(BREAK, normalised(BREAK.join(each))) for each in parts)

    @cached_property
    def _everything(self) -> str:
        said = (t for s in self._views for t in (s.text, s.reasoning, s.summary, *s.documents))
        done = (text for act in self._acts for text in (act.spelled, act.output))
        return normalised(BREAK.join([*said, *done]))


class _Calls:
    """The calls before a request, as its notes number them."""

    def __init__(self, acts: list[Act], folded: int, staying: list[Act]) -> None:
        self._acts, self.folded = acts, folded
        self._known = cache(self._replayed)
        # A call that stays while later ones leave upsets the numbers. Then any call may be meant.
        self.are_numbered = [a.call for a in acts[folded:]] == [a.call for a in staying]

    def numbered(self, step: int) -> list[int]:
        everyone = range(len(self._acts))
        return list(everyone[step - 1 : step] if self.are_numbered else everyone)

    def call(self, claim: Claim) -> Fault | None:
        meant = self.numbered(claim.step)
        if claim.kind in ("read", "changed"):  # a run of calls, numbered by its first
            run = range(meant[0], len(self._acts)) if meant else ()
            paths = enumerate(claim.head.split(", "))
            return _first(self.changed(path, run if n else meant) for n, path in paths)
        return _best(self._outcome(claim, self._acts[number]) for number in meant)

    def changed(self, path: str, meant: Iterable[int]) -> Fault | None:
        acts = (self._acts[n] for n in meant if file_name(path) in self._acts[n].spelled)
        return _best(Fault.FAILURE_APPLIED if act.failed else None for act in acts)

    def _outcome(self, claim: Claim, act: Act) -> Fault | None:
        head = claim.head.partition(" ")[2] if claim.kind.startswith("job ") else claim.head
        if not _is_label(head, act):
            return Fault.MISCREDITED
        if claim.kind == "tasks":
            titles = [_TASK_MARK.sub("", line) for line in claim.body]
            given = BREAK.join(each.spelled for each in self._acts)
            fault = _first(quoted(given, f"{GAP} {title} {GAP}") for title in titles)
        elif claim.kind == "plan":
            answer = tuple(takewhile(lambda line: line[:1] == "|" or line == GAP, claim.body))
            fault = quoted(act.output, unbarred(answer)) or quoted(
                act.spelled, joined(claim.body[len(answer) :])
            )
        else:
            fault = quoted(act.output, unbarred(claim.body))
        if act.failed and not claim.flag:
            return fault or Fault.FAILURE_HIDDEN
        is_invented = claim.flag and act.result and act.result.status == "ok" and act.hunks
        return fault or (Fault.FAILURE_INVENTED if is_invented else None)

    def stretch(self, claim: Claim) -> Fault | None:
        quote, is_output = unbarred(claim.body), claim.head.startswith(OUTPUT)
        span = (claim.since - 1, claim.step) if self.are_numbered else (0, len(self._acts))
        # Looks that overlap may be joined. Each two lines were then adjacent in one of them.
        pairs = ["\n".join(pair) for pair in pairwise(quote.split("\n"))]
        calls = [act.spelled for act in self._acts[slice(*span)]]
        parts = pairs if len(calls) > 1 or any(map(_CHAINED.search, calls)) else []

        def is_in(*, may_lag: bool = False, regardless: bool = False) -> bool:
            known = self._known(claim.head, *span, may_lag, regardless)
            return holds(known, quote) or (bool(parts) and all(holds(known, p) for p in parts))

        # Output is no file, so no edit is due in it.
        if is_in(may_lag=is_output or claim.doubted or not self.are_numbered):
            return None
        if is_in(may_lag=True):
            return Fault.STALE
        if is_in(may_lag=True, regardless=True):
            return Fault.FAILURE_APPLIED
        known = self._known(claim.head, *span, False, False)
        return quoted(known, quote) if known else Fault.MISCREDITED

    def _replayed(self, source: str, start: int, stop: int, may_lag: bool, regardless: bool) -> str:
        """What these calls showed of the source, with all later edits applied.

        With `may_lag`, also what it was on the way. `regardless` applies the failed edits too.
        """
        is_output = source.startswith(OUTPUT)
        paths = sorted(set(re.findall(r"[\w.-]+\.\w+", source))) if is_output else [source]
        end = self.folded if self.are_numbered else len(self._acts)
        pieces, earlier = set[str](), set[str]()
        for number, act in enumerate(self._acts[start:end], start):
            for path in paths:
                pieces = act.edits(path, pieces, regardless=regardless)
            if len(pieces) > MOST_PIECES:
                pieces = set(sorted(pieces)[:MOST_PIECES])
            if number < stop and not is_output:
                pieces = pieces | act.shown(source, regardless=regardless)
            elif number < stop and _is_label(source.removeprefix(OUTPUT), act):
                pieces = pieces | set(BREAK.join([act.output, *act.numbered.values()]).split(BREAK))
            if may_lag:
                earlier |= pieces
        return BREAK.join(sorted(pieces | earlier))


def _trimmed(stub: Result, body: str, act: Act) -> Fault | None:
    assert act.result
    if stub.text == act.result.text:  # the history came with it
        return None
    is_shown = claims.says_it_failed(stub.text) or has_failed(stub._replace(text=body))
    is_hidden = act.failed and not is_shown
    return quoted(act.output, joined([body])) or (Fault.FAILURE_HIDDEN if is_hidden else None)


def _is_label(label: str, act: Act) -> bool:
    """A call's label is no quote, but each of its words is the call's own."""
    words = [word for part in MARK.split(label) for word in _LABEL_JOINT.split(part)]
    is_text = not act.call.name  # the notes have to make up a name for it
    return all(file_name(word) in act.spelled for word in words[is_text:])


def _first(faults: Iterable[Fault | None]) -> Fault | None:
    return next(filter(None, faults), None)


def _best(faults: Iterable[Fault | None]) -> Fault | None:
    """A claim is true if it is true of any source that it may mean."""
    nearest = Fault.MISCREDITED
    for fault in faults:
        if fault is None:
            return None
        nearest = fault if nearest is Fault.MISCREDITED else nearest
    return nearest
