"""Write new notes from the old ones and the messages that are leaving, inside a budget."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from mosaic.messages.view import View
from mosaic.notes import summaries, text, version1
from mosaic.notes.chronicle import Chronicle
from mosaic.notes.details import names
from mosaic.notes.excerpts import Excerpts, name_offers, ranked_names
from mosaic.notes.exchanges import gap
from mosaic.notes.paths import file_name
from mosaic.notes.joints import clipped
from mosaic.notes.packing import Packer, Piece
from mosaic.notes.record import Record
from mosaic.notes.focus import Focus
from mosaic.notes.scoring import Scorer, parts_of
from mosaic.notes.seal import Sealed, sealed
from mosaic.notes.summariser import Summariser
from mosaic.notes.units import Kind, Notes, Unit, data
from mosaic.tasks import Task
from mosaic.tokens.counters import Counter
from mosaic.tokens.meter import Entry


class Ceilings(NamedTuple):
    """Shares of the room, in the order of their claims. What one leaves goes to those after it."""

    first_task: float = 0.4
    opening: float = 0.25
    unseen: float = 0.4  # a newest result that leaves before the model has seen it
    by_tool: float = 0.1  # what the user said through a tool
    summaries: float = 0.4
    user: float = 0.5  # all of the user's words
    approved: float = 0.12
    state: float = 0.12
    contents: float = 0.03
    upshots: float = 0.04
    story: float = 0.1
    names: float = 0.06
    files: float = 0.1  # are kept however unlikely they are to be quoted; likely ones have the rest
    # The most for one unit.
    message: float = 0.3
    state_item: float = 0.09
    reply: float = 0.06


CEILINGS = Ceilings()
SMALL_OPENING = 400  # tokens that the opening may have of small notes, up to 70% of them
SMALL_UNIT = 150  # tokens that no unit is cut below
# A part of a file must have this chance of being quoted, for each character, over the room.
WORTH_ITS_ROOM, USUAL_ROOM = 0.22, 20_000


class Fold:
    def __init__(
        self,
        old: Sealed | None,
        span: Sequence[tuple[Entry, bool]],
        staying: Sequence[View],
        *,
        count: Counter,
        scorer: Scorer,
        capped: bool,
        unseen: bool,
    ) -> None:
        """`span` is the messages up to the cut, each with whether it leaves; `staying` is the rest.

        `unseen` says that the newest step leaves too.
        """
        self._old = (
            Notes() if old is None else (version1 if old.version == 1 else text).parse(old.body)
        )
        self._old_tokens = count(old.body) if old else 0
        self._leaving = [entry for entry, leaves in span if leaves]
        self._views = [*(entry.view for entry, _ in span), *staying]
        self._staying = [*(entry.view for entry, leaves in span if not leaves), *staying]
        self._awaits = staying[0].text if staying and staying[0].role == "user" else ""
        self._count, self._scorer, self._capped, self._unseen = count, scorer, capped, unseen
        self._chronicle = Chronicle(self._old)
        self._chronicle.add([(entry.view, leaves) for entry, leaves in span])
        self._units, self._summarised = self._chronicle.record, False

    def summarise(self, summariser: Summariser, max_tokens: int) -> Task[Exception | None]:
        chronicle = self._chronicle
        context = summaries.context(chronicle, self._staying)
        written = yield from summariser.summarise(chronicle.told, context, max_tokens)
        self._summarised = bool(written) and not self._capped and not summariser.failure
        self._units = summaries.woven(chronicle, written, self._staying, alone=self._summarised)
        return summariser.failure

    def title(self) -> str:
        """What was asked in the span, what was changed, and how it ended."""
        new = self._chronicle.record[self._chronicle.first_new :]
        asks = [unit.head for unit in new if unit.kind is Kind.USER]
        said = [unit.head for unit in new if unit.kind is Kind.ASSISTANT]
        deeds = self._chronicle.deeds
        changed = [file_name(c.path) for d in deeds if d.ending == "ok" for c in d.changes]
        read = [file_name(deed.path) for deed in deeds if deed.kind is Kind.READ]
        verb, things = (
            ("changed", changed)
            if changed
            else ("read", read)
            if read
            else ("called", [d.tool for d in deeds])
        )
        parts = [clipped(max(asks, key=len), 50)] if asks else []
        parts += [clipped(f"{verb} {', '.join(dict.fromkeys(things))}", 50)] if things else []
        parts += [clipped(said[-1], 50)] if said and len(parts) < 2 else []
        return "; ".join(parts)

    def write(self, max_tokens: int, contents: Sequence[str], chapter: str) -> str:
        frame = Notes(record=(gap(99),), steps=self._chronicle.steps)
        legends = text.DATA_LEGEND * bool(self._chronicle.steps)
        room = max_tokens - self._count(sealed(text.render(frame) + legends, chapter))
        # Units are priced one by one, and a counter need not add up, so the whole is checked.
        while room > 0:
            written = sealed(text.render(self._packed(room, contents)), chapter)
            if (excess := self._count(written) - max_tokens) <= 0:
                return written
            room -= excess + room // 100
        return sealed("", chapter)

    def _packed(self, room: int, contents: Sequence[str]) -> Notes:
        record, packer = self._record, Packer(room)
        most = Ceilings(*(share * room for share in CEILINGS))
        message, item, reply = (max(n, min(SMALL_UNIT, room / 2)) for n in most[-3:])
        small = min(SMALL_OPENING, 0.7 * room)

        packer.take(record.first_task(max(most.first_task, small)), room)
        packer.take(record.opening(max(most.opening, small), message), room, as_a_run=True)
        packer.take(self._unseen_result(most.unseen), most.unseen)
        packer.take(record.answers_by_tool(item), max(most.by_tool, small / 2))
        for_user = most.user - packer.spent
        packer.take(record.summaries(0.8 * room), room if self._summarised else most.summaries)
        packer.take(
            record.later(packer, for_user, message), max(for_user, most.user / 2), as_a_run=True
        )
        packer.take(record.approved(packer, max(most.approved, reply)), max(most.approved, reply))

        # The rest may grow only by a part of what is leaving, so that every fold saves something.
        packer.room = min(room, packer.spent + self._growth)
        state = self._chronicle.state.units(list_chars=int(item * 2))
        packer.take(
            ([record.piece(("state", n), u, item)] for n, u in enumerate(state)),
            max(most.state, small / 2),
        )
        packer.take(self._chapters(contents), max(most.contents, 60), as_a_run=True)
        packer.take(record.upshots(reply), max(most.upshots, small / 4))
        packer.take(record.story(packer, reply), most.story)

        excerpts, lines = self._excerpts, set[str]()
        for_names = min(most.names, (packer.room - packer.spent) / 4)
        packer.take(
            excerpts.offers(packer, 0, lines),
            min(most.files, packer.room - packer.spent - for_names),
        )
        packer.take(
            excerpts.offers(packer, WORTH_ITS_ROOM / max(room, USUAL_ROOM), lines),
            packer.room - packer.spent - for_names,
        )
        kept = [piece.form for piece in packer.kept.values() if piece.form]
        shown = {*names("\n".join(map(text.unit_text, kept))), *self._visible_names}
        shown.update(name for n in excerpts.taken(packer) for name in excerpts.parts[n].names)
        packer.take(name_offers(self._names, shown, self._count), for_names)

        # Where tools take little, their room goes back to the talk. Elsewhere the cut is deeper.
        grown, packer.room = packer.room, room
        packer.take(record.later(packer, room - packer.spent, message), room, as_a_run=True)
        packer.take(record.summaries(0.8 * room), room)
        packer.take(
            record.story(packer, message), min(grown, room * self._talk_share) - packer.spent
        )

        kept_state = [
            packer.kept[key].form
            for key in packer.kept
            if key in {("state", n) for n in range(len(state))}
        ]
        unseen = [packer.kept["unseen"].form] if "unseen" in packer.kept else []
        return Notes(
            (*record.chosen(packer), *unseen),
            tuple(kept_state),
            excerpts.chosen(packer),
            tuple([name for name in self._names if ("name", name) in packer.kept]),
            tuple([line for line in contents if ("chapter", line) in packer.kept]),
            self._chronicle.steps,
        )

    def _unseen_result(self, most: float) -> list[list[Piece]]:
        deeds = self._chronicle.deeds
        if not (self._unseen and deeds and deeds[-1].output.strip()):
            return []
        deed = deeds[-1]
        body = tuple(data(deed.output[: int(20 * most)]))
        return [
            [
                self._record.piece(
                    "unseen", Unit(Kind.NEWEST, deed.label, body, deed.step), most * 0.9
                )
            ]
        ]

    def _chapters(self, contents: Sequence[str]) -> list[list[Piece]]:
        heading = Piece(text.CONTENTS, None, self._count(text.CONTENTS + "\n"))
        lines = reversed(contents[-50:])
        return [[heading, Piece(("chapter", x), None, self._count(x + "\n"))] for x in lines]

    @cached_property
    def _record(self) -> Record:
        return Record(self._units, self._count, self._awaits)

    @cached_property
    def _focus(self) -> Focus:
        return Focus.of(self._views, self._briefs) if self._chronicle.steps else Focus.of((), ())

    @cached_property
    def _briefs(self) -> list[str]:
        record = self._chronicle.record
        asks = [seen.text for seen in self._staying if seen.role == "user"][::-1]
        for at in reversed(range(len(record))):
            if record[at].kind is Kind.USER:
                asks.append(text.unit_text(record[at]))
            elif (
                record[at].kind is Kind.ASSISTANT
                and asks
                and at + 1 < len(record)
                and record[at + 1].kind in (Kind.USER, Kind.HELD)
            ):
                asks[-1] += text.unit_text(record[at])
        state = self._chronicle.state.units(0)
        plans = "\n".join([text.unit_text(u) for u in state if u.kind in (Kind.TASKS, Kind.PLAN)])
        return [plans + "".join(asks[:1]), *asks[1:]]

    @cached_property
    def _excerpts(self) -> Excerpts:
        chronicle, stretches = self._chronicle, self._chronicle.files.stretches()
        now = chronicle.steps + sum([len(seen.calls) for seen in self._staying])
        asked_at = step = 0
        for unit in chronicle.record:
            step = unit.step or step
            asked_at = step if unit.kind in (Kind.USER, Kind.HELD) else asked_at
        parts = list(parts_of(stretches, self._focus, chronicle.state.changed, now, asked_at))
        return Excerpts(stretches, parts, self._scorer, self._count)

    @cached_property
    def _names(self) -> list[str]:
        chronicle, excerpts = self._chronicle, self._excerpts
        used = [d.spelled for d in chronicle.deeds]
        used += [
            text.unit_text(unit)
            for unit in self._units
            if not unit.step or unit.step <= self._old.steps
        ]
        used += [stretch.source for stretch in self._old.stretches]
        seen = [(0.3, names(d.output)) for d in chronicle.deeds if len(d.output) < 300]
        seen += [(0.3, part.names) for part in excerpts.parts]
        return ranked_names(self._old.names, ["\n".join(used)], seen, self._focus)

    @cached_property
    def _visible_names(self) -> list[str]:
        if not (self._names and self._capped):
            return []
        texts = [t for s in self._staying for t in (s.text, *(r.text for r in s.results))]
        return names("\n".join(texts))

    @cached_property
    def _tool_tokens(self) -> int:
        return sum([e.tokens for e in self._leaving if e.view.calls or e.view.results])

    @cached_property
    def _talk_share(self) -> float:
        leaving = sum([entry.tokens for entry in self._leaving])
        return 1 - 0.6 * self._tool_tokens / max(leaving, 1)

    @cached_property
    def _growth(self) -> int:
        """The most for all but the user's words and the summaries."""
        if self._summarised:  # as much as the tool traffic of three rounds
            rounds = sum([entry.view.role == "user" for entry in self._leaving])
            return max(100, 3 * self._tool_tokens // max(rounds, 10))
        leaving = sum([entry.tokens for entry in self._leaving])
        return self._old_tokens + max(leaving if self._capped else leaving // 3, 200)
