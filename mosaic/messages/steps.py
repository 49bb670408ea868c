"""Split a history into the parts that a cut must keep whole."""

from collections.abc import Sequence
from typing import NamedTuple

from mosaic.messages.view import View


class Step(NamedTuple):
    """A user's or system message, or an assistant's turn with all that answers it."""

    indexes: tuple[int, ...]
    role: str  # of its first message
    waiting: bool  # a result may still come, so the call must stay


def split(views: Sequence[View], indexes: Sequence[int]) -> list[Step]:
    """The steps of the messages at these indexes."""
    starts: list[int] = []
    made: dict[str, int] = {}  # where each call was made
    unanswered: dict[str, int] = {}
    running: dict[str, int] = {}
    calls = results = 0  # in the current step
    before = View("")
    for at, index in enumerate(indexes):
        seen = views[index]
        if not _joins(seen, before, results < calls):
            starts.append(at)
            calls = results = 0
        before = seen
        if not (seen.calls or seen.results or seen.opens or seen.needs):
            continue
        for call in seen.calls:
            made[call.id] = unanswered[call.id] = at
        running.update(dict.fromkeys(seen.opens, at))
        first = min([made.get(call_id, at) for call_id in seen.needs], default=at)
        for result in seen.results:
            called_at = unanswered.pop(result.id, running.pop(result.id, at))
            first = min(first, called_at)
            if result.status == "running":
                running[result.id] = called_at
        while starts[-1] > first:  # a late result still belongs with its call
            starts.pop()
        calls, results = calls + len(seen.calls), results + len(seen.results)
    waiting = set(running.values())
    if indexes and views[indexes[0]].item and views[indexes[0]].role == "tool":
        waiting.add(0)  # its call is in a response that the provider holds
    # An older call that has no result was interrupted, and will get none.
    newest = max((at for at in starts if views[indexes[at]].role != "system"), default=None)
    if newest is not None:
        last = [views[index] for index in indexes[newest:]]
        ended = sum([r.status != "running" for seen in last for r in seen.results])
        if ended < sum([len(seen.calls) for seen in last]):
            waiting.add(newest)
    return [
        Step(
            tuple(indexes[start:stop]),
            views[indexes[start]].role,
            bool(waiting) and not waiting.isdisjoint(range(start, stop)),
        )
        for start, stop in zip(starts, [*starts[1:], len(indexes)], strict=False)
    ]


def _joins(seen: View, before: View, unanswered: bool) -> bool:
    if seen.role != "assistant":
        return seen.role == "tool" and before.role in ("assistant", "tool")
    if before.role == "assistant":
        return (seen.item or before.item) and not before.compacts
    return seen.item and before.role == "tool" and unanswered
