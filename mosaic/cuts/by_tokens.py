"""Cuts by tokens. They are rare and deep, since each one forfeits the provider's prompt cache."""

from collections.abc import Mapping

from mosaic.cuts.opening import ACKNOWLEDGEMENT, BRIDGE
from mosaic.cuts.plan import SHARES, Place, Plan
from mosaic.cuts.survey import Survey
from mosaic.cuts.trimming import stubs_for
from mosaic.errors import BudgetError
from mosaic.notes.seal import LONGEST_EMPTY
from mosaic.notes.stubs import LONGEST_HEADER, is_retrieval
from mosaic.tokens.meter import MESSAGE_TOKENS, Meter

HEADINGS = 150  # tokens that notes take beyond what they quote
SMALL_NOTES = 12_000  # tokens; below this, every file that the notes lose is soon missed


def plan(survey: Survey, cap: int, meter: Meter, by_rounds: Plan) -> Plan:
    """Choose what folds, and which results shrink, so that all fits `cap`."""
    steps, newest = survey.steps, survey.newest
    stubs = dict(by_rounds.stubs)
    for number in survey.held - survey.pinned - {newest}:
        if survey.tokens(steps[number].indexes) > cap * SHARES.held_step:
            stubs |= stubs_for(survey.entries, steps[number].indexes)
    sizes = _sizes(survey, stubs)
    rigid = newest < 0 or newest in survey.pinned or steps[newest].role == "user"
    held = survey.held if rigid else survey.held - {newest}
    old = survey.tokens(survey.opening.pair)
    notable = old + sum([sizes[n] for n in range(newest) if n not in held])
    floor = (
        _notes_floor(min(notable + HEADINGS, by_rounds.pair_tokens), cap, meter) if notable else 0
    )
    fixed = survey.tokens(range(survey.opening.system)) + sum([sizes[n] for n in held])
    if notable:
        fixed += bridge_tokens(survey, meter)
    room = cap - fixed
    if room < floor:
        raise _too_large("the system, pinned and latest user messages", fixed, floor, cap)

    # What the notes lose is gone for good, so a long user message takes from the steps first.
    tools = min(2 * _tool_share(survey), 1)
    for_tools = max(room * SHARES.notes, min(room * SHARES.small_notes, SMALL_NOTES))
    share = room * SHARES.chat_notes * (1 - tools) + for_tools * tools
    share = max(share, min(old, cap * SHARES.notes, room * SHARES.after_cut))
    pair = max(min(by_rounds.pair_tokens, int(share)), floor)
    excerpts: dict[Place, int] = {}
    unseen = 0
    if not rigid:
        least = max(
            min(pair, int(room * SHARES.least_notes), 2 * notable + HEADINGS * bool(notable)), floor
        )
        excerpts, unseen = _fit_newest(survey, room, least, floor, meter)
        if unseen > room - floor and newest in survey.held:
            raise _too_large("the protected messages and the open call", fixed + unseen, floor, cap)
        if unseen > room - floor:
            if room < (floor := _notes_floor(by_rounds.pair_tokens, cap, meter)):
                raise _too_large("the system, pinned and latest user messages", fixed, floor, cap)
            pair = max(min(by_rounds.pair_tokens, int(room * SHARES.after_cut)), floor)
            return Plan(len(steps), pair, stubs, {}, forced=True)
        pair = min(pair, max(least, int(room * SHARES.after_cut) - unseen))

    whole = fixed + unseen + notable
    if not old and whole <= (cap if notable <= floor else cap * SHARES.after_cut):
        boundary = 0  # shrinking the newest results is enough
    else:
        spare = int(room * SHARES.after_cut) - pair - unseen
        tail = int(room * (SHARES.chat_tail + (SHARES.tail - SHARES.chat_tail) * tools)) - unseen
        boundary = _tail_start(survey, sizes, min(tail, spare), spare)
        if survey.compaction < newest:  # the provider would ignore notes that came before it
            boundary = max(boundary, survey.compaction + 1)
    boundary = max(boundary, by_rounds.boundary)
    return Plan(boundary, pair, stubs, excerpts, by_rounds.lightened, forced=by_rounds.forced)


