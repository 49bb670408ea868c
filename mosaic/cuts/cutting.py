"""One cut: plan it, ask the summariser, archive the originals, trim, and write the notes."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from mosaic.config import Config
from mosaic.cuts import by_rounds, by_tokens, edits
from mosaic.cuts.layout import NOTES, Layout, Said, after_fold
from mosaic.cuts.opening import ACKNOWLEDGEMENT
from mosaic.cuts.plan import Plan
from mosaic.cuts.resuming import Edited, Slot
from mosaic.cuts.survey import Survey
from mosaic.keeping import Keeper, Shelf
from mosaic.messages.shape import Shape
from mosaic.messages.view import Edit, Message
from mosaic.notes.fold import Fold
from mosaic.notes.scoring import likelihood
from mosaic.notes.summariser import Setbacks, Summariser
from mosaic.tasks import Task
from mosaic.tokens.meter import Entry

SETBACKS = "setbacks"
ROOMY_PAIR = 256  # a fold by rounds that the cap leaves less than this becomes a cut by tokens


class Scene(NamedTuple):
    """All that a cut depends on, beside the messages."""

    config: Config
    cap: int | None
    shape: Shape
    archive: Keeper | None
    bound: bool  # the model refuses thinking that an edit has made stale


class Cut(NamedTuple):
    slots: Sequence[Slot] = ()  # empty if the summariser failed, and nothing was replaced
    entries: Sequence[Entry] = ()
    leaving: Sequence[int] = ()
    pair: Sequence[int] = ()  # where the new notes and their acknowledgement are, after a fold
    failure: Exception | None = None
    squeezed: int = 0  # tokens that the notes lost to protected messages, if that is most of them


def cut(
    messages: list[Message], entries: list[Entry], scene: Scene, memory: Shelf
) -> Task[Cut | None]:
    """None if it turns out that nothing is due."""
    survey = Survey.of(messages, entries, scene.config.pin)
    plan = _plan(survey, scene)  # nothing is written or asked before this has succeeded
    if plan is None:
        return None
    if not (survey.folded_by(plan.boundary) or (plan.forced and survey.opening.notes)):
        unmoved = Layout(list(range(len(messages))), [], 0)
        return _carry_out(survey, plan, unmoved, None, scene)
    layout = after_fold(survey, plan.boundary)
    fold, failure = _fold(survey, layout, scene), None
    if scene.config.call_llm and layout.leaving:
        summariser = Summariser(scene.config, memory.find([SETBACKS]) or Setbacks())
        if not (rests := summariser.rests()):
            failure = yield from fold.summarise(summariser, plan.pair_tokens)
        memory.keep(SETBACKS, summariser.setbacks)
        if (rests or failure) and summariser.is_worth_waiting_for and not plan.forced:
            return Cut(failure=failure) if failure else None
    made = _carry_out(survey, plan, layout, fold, scene)
    return made and made._replace(failure=failure)


def _plan(survey: Survey, scene: Scene) -> Plan | None:
    config, cap = scene.config, scene.cap
    spare = sys.maxsize if cap is None else cap - survey.tokens(range(len(survey.entries)))
    plan = Plan(0, config.notes_budget or sys.maxsize, {}, {})
    if config.zones:
        plan = by_rounds.plan(survey, config.zones, plan.pair_tokens, forced=spare < 0)
    freed = survey.tokens(survey.folded_by(plan.boundary))
    cramped = freed and spare + freed < ROOMY_PAIR + by_tokens.bridge_tokens(survey, config.meter)
    if cap is not None and (spare < 0 or cramped):
        return by_tokens.plan(survey, cap, config.meter, plan._replace(forced=spare < 0))
    return plan if plan.boundary or plan.lightened else None


def _fold(survey: Survey, layout: Layout, scene: Scene) -> Fold:
    body, leaving = survey.opening.body, set(layout.leaving)
    return Fold(
        survey.opening.notes,
        [(survey.entries[index], index in leaving) for index in body if index < layout.end],
        [survey.views[index] for index in body if index >= layout.end],
        count=scene.config.meter.count,
        scorer=scene.config.scorer or likelihood,
        capped=scene.cap is not None,
        unseen=survey.newest >= 0 and survey.steps[survey.newest].indexes[-1] in leaving,
    )


def _carry_out(
    survey: Survey, plan: Plan, layout: Layout, fold: Fold | None, scene: Scene
) -> Cut | None:
    meter, shape, messages = scene.config.meter, scene.shape, survey.messages
    staying = [item for item in layout.items if isinstance(item, int)]
    trail = scene.archive.trail(messages, survey.views) if scene.archive else None
    changes = edits.shrunk(survey, plan, staying, trail.refs if trail else {}, meter.count)
    if fold or plan.stubs or plan.lightened:  # shrinking the newest results spoils nothing
        for index, edit in edits.stale(survey, staying, layout.leaving, bound=scene.bound).items():
            changes[index] = changes.get(index, Edit()).then(edit)
    edited = {index: shape.edited(messages[index], edit) for index, edit in changes.items()}
    if trail and edited and fold is None:
        trail.link(edited)

    slots: list[Slot] = []
    entries = []
    for item in layout.items:
        if isinstance(item, Said):
            slots.append(shape.say(*item, messages))
            entries.append(meter.entry(shape.view(shape.say(*item, messages))))
        elif item in edited:
            slots.append(Edited(item, changes[item]))
            entries.append(meter.entry(shape.view(edited[item])))
        else:
            slots.append(item)
            entries.append(survey.entries[item])
    if fold is None:
        return Cut(slots, entries) if changes else None

    at, reply = map(layout.items.index, (NOTES, Said("assistant", ACKNOWLEDGEMENT)))
    room = plan.pair_tokens - entries[at].tokens - entries[reply].tokens
    if scene.cap is not None:
        room = min(room, scene.cap - sum([entry.tokens for entry in entries]))
    chapter = trail.close_chapter(staying, edited, layout.end, fold.title()) if trail else ([], "")
    written, tokens = fold.write(room, *chapter)
    slots[at] = notes = shape.say("user", written, messages)
    entries[at] = Entry(shape.view(notes), entries[at].tokens + tokens)
    lost = survey.tokens(survey.opening.pair) - room
    return Cut(slots, entries, layout.leaving, (at, reply), squeezed=lost if lost > room else 0)
