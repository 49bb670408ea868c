"""Cuts by tokens. They are rare and deep, since each one forfeits the provider's prompt cache."""

from typing import NamedTuple

from mosaic.draft import Draft, indexes_of
from mosaic.errors import BudgetError
from mosaic.shapes import with_results
from mosaic.steps import Step
from mosaic.stubs import RETRIEVAL_TOOLS, stub
from mosaic.trim import excerpt

# Shares of the room, which is the cap less the protected messages.
NOTES = 0.43
AFTER_CUT = 0.545  # the notes and the verbatim steps together
LEAST_NOTES = 0.38  # the notes give way down to this for a large newest step, which has the rest
NEWEST_RESULT = 0.34  # the least that an oversized newest result keeps
ROOMY = 0.8  # no cut leaves more, or the next step would force another


class Plan(NamedTuple):
    boundary: int  # steps before this one fold, unless they are anchored
    pair_tokens: int


def plan_to_fit(draft: Draft, cap: int, by_rounds: Plan) -> Plan:
    """Choose what folds, and shrink the newest results if they are too large."""
    steps, opening = draft.steps, draft.opening
    least_boundary, heavy_budget = by_rounds
    for step in steps[:-1]:
        if step.anchored and not step.protected and draft.tokens(step.indexes) > cap / 8:
            for index in step.indexes:
                draft.lighten(index)
    held = [s for s in steps if s.protected or (s.anchored and s is not steps[-1])]
    fixed = draft.tokens([*range(opening.system), *indexes_of(held)])
    if (room := cap - fixed) < 0:
        raise too_large("the system, pinned and latest user messages need", fixed, cap)
    old = draft.tokens(range(opening.system, opening.end))
    # What the notes lose is gone for good, so a long user message takes from the steps first.
    pair = min(heavy_budget, int(max(room * NOTES, min(old, cap * NOTES, room * ROOMY))))
    tail = int(room * AFTER_CUT) - pair
    newest = 0
    if steps and not steps[-1].protected:
        rest = old + draft.tokens(indexes_of(step for step in steps[:-1] if not step.anchored))
        for_notes = min(pair, int(room * LEAST_NOTES), 2 * rest)
        if not _fit_newest(draft, room, for_notes):
            if steps[-1].anchored:
                needed = fixed + draft.tokens(steps[-1].indexes)
                raise too_large("the protected messages and the pending call need", needed, cap)
            return Plan(len(steps), min(heavy_budget, int(room * ROOMY)))
        newest = draft.tokens(steps[-1].indexes)
    start = _tail_start(draft, tail - newest)
    if (
        len(steps) > 1
        and steps[-1].opens_round
        and _tail_start(draft, int(room * ROOMY) - pair) < start
    ):
        start = min(start, len(steps) - 2)  # a new question is often about the reply before it
    boundary = max(least_boundary, start)
    if not opening.notes and draft.tokens(range(len(draft.entries))) <= cap * ROOMY:
        boundary = least_boundary  # shrinking the newest result was enough
    _anchor_opener(steps, boundary)
    return Plan(boundary, pair)


def too_large(what: str, needed: int, cap: int) -> BudgetError:
    return BudgetError(
        f"{what} {needed:,} tokens, but max_tokens leaves {cap:,}: "
        "raise max_tokens, shorten those messages or pin fewer"
    )


def _tail_start(draft: Draft, max_tokens: int) -> int:
    """The earliest step from which the rest fits, along with the message that opens its round."""
    steps = draft.steps
    costs = [0 if step.anchored else draft.tokens(step.indexes) for step in steps[:-1]]
    remaining, opener = sum(costs), 0
    for number, cost in enumerate(costs):
        if steps[number].opens_round:
            opener = 0
        if remaining + opener <= max_tokens:
            return number
        if steps[number].opens_round:
            opener = cost
        remaining -= cost
    return len(costs)


def _anchor_opener(steps: list[Step], boundary: int) -> None:
    """Strict chat templates want a user's message between the pair and an assistant's."""
    if steps and not steps[boundary].opens_round:
        opener = next((step for step in reversed(steps[:boundary]) if step.opens_round), None)
        if opener:
            opener.anchored = True


def _fit_newest(draft: Draft, room: int, for_notes: int) -> bool:
    """Shrink the newest step's results as needed. False if the step cannot stay."""
    step, meter = draft.steps[-1], draft.meter
    total = draft.tokens(step.indexes)
    if total <= room - for_notes:
        return True
    views = {index: draft.entries[index].view for index in step.indexes}
    results = {(i, n): r for i, seen in views.items() for n, r in enumerate(seen.results)}
    sizes = {place: meter.result(result) for place, result in results.items()}
    least = {
        (i, n): min(sizes[i, n], meter.count(stub("", result.id, draft.refs.get(i, ""))))
        for (i, n), result in results.items()
    }
    calls = total - sum(sizes.values())
    # What must not be lost has first claim: fresh retrievals, then the newest result.
    retrievals = {c.id for seen in views.values() for c in seen.calls if c.name in RETRIEVAL_TOOLS}
    claims = {p: sizes[p] for p, r in results.items() if r.id in retrievals and sizes[p] < room / 2}
    for place in list(results)[-1:]:
        claims.setdefault(place, min(sizes[place], max(least[place], int(room * NEWEST_RESULT))))
    shares = least | claims
    limit = room - (for_notes // 3 if step.anchored or retrievals else for_notes)
    if calls + sum(shares.values()) > limit:
        if not step.anchored:
            return False
        shares = least
    spare = min(room - for_notes, int(room * ROOMY)) - calls - sum(shares.values())
    smallest_first = sorted(results, key=lambda place: sizes[place] - shares[place])
    for done, place in enumerate(smallest_first):
        extra = min(sizes[place] - shares[place], max(spare, 0) // (len(results) - done))
        shares[place] += extra
        spare -= extra
    for (index, number), result in results.items():
        if (share := shares[index, number]) < sizes[index, number]:
            text = excerpt(result, share, meter.count, draft.refs.get(index, ""), draft.focus)
            draft.edit(index, with_results(draft.messages[index], {number: text}))
    return draft.tokens(step.indexes) <= room
