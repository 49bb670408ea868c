"""Write new notes from the old ones and the messages that are leaving, inside a budget."""

from collections.abc import Sequence

from mosaic.messages.view import View
from mosaic.notes import summaries, text, version1
from mosaic.notes.chronicle import chronicle_of
from mosaic.notes.claims import Claims
from mosaic.notes.excerpts import Excerpts
from mosaic.notes.exchanges import gap
from mosaic.notes.focus import Focus
from mosaic.notes.joints import clipped
from mosaic.notes.names import NameList
from mosaic.notes.paths import file_name
from mosaic.notes.record import Record
from mosaic.notes.scoring import Scorer, parts_of
from mosaic.notes.seal import Sealed, sealed
from mosaic.notes.story import FLAGS
from mosaic.notes.summariser import Summariser
from mosaic.notes.units import Kind, Notes, Unit, data
from mosaic.tasks import Task
from mosaic.tokens.counters import Counter
from mosaic.tokens.meter import Entry

TITLE_PART = 50  # characters
LEAST_GROWTH, LEAST_BESIDE_SUMMARIES = 200, 40  # tokens
ROOM_FOR_A_CHECKSUM = 300  # tokens of the notes


class Fold:
    def __init__(
        self,
        old: Sealed | None,
        span: Sequence[tuple[Entry, bool]],
        later: Sequence[View],
        *,
        count: Counter,
        scorer: Scorer,
        capped: bool,
        unseen: bool,
    ) -> None:
        """`span` is the messages up to the cut, each with whether it leaves; `later` is the rest.

        `unseen` says that the newest step leaves too.
        """
        self._body = old.body if old else ""
        self._old = (version1 if old and old.version == 1 else text).parse(self._body)
        self._leaving = [entry for entry, leaves in span if leaves]
        self._views = [*(entry.view for entry, _ in span), *later]
        self._staying = [*(entry.view for entry, leaves in span if not leaves), *later]
        self._awaits = later[0].text if later and later[0].role == "user" else ""
        self._count, self._scorer, self._capped, self._unseen = count, scorer, capped, unseen
        self._chronicle = chronicle_of(self._old, [(e.view, leaves) for e, leaves in span], later)
        self._units, self._summaries_lead = self._chronicle.record, False

    def summarise(self, summariser: Summariser, max_tokens: int) -> Task[Exception | None]:
        chronicle, staying = self._chronicle, self._staying
        context = summaries.context(chronicle)
        written = yield from summariser.summarise(chronicle, context, max_tokens)
        self._summaries_lead = bool(written) and not (self._capped or summariser.failure)
        self._units = summaries.woven(chronicle, written, staying, alone=self._summaries_lead)
        return summariser.failure

    def title(self) -> str:
        """What was asked in the span, and what was done or answered."""
        new, deeds = self._chronicle.record[self._chronicle.first_new :], self._chronicle.deeds
        asks = [unit.head for unit in new if unit.kind is Kind.USER]
        said = [unit.head for unit in new if unit.kind is Kind.ASSISTANT]
        done = {
            "changed": [file_name(c.path) for d in deeds if d.ending == "ok" for c in d.changes],
            "read": [file_name(deed.path) for deed in deeds if deed.kind is Kind.READ],
            "called": [deed.tool for deed in deeds],
        }
        work = [f"{verb} {', '.join(dict.fromkeys(what))}" for verb, what in done.items() if what]
        parts = [*sorted(asks, key=len)[-1:], *work[:1], *said[-1:]][:2]
        return "; ".join([clipped(self._chronicle.mask(part), TITLE_PART) for part in parts])

    def write(self, max_tokens: int, contents: Sequence[str], chapter: str) -> tuple[str, int]:
        """The notes, and their tokens."""
        claims, steps = self._claims(contents), self._chronicle.steps
        hidden = self._chronicle.mask.checksums[-(max_tokens // ROOM_FOR_A_CHECKSUM + 1) :]
        frame = text.render(Notes((gap(99 * (max_tokens > 400)),), steps=steps, hidden=hidden))
        frame += text.DATA_LEGEND * bool(steps)
        room = max_tokens - self._count(sealed(frame, chapter)) - max_tokens // 150
        # Units are priced one by one, and a counter need not add up, so the whole is checked.
        while room > 0:
            written = sealed(text.render(claims.packed(room)._replace(hidden=hidden)), chapter)
            if (tokens := self._count(written)) <= max_tokens:
                return written, tokens
            room -= tokens - max_tokens + room // 100
        return sealed("", chapter), self._count(sealed("", chapter))

    def _claims(self, contents: Sequence[str]) -> Claims:
        chronicle, stretches = self._chronicle, self._chronicle.files.stretches()
        focus = Focus.of(self._views, self._briefs()) if stretches else Focus.of((), ())
        now = chronicle.steps + sum([len(seen.calls) for seen in self._staying])
        parts = parts_of(stretches, focus, chronicle.state.changed, now, chronicle.asked_at)
        excerpts = Excerpts(stretches, list(parts), self._scorer, self._count)
        staying = self._staying if self._capped else ()
        visible = [t for seen in staying for t in (seen.text, *(r.text for r in seen.results))]
        leaving = sum([entry.tokens for entry in self._leaving])
        tools = sum([e.tokens for e in self._leaving if e.view.calls or e.view.results])
        return Claims(
            Record(self._units, self._count, self._awaits),
            chronicle.state,
            excerpts,
            NameList(self._old, chronicle, excerpts, focus, visible, self._count),
            self._unseen_result(),
            contents,
            chronicle.steps,
            self._count,
            self._growth(leaving, tools),
            talk_share=1 - 0.6 * tools / max(leaving, 1),
            summaries_lead=self._summaries_lead,
        )

    def _growth(self, leaving: int, tools: int) -> int:
        if self._capped:
            return len(self._body) + max(leaving, LEAST_GROWTH)
        calls = tuple([unit for unit in self._old.record if unit.step])
        old = self._count(text.render(Notes(calls, (), self._old.stretches, self._old.names)))
        if not self._summaries_lead:
            return max(old, self._count(self._body) // 2) + max(leaving // 3, LEAST_GROWTH)
        # Beside summaries, as much as the tool traffic of two rounds.
        rounds = sum([entry.view.role == "user" for entry in self._leaving])
        return max(LEAST_BESIDE_SUMMARIES, 2 * tools // max(rounds, 10), old * 3 // 4)

    def _unseen_result(self) -> Unit | None:
        if not (self._unseen and self._chronicle.deeds):
            return None
        deed = self._chronicle.deeds[-1]
        body = tuple(data(deed.output[:200_000]))
        return (
            Unit(Kind.NEWEST, deed.label, body, deed.step, FLAGS.get(deed.ending, ""))
            if body
            else None
        )

    def _briefs(self) -> list[str]:
        """The user's requests, newest first, each with the reply that it answers."""
        record = self._chronicle.record
        asks = [seen.text for seen in self._staying if seen.role == "user"][::-1]
        after = Kind.GAP
        for unit in reversed(record):
            if unit.kind is Kind.USER:
                asks.append(text.unit_text(unit))
            elif unit.kind is Kind.ASSISTANT and asks and after in (Kind.USER, Kind.HELD):
                asks[-1] += "\n" + text.unit_text(unit)
            after = unit.kind
        plans = [u for u in self._chronicle.state.units(0) if u.kind in (Kind.TASKS, Kind.PLAN)]
        return ["\n".join([*map(text.unit_text, plans), *asks[:1]]), *asks[1:]]
