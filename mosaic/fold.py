"""Write new notes from the old ones and the messages that are leaving, inside a budget."""

from dataclasses import dataclass
from functools import cached_property

from mosaic import narrative
from mosaic.history import Entry
from mosaic.ledger import LABEL, OUTPUT, Ledger
from mosaic.narrative import Narrative, Rank
from mosaic.notes import Notes
from mosaic.ranking import Focus, Ranking
from mosaic.summariser import Piece
from mosaic.tokens import Counter, head

_ASSISTANT = range(Rank.REPEAT, Rank.USER_ROUTINE)
_FIRST_CLAIM = range(Rank.USER_ROUTINE, Rank.STANDING + 1)
_NOTABLE = range(Rank.USER_DETAIL, Rank.STANDING + 1)
_ASSISTANT_DETAILS = range(Rank.ASSISTANT_DETAIL, Rank.ASSISTANT_DETAIL + 1)
_STANDING = range(Rank.STANDING, Rank.STANDING + 1)
CONTENTS_SHARE = 0.04
ASSISTANT_SHARE = 0.03  # what the assistant's quotes keep when the ledger wants the rest
SMALL_LEDGER = 200


@dataclass(frozen=True)
class Fold:
    old: Notes
    leaving: list[Entry]
    pieces: list[Piece]
    contents: list[str]  # the table of contents, oldest first
    chapter: str
    excerpt: str  # the newest result, when its step leaves too
    focus: Focus
    visible: list[str]  # texts that stay in the history
    count: Counter
    max_tokens: int  # for the text of the notes
    capped: bool

    def write(self) -> str:
        sections = (self.old.narrative or self._said, self._ledger.records, self.contents)
        quoted, listed, chapters = ("-" if section else "" for section in sections)
        room = self.max_tokens - self.count(Notes(quoted, listed, chapters, self.chapter).render())
        # Lines are priced one by one, and a counter need not add up, so the whole is checked.
        while room > 0:
            text = self._fill(room).render()
            if (excess := self.count(text) - self.max_tokens) <= 0:
                return text
            room -= excess + room // 100
        return Notes(chapter=self.chapter).render()

    def _fill(self, room: int) -> Notes:
        """Share out the room. Each claim leaves a part for the ledger, if that wants one."""
        excerpt = self._excerpt(room)
        contents = self._newest_chapters(int(room * CONTENTS_SHARE))
        room -= self.count(excerpt + contents)
        wanted = min(self._ledger_tokens, self._ranking.notable_tokens + SMALL_LEDGER)
        for_ledger = min(wanted, int(room * self._ledger_share))
        for_details = self._narrative.fit(_ASSISTANT_DETAILS, room // 10)[1]
        # The user's small talk yields to the assistant's details; nothing else of the user's does.
        notable = self._narrative.fit(_NOTABLE, room - for_ledger)[1] if for_details else 0
        said, used = self._narrative.fit(
            _FIRST_CLAIM, max(notable, room - for_ledger - for_details)
        )
        room -= used
        spare = max(min(int(room * ASSISTANT_SHARE), room - for_ledger), room - wanted)
        replied, used = self._narrative.fit(_ASSISTANT, min(spare, self._assistant_tokens))
        texts = self._narrative.texts(said + replied)
        visible = [*texts[-len(self._said) - 1 :], *self.visible]
        records = self._ranking.select(min(room - used, self._ledger_tokens), self.count, visible)
        ledger = [*(line for record in records for line in record.render()), excerpt]
        return Notes("\n".join(texts), "\n".join(filter(None, ledger)), contents, self.chapter)

    @cached_property
    def _said(self) -> list[str]:
        said = []
        for speeches, summary in self.pieces:
            said += narrative.summary_lines(summary, self.max_tokens // 4, self.count)
            for role, text, _ in speeches:
                if role in ("user", "assistant"):
                    said += narrative.quotes(role, text, summary)
        return said

    @cached_property
    def _narrative(self) -> Narrative:
        old = self.old.narrative.split("\n") if self.old.narrative else []
        return Narrative(old, self._said, self.count)

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._ledger.records.values(), self.focus)

    @cached_property
    def _ledger(self) -> Ledger:
        ledger = Ledger(self.old.ledger)
        ledger.add(entry.view for entry in self.leaving)
        return ledger

    @cached_property
    def _tool_tokens(self) -> int:
        return sum(e.tokens for e in self.leaving if e.view.calls or e.view.results)

    @property
    def _ledger_share(self) -> float:
        """What the ledger keeps when the narrative wants it all: more for an agent than a chat."""
        if not self.capped:
            return 1 / 16
        traffic = self._tool_tokens / max(sum(entry.tokens for entry in self.leaving), 1)
        return min(max(traffic / 2, 1 / 8), 1 / 3)

    @cached_property
    def _ledger_tokens(self) -> int:
        """The most that the ledger may take. Without a cap, room alone is no reason to grow."""
        if not self._ledger.records:
            return 0
        old, traffic = self.count(self.old.ledger), self._tool_tokens
        if self.capped:
            return old + max(traffic, SMALL_LEDGER * (not old))
        if not any(piece.summary for piece in self.pieces):
            return old + max(traffic // 2, SMALL_LEDGER * (not old))
        # Beside a summary, as much as the tool traffic of three rounds.
        rounds = sum(entry.view.role == "user" for entry in self.leaving)
        return max(SMALL_LEDGER, old, 3 * traffic // max(rounds, 10))

    @cached_property
    def _assistant_tokens(self) -> int:
        """The assistant's quotes grow by at most half of what it said, so that a fold shrinks."""
        speeches = (speech for piece in self.pieces for speech in piece.speeches)
        said = sum(speech.tokens for speech in speeches if speech.role == "assistant")
        return self._narrative.old_tokens(_ASSISTANT) + max(said // 2, 100)

    def _excerpt(self, room: int) -> str:
        if not self.excerpt:
            return ""
        room -= self._narrative.fit(_STANDING, room // 2)[1]
        lines = [OUTPUT + line for line in self.excerpt.splitlines() if line.strip()]
        return head("\n".join([f"{LABEL}(the newest result)", *lines]), room * 2 // 3, self.count)

    def _newest_chapters(self, max_tokens: int) -> str:
        kept: list[str] = []
        for line in reversed(self.contents):
            max_tokens -= self.count(line + "\n")
            if max_tokens < 0 and kept:
                break
            kept.append(line)
        return "\n".join(reversed(kept))
