"""The edits of the messages that stay: shrunken results, and what a cut makes stale."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from mosaic.cuts.plan import Plan
from mosaic.cuts.survey import Survey
from mosaic.cuts.trimming import has_open_reasoning
from mosaic.messages.view import Edit
from mosaic.notes.details import gist
from mosaic.notes.focus import Focus
from mosaic.notes.trim import excerpt_of, stub_of
from mosaic.tokens.counters import Counter


def shrunk(
    survey: Survey, plan: Plan, staying: Sequence[int], refs: Mapping[int, str], count: Counter
) -> dict[int, Edit]:
    stays, texts = set(staying), defaultdict(list)
    for (index, number), tokens in plan.stubs.items():
        if index in stays:
            result = survey.views[index].results[number]
            texts[index].append((number, stub_of(result, tokens, count, refs.get(index, ""))))
    views = [survey.views[i] for i in survey.opening.body] if plan.excerpts else []
    focus = Focus.of(views, [seen.text for seen in reversed(views) if seen.role == "user"])
    for (index, number), tokens in plan.excerpts.items():
        result = survey.views[index].results[number]
        texts[index].append((number, excerpt_of(result, tokens, count, refs.get(index, ""), focus)))
    edits = {index: Edit(tuple(results)) for index, results in texts.items()}
    for index in stays.intersection(plan.lightened):
        if has_open_reasoning(survey.entries[index]):
            shorter = Edit(reasoning=gist(survey.views[index].reasoning))
            edits[index] = edits.get(index, Edit()).then(shorter)
    return edits


def stale(
    survey: Survey, staying: Sequence[int], leaving: Sequence[int], *, bound: bool
) -> dict[int, Edit]:
    """A signature covers all before it, and a citation counts the documents before it.

    Thinking may not go missing from the middle, so it all goes, except where the provider needs
    it or the user pinned it. A model that is `bound` to the prefix would refuse even that.
    """
    views, edits = survey.views, {}
    spared = set() if bound else {*survey.indexes(survey.pinned), *_newest_thinking(survey)}
    if survey.newest >= 0 and survey.steps[survey.newest].waiting:
        spared.update(survey.steps[survey.newest].indexes)
    uncite = any(views[index].citable for index in leaving)
    pinned = set(survey.indexes(survey.pinned))
    for index in staying:
        seen = views[index]
        edit = Edit(
            unsign=seen.signed and index not in spared,
            uncite=seen.cites and uncite and index not in pinned,
        )
        if edit != Edit():
            edits[index] = edit
    return edits


def _newest_thinking(survey: Survey) -> list[int]:
    """Inside a tool round, the model goes on from its latest thinking."""
    if survey.newest < 0 or survey.views[survey.steps[survey.newest].indexes[-1]].role != "tool":
        return []
    for index in reversed(survey.opening.body):
        if survey.views[index].signed:
            return [index]
        if survey.views[index].role == "user":
            break
    return []
