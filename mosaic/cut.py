"""One cut: archive the originals, trim, fold, and report what changed."""

import logging

from mosaic import zones
from mosaic.cap import Plan, plan_to_fit, too_large
from mosaic.config import Config, Event
from mosaic.draft import Draft, indexes_of
from mosaic.fold import Fold
from mosaic.history import History, remember
from mosaic.notes import ACKNOWLEDGEMENT, Notes
from mosaic.shapes import Message, pair, without_thinking
from mosaic.steps import Opening, split
from mosaic.summariser import Piece, Summariser, Task, speeches_of

logger = logging.getLogger("mosaic")
ROOMY_PAIR = 256  # a fold by rounds that the cap leaves less than this becomes a cut by tokens


def cut(
    messages: list[Message], history: History, config: Config, cap: int | None
) -> Task[list[Message]]:
    """The compressed history, or `messages` itself if nothing was changed."""
    opening = Opening.of(history.entries)
    steps = split(messages, history.entries, opening.end, config.pin)
    draft = Draft(messages, history, opening, steps)
    forced = cap is not None and history.tokens > cap
    boundary = zones.fold_boundary(steps, config.zones) if config.zones else 0
    if not (forced or boundary or (config.zones and zones.trim_is_due(draft, config.zones))):
        return messages
    return (yield from _Cut(draft, config, cap, boundary).make(forced=forced))


class _Cut:
    def __init__(self, draft: Draft, config: Config, cap: int | None, boundary: int) -> None:
        self.draft, self.config, self.cap = draft, config, cap
        self.trail = None
        if config.archive:
            self.trail = config.archive._trail(
                draft.originals, draft.history.entries, draft.opening
            )
            draft.refs = self.trail.refs
        self.plan = self._plan(boundary)
        self.leaving = self._folded_by(self.plan.boundary)
        body = range(draft.opening.end, len(draft.originals))
        self.staying = sorted(set(body).difference(self.leaving))

    def make(self, *, forced: bool) -> Task[list[Message]]:
        draft, staying = self.draft, self.staying
        system, old_pair = (
            range(draft.opening.system),
            range(draft.opening.system, draft.opening.end),
        )
        if self.config.zones:
            zones.trim(draft, self.plan.boundary, self.config.zones)
        over = self.cap is not None and draft.tokens([*system, *old_pair, *staying]) > self.cap
        folds = bool(self.leaving) or over
        if folds or any(index not in draft.steps[-1].indexes for index in draft.edited(staying)):
            self._drop_thinking()
        events = []
        new_pair, pair_entries = (
            [draft.originals[i] for i in old_pair],
            draft.original_entries(old_pair),
        )
        if folds:
            pieces, failure = yield from self._summarise()
            if failure and not forced:
                yield from self._report([Event("heavy", [], [], failure)])
                return draft.originals
            new_pair = self._new_pair(pieces)
            pair_entries = [draft.meter.entry(message) for message in new_pair]
            events.append(
                Event("heavy", [draft.originals[i] for i in self.leaving], new_pair, failure)
            )
        if edited := draft.edited(staying):
            if self.trail:
                self.trail.link({index: draft.entries[index] for index in edited})
            originals = [draft.originals[index] for index in edited]
            events.append(Event("light", originals, [draft.messages[index] for index in edited]))
        result = [*draft.messages[: system.stop], *new_pair, *(draft.messages[i] for i in staying)]
        entries = [
            *draft.entries[: system.stop],
            *pair_entries,
            *(draft.entries[i] for i in staying),
        ]
        remember(result, entries, draft.history)
        yield from self._report(events)
        return result

    def _plan(self, boundary: int) -> Plan:
        by_rounds = Plan(boundary, self.config.heavy_budget)
        if self.cap is None:
            return by_rounds
        due, spare = self._folded_by(boundary), self.cap - self.draft.history.tokens
        if spare >= 0 and (not due or spare + self.draft.tokens(due) >= ROOMY_PAIR):
            return by_rounds
        return plan_to_fit(self.draft, self.cap, by_rounds)

    def _folded_by(self, boundary: int) -> list[int]:
        return indexes_of(step for step in self.draft.steps[:boundary] if not step.anchored)

    def _drop_thinking(self) -> None:
        """A signature covers all that precedes it, so an edit invalidates every later block.

        Blocks may not go missing from the middle, so all go, except those of a pending call.
        """
        draft = self.draft
        pending = indexes_of(step for step in draft.steps[-1:] if step.pending)
        for index in self.staying:
            if draft.entries[index].view.thinking and index not in pending:
                draft.edit(index, without_thinking(draft.messages[index]))

    def _notes_tokens(self) -> int:
        """The room for the text of the notes, or 0 if not even empty ones fit."""
        draft = self.draft
        frame = sum(draft.meter.entry(message).tokens for message in pair("", ACKNOWLEDGEMENT, []))
        # Letters and digits by turns cost the most that a checksum can.
        empty = Notes(chapter="c100000-1a2b3c4d" if self.trail else "").render()
        least = draft.meter.count(empty[:-9] + "1a2b3c4d]") + 2
        planned = max(self.plan.pair_tokens - frame, least)
        if self.cap is None:
            return planned
        used = draft.tokens([*range(draft.opening.system), *self.staying]) + frame
        if used + least <= self.cap:
            return min(planned, self.cap - used)
        if self.trail:
            raise too_large(
                "the protected messages and the link to the archive need", used + least, self.cap
            )
        return 0

    def _summarise(self) -> Task[tuple[list[Piece], Exception | None]]:
        config, max_tokens = self.config, self._notes_tokens()
        speeches = speeches_of(self.draft.original_entries(self.leaving))
        if config.call_llm is None or not max_tokens:
            return [Piece(speeches, "")], None
        summariser = Summariser(
            config.call_llm, config.summary_window, max_tokens, config.meter.count
        )
        pieces = yield from summariser.summarise(speeches)
        return pieces, summariser.failure

    def _new_pair(self, pieces: list[Piece]) -> list[Message]:
        draft, max_tokens = self.draft, self._notes_tokens()
        if not max_tokens:
            return []
        old, leaving = draft.opening.notes or Notes(), draft.original_entries(self.leaving)
        contents, chapter = self.trail.close_chapter(self.staying) if self.trail else ([], "")
        newest_leaves = self.leaving[-1:] == [len(draft.originals) - 1]
        results = leaving[-1].view.results if newest_leaves else ()
        capped = self.cap is not None
        staying = [draft.entries[index].view for index in self.staying] if capped else []
        fold = Fold(
            old=old,
            leaving=leaving,
            pieces=pieces,
            contents=contents,
            chapter=chapter,
            excerpt=results[-1].text[: 20 * max_tokens] if results else "",
            focus=draft.focus if old.ledger or any(e.view.results for e in leaving) else {},
            visible=[t for s in staying for t in (s.text, *(r.text for r in s.results))],
            count=draft.meter.count,
            max_tokens=max_tokens,
            capped=capped,
        )
        return pair(fold.write(), ACKNOWLEDGEMENT, draft.originals)

    def _report(self, events: list[Event]) -> Task[None]:
        for event in events:
            if event.failure:
                outcome = "model-free notes stand in" if event.originals else "nothing was replaced"
                logger.warning("the summariser failed, so %s: %r", outcome, event.failure)
            if self.config.on_compress:
                yield self.config.on_compress, (event,)
