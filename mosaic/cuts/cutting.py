"""One cut: plan it, ask the summariser, archive the originals, trim, and write the notes."""

import sys
from dataclasses import dataclass
from typing import NamedTuple

from mosaic.config import Config, Keeper
from mosaic.cuts import by_rounds, by_tokens, edits
from mosaic.cuts.layout import NOTES, Layout, Said, after_fold
from mosaic.cuts.opening import ACKNOWLEDGEMENT
from mosaic.cuts.plan import Plan
from mosaic.cuts.resuming import Edited, Slot
from mosaic.cuts.survey import Survey
from mosaic.messages.shape import Shape
from mosaic.messages.view import Edit, View
from mosaic.notes.fold import Fold
from mosaic.notes.scoring import likelihood
from mosaic.notes.summariser import Summariser
from mosaic.tasks import Task
from mosaic.tokens.meter import MESSAGE_TOKENS, Entry

ROOMY_PAIR = 256  # a fold by rounds that the cap leaves less than this becomes a cut by tokens


class Cut(NamedTuple):
    slots: list[Slot]  # empty if the summariser failed, and nothing was replaced
    entries: list[Entry]
    leaving: list[int]
    pair: list[int]  # where the new notes and their acknowledgement are, if there was a fold
    failure: Exception | None


def plan_for(survey: Survey, config: Config, cap: int | None) -> Plan | None:
    """What is due, if anything. Nothing is written before this has succeeded."""
    spare = sys.maxsize if cap is None else cap - survey.tokens(range(len(survey.entries)))
    plan = Plan(0, config.notes_budget or sys.maxsize, {}, {})
    if config.zones:
        plan = by_rounds.plan(survey, config.zones, plan.pair_tokens, forced=spare < 0)
    freed = survey.tokens(survey.folded_by(plan.boundary))
    if cap is not None and (
        spare < 0 or (freed and spare + freed < ROOMY_PAIR + len(survey.held) * 20)
    ):
        return by_tokens.plan(survey, cap, config.meter, plan._replace(forced=spare < 0))
    return plan if plan.boundary or plan.lightened else None


@dataclass(frozen=True)
class Cutter:
    survey: Survey
    plan: Plan
    config: Config
    cap: int | None
    shape: Shape
    archive: Keeper | None
    bound: bool  # the model refuses thinking that an edit has made stale

    def cut(self, summariser: Summariser | None) -> Task[Cut | None]:
        """None if it turns out that nothing changes."""
        survey, plan = self.survey, self.plan
        folds = bool(survey.folded_by(plan.boundary) or (plan.forced and survey.opening.notes))
        unmoved = Layout(list(range(len(survey.entries))), [], 0)
        layout = after_fold(survey, plan.boundary) if folds else unmoved
        staying = [item for item in layout.items if isinstance(item, int)]
        if layout.leaving and summariser and summariser.rests():
            if summariser.is_worth_waiting_for and not plan.forced:
                return None
            summariser = None
        fold = self._fold(layout) if folds else None
        failure = None
        if fold and summariser and layout.leaving:
            failure = yield from fold.summarise(summariser, plan.pair_tokens)
            if failure and summariser.is_worth_waiting_for and not plan.forced:
                return Cut([], [], [], [], failure)

        trail = self.archive.trail(survey.messages, survey.views) if self.archive else None
        changes = self._edits(layout, staying, trail.refs if trail else {}, folds=folds)
        if not (folds or changes):
            return None
        edited = {i: self.shape.edited(survey.messages[i], edit) for i, edit in changes.items()}
        if trail and edited and fold is None:
            trail.link(edited)
        slots: list[Slot] = []
        entries = []
        for item in layout.items:
            if isinstance(item, Said):
                slots.append(self.shape.say(*item, survey.messages))
                entries.append(self.config.meter.entry(View(*item)))
            elif item in edited:
                slots.append(Edited(item, changes[item]))
                entries.append(self.config.meter.entry(self.shape.view(edited[item])))
            else:
                slots.append(item)
                entries.append(survey.entries[item])
        if fold is None:
            return Cut(slots, entries, [], [], None)

        at = layout.items.index(NOTES)
        frame = 2 * MESSAGE_TOKENS + self.config.meter.count(ACKNOWLEDGEMENT)
        room = plan.pair_tokens - frame
        if self.cap is not None:
            room = min(room, self.cap - sum([entry.tokens for entry in entries]))
        chapter: tuple[list[str], str] = [], ""
        if trail:
            chapter = trail.close_chapter(staying, edited, layout.end, fold.title())
        notes = self.shape.say("user", fold.write(room, *chapter), survey.messages)
        slots[at], entries[at] = notes, self.config.meter.entry(self.shape.view(notes))
        pair = [at, layout.items.index(Said("assistant", ACKNOWLEDGEMENT))]
        return Cut(slots, entries, layout.leaving, pair, failure)

    def _fold(self, layout: Layout) -> Fold:
        survey, leaving = self.survey, set(layout.leaving)
        span = [index for index in survey.opening.body if index < layout.end]
        return Fold(
            survey.opening.notes,
            [(survey.entries[index], index in leaving) for index in span],
            [survey.views[index] for index in survey.opening.body if index >= layout.end],
            scorer=self.config.scorer or likelihood,
            unseen=survey.newest >= 0 and survey.steps[survey.newest].indexes[-1] in leaving,
            count=self.config.meter.count,
            capped=self.cap is not None,
        )

    def _edits(
        self, layout: Layout, staying: list[int], refs: dict[int, str], *, folds: bool
    ) -> dict[int, Edit]:
        survey, plan = self.survey, self.plan
        changes = edits.shrunk(survey, plan, staying, refs, self.config.meter.count)
        if folds or plan.stubs or plan.lightened:  # shrinking the newest results spoils nothing
            for index, edit in edits.stale(
                survey, staying, layout.leaving, bound=self.bound
            ).items():
                changes[index] = changes.get(index, Edit()).then(edit)
        return changes
