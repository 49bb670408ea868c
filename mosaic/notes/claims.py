"""Share the room of the notes among their parts, in the order of their claims."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from mosaic.notes import text
from mosaic.notes.excerpts import Excerpts
from mosaic.notes.names import NameList
from mosaic.notes.packing import Offer, Packer, Piece
from mosaic.notes.record import Record
from mosaic.notes.state import State
from mosaic.notes.units import Kind, Notes, Unit
from mosaic.tokens.counters import Counter


class Ceilings(NamedTuple):
    """Shares of the room. What one claim leaves unused goes to those after it."""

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
    effects: float = 0.4  # further calls that did something, after the likeliest files
    files: float = 0.1  # however unlikely they are to be quoted; likely ones may have the rest
    names: float = 0.065
    # The most for one unit.
    message: float = 0.3
    state_item: float = 0.09
    reply: float = 0.06


CEILINGS = Ceilings()
# In small notes a share is too little to say anything, so these claims grow, up to half the room.
LEAST_TOKENS = {"first_task": 400, "opening": 400, "by_tool": 200, "state": 300, "contents": 60}
LEAST_TOKENS |= {"upshots": 150, "approved": 150, "message": 150, "state_item": 200, "reply": 150}
FEWEST_FOR_NAMES = 20
# A part of a file must have this chance of being quoted, for each character, over the room.
WORTH_ITS_ROOM, USUAL_ROOM = 0.24, 20_000
WELL_WORTH = 4e-5  # the same chance, for a part that comes before more of the plan and the story
USUAL_PLAN = USUAL_STORY = 2000  # tokens that these may grow to in small notes


@dataclass(frozen=True)
class Claims:
    record: Record
    state: State
    excerpts: Excerpts
    names: NameList
    unseen: Unit | None
    contents: Sequence[str]
    steps: int
    count: Counter
    growth: int  # the most for what follows the state, so that every fold saves something
    talk_share: float  # of the room, that the talk may fill when files leave it unused
    summaries_lead: bool  # they stand for the talk, and have no ceiling

    def packed(self, room: int) -> Notes:
        packer = Packer(room)
        most = Ceilings._make(
            max(share * room, min(LEAST_TOKENS.get(name, 0), room / 2))
            for name, share in CEILINGS._asdict().items()
        )
        self._take_user_words(packer, most)
        state = self._take_state(packer, most)
        packer.room = grown = min(room, packer.spent + self.growth)
        packer.take(self.record.upshots(most.reply), most.upshots)
        packer.take(self.record.story(packer, most.reply), most.story)
        self._take_the_rest(packer, most, state, WORTH_ITS_ROOM / max(room, USUAL_ROOM))

        # Where tools take little, their room goes back to the talk. Elsewhere the cut is deeper.
        packer.room = room
        packer.take(self.record.later(packer, packer.left, most.message), room, as_a_run=True)
        packer.take(self.record.summaries(most.summaries), room)
        for_talk = min(grown, room * self.talk_share) - packer.spent
        if for_talk > room / 50:
            packer.take(self.record.story(packer, most.message), for_talk)
        return Notes(
            (*self.record.chosen(packer), *packer.forms(["unseen"])),
            packer.forms(("state", n) for n in range(len(state))),
            self.excerpts.chosen(packer),
            self.names.chosen(packer),
            packer.forms(("chapter", line) for line in self.contents),
            self.steps,
        )

    def _take_user_words(self, packer: Packer, most: Ceilings) -> None:
        record, room = self.record, packer.room
        packer.take(record.first_task(most.first_task), room)
        packer.take(record.opening(most.opening, most.message), room, as_a_run=True)
        if self.unseen:
            packer.take([[record.piece("unseen", self.unseen, most.unseen)]], room)
        packer.take(record.answers_by_tool(most.state_item), most.by_tool)
        for_user = max(most.user - packer.spent, most.user / 2)
        for_summaries = packer.left if self.summaries_lead else most.summaries
        packer.take(record.summaries(for_summaries), for_summaries)
        for_user = min(for_user, packer.left - most.state)
        packer.take(record.later(packer, for_user, most.message), for_user, as_a_run=True)
        packer.take(record.approved(packer, most.approved), most.approved)

    def _take_state(self, packer: Packer, most: Ceilings) -> list[Unit]:
        units = self.state.units(list_chars=int(2 * most.state_item))
        pieces = (self.record.piece(("state", n), u, most.state_item) for n, u in enumerate(units))
        packer.take(([piece] for piece in pieces), most.state)
        packer.take(map(self._chapter, reversed(self.contents)), most.contents, as_a_run=True)
        return units

    def _take_the_rest(
        self, packer: Packer, most: Ceilings, state: list[Unit], least_worth: float
    ) -> None:
        """The likeliest files, what the ceilings above cut short, other files, and names."""
        record, for_names, lines = self.record, min(most.names, packer.left / 4), set[str]()

        def take(offers: Iterable[Offer], ceiling: float = inf) -> None:
            packer.take(offers, min(ceiling, packer.left - for_names))

        take(self.excerpts.offers(packer, 0, lines), most.files)
        take(self.excerpts.offers(packer, WELL_WORTH, lines))
        plans = ((n, unit) for n, unit in enumerate(state) if unit.kind is Kind.PLAN)
        take([record.piece(("state", n), plan, USUAL_PLAN)] for n, plan in plans)
        take(record.effects(most.reply), most.effects)
        take(record.story(packer, most.reply), USUAL_STORY - most.story)
        take(self.excerpts.offers(packer, least_worth, lines))
        packer.take(self.names.offers(packer), for_names * (for_names > FEWEST_FOR_NAMES))

    def _chapter(self, line: str) -> Offer:
        heading = Piece(text.CONTENTS, None, self.count(text.CONTENTS + "\n"))
        return [heading, Piece(("chapter", line), line, self.count(line + "\n"))]
