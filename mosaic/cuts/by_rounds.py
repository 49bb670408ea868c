"""Cuts by rounds. Work is due by backlog, so a history of any length compresses."""

from mosaic.config import Zones
from mosaic.cuts.plan import Plan
from mosaic.cuts.survey import Survey
from mosaic.cuts.trimming import is_bulky, stubs_for


def plan(survey: Survey, zones: Zones, pair_tokens: int, *, forced: bool) -> Plan:
    """The fold that is due, and the trimming that is due or that goes along with another cut."""
    boundary = _fold_boundary(survey, zones)
    overdue = _bulky(survey, 0, zones.light_start + zones.light_window - 1)
    light = _bulky(survey, boundary, zones.light_start) if forced or boundary or overdue else []
    return Plan(boundary, pair_tokens, stubs_for(survey.entries, light), {}, tuple(light))


def _older_than(survey: Survey, rounds: int) -> int:
    """How many steps come before the newest rounds."""
    starts = [n for n, step in enumerate(survey.steps) if step.role == "user"]
    return [*starts, len(survey.steps)][-rounds - 1] if rounds < len(starts) else 0


def _fold_boundary(survey: Survey, zones: Zones) -> int:
    boundary = _older_than(survey, zones.heavy_start)
    due, current = set(), 0
    for number, step in enumerate(survey.steps[:boundary]):
        current += step.role == "user"
        if number not in survey.held:
            due.add(max(current, 1))
    return boundary if len(due) >= zones.heavy_window else 0


def _bulky(survey: Survey, boundary: int, spared_rounds: int) -> list[int]:
    # The newest step is always spared: the model has not seen its results yet.
    stop = min(_older_than(survey, spared_rounds), survey.newest)
    steps = (number for number in range(boundary, stop) if number not in survey.pinned)
    return [index for index in survey.indexes(steps) if is_bulky(survey.entries[index])]