def _notes_floor(wanted: int, cap: int, meter: Meter) -> int:
    """The tokens that the notes keep, whatever else wants the room."""
    empty = 2 * MESSAGE_TOKENS + meter.count(ACKNOWLEDGEMENT) + meter.count(LONGEST_EMPTY)
    return max(min(wanted, int(cap * SHARES.floor)), empty)


def _too_large(what: str, needed: int, floor: int, cap: int) -> BudgetError:
    notes = f" and the notes {floor:,}" if floor else ""
    return BudgetError(
        f"{what} need {needed:,} tokens{notes}, but max_tokens leaves {cap:,}: "
        "raise max_tokens, shorten those messages or pin fewer "
        "(tools, any reserve and a margin for the provider's count come off max_tokens first)"
    )


def _sizes(survey: Survey, stubs: Mapping[Place, int]) -> list[int]:
    """The most tokens that each step takes once its stubs are made."""
    tokens = [entry.tokens for entry in survey.entries]
    for (index, number), kept in stubs.items():
        tokens[index] -= survey.entries[index].result_tokens[number] - kept
    return [sum([tokens[index] for index in step.indexes]) for step in survey.steps]


def _tool_share(survey: Survey) -> float:
    entries = [survey.entries[index] for index in survey.opening.body]
    tools = sum([entry.tokens for entry in entries if entry.view.calls or entry.view.results])
    return tools / max(sum([entry.tokens for entry in entries]), 1)


def bridge_tokens(survey: Survey, meter: Meter) -> int:
    """One may come after the notes, and one after each step that stays before the newest."""
    most = 1 + sum(survey.steps[n].role != "system" for n in survey.held if n < survey.newest)
    return most * (MESSAGE_TOKENS + meter.count(BRIDGE))


def _tail_start(survey: Survey, sizes: list[int], tail: int, spare: int) -> int:
    """The first step that stays. `tail` is for the steps before the newest; `spare` is the most."""
    steps, newest = survey.steps, max(survey.newest, 0)
    start, used = newest, 0
    while start:
        used += 0 if start - 1 in survey.held else sizes[start - 1]
        # A new question is often about the reply before it, and a reply reads best with its ask.
        wanted = steps[start].role == "user" and start == newest
        wanted = wanted or (steps[start - 1].role == "user" and start < newest)
        if used > (spare if wanted else tail):
            break
        start -= 1
    return start


def _fit_newest(
    survey: Survey, room: int, for_notes: int, floor: int, meter: Meter
) -> tuple[dict[Place, int], int]:
    """The results of the newest step that must shrink, and the step's size after that."""
    indexes = survey.steps[survey.newest].indexes
    total = survey.tokens(indexes)
    if total <= room - for_notes:
        return {}, total
    results = {
        (index, number): result
        for index in indexes
        for number, result in enumerate(survey.views[index].results)
        if result.editable
    }
    sizes = {(i, n): survey.entries[i].result_tokens[n] for i, n in results}
    header = meter.count(LONGEST_HEADER)
    least = {place: min(size, header) for place, size in sizes.items()}
    rest = total - sum(sizes.values())
    # What must not be lost has first claim: fresh retrievals, then the newest result.
    fetches = {c.id for i in indexes for c in survey.views[i].calls if is_retrieval(c.name)}
    shares = dict(least)
    for place in list(results)[-1:]:
        shares[place] = min(sizes[place], max(least[place], int(room * SHARES.newest_result)))
    for place, result in results.items():
        if result.id in fetches and sizes[place] < room * SHARES.retrieval:
            shares[place] = sizes[place]
    open_call = survey.newest in survey.held
    if rest + sum(shares.values()) > room - (floor if open_call or fetches else for_notes):
        if not open_call:
            return {}, room + 1
        shares = least
    spare = min(room - for_notes, int(room * SHARES.after_cut)) - rest - sum(shares.values())
    for done, place in enumerate(sorted(results, key=lambda p: sizes[p] - shares[p])):
        extra = min(sizes[place] - shares[place], max(spare, 0) // (len(results) - done))
        shares[place] += extra
        spare -= extra
    shrunk = {place: share for place, share in shares.items() if share < sizes[place]}
    return shrunk, rest + sum(shares.values())
