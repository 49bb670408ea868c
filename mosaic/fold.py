"""Write new notes from the old ones and the messages that are leaving, inside a budget."""

from dataclasses import dataclass
from functools import cached_property

from mosaic import log
from mosaic.history import Entry
from mosaic.ledger import LABEL, OUTPUT, Ledger
from mosaic.log import Line, Rank
from mosaic.notes import Notes
from mosaic.ranking import Focus, select
from mosaic.summary import Piece
from mosaic.tokens import Counter, head

_ASSISTANT = range(Rank.REPEAT, Rank.USER_ROUTINE)
_USER = range(Rank.USER_ROUTINE, Rank.SUMMARY)
_PROSE = range(Rank.SUMMARY, Rank.STANDING + 1)
_STANDING = range(Rank.STANDING, Rank.STANDING + 1)
CONTENTS_SHARE = 0.04
ASSISTANT_SHARE = 0.03  # what the assistant's quotes keep when the ledger wants the rest
SMALL_LEDGER = 256


@dataclass(frozen=True)
class Fold:
    old: Notes
    leaving: list[Entry]
    pieces: list[Piece]
    contents: list[str]  # the table of contents, oldest first
    chapter: str
    excerpt: str  # the newest result, when its step leaves too
    focus: Focus
    visible: str  # text that stays in the history
    count: Counter
    capped: bool

    def write(self, max_tokens: int) -> str:
        log_, ledger, contents = (
            "-" * bool(s) for s in (self._lines, self._ledger_tokens, self.contents)
        )
        room = max_tokens - self.count(Notes(log_, ledger, contents, self.chapter).render())
        # Lines are priced one by one, and a counter need not add up, so the whole is checked.
        while room > 0:
            text = self._fill(room).render()
            if (excess := self.count(text) - max_tokens) <= 0:
                return text
            room -= excess + room // 100
        return Notes(chapter=self.chapter).render()

    def _fill(self, room: int) -> Notes:
        """Share out the room. Each claim leaves a part for the ledger, if that wants one."""
        lines, wanted = self._lines, self._ledger_tokens
        excerpt = self._excerpt(room - min(log.tokens(lines, _STANDING), room // 2))
        contents = self._newest_chapters(int(room * CONTENTS_SHARE))
        room -= self.count(excerpt + contents)
        for_ledger = min(wanted, room // 3 if self.capped else room // 16)
        for ranks in (_PROSE, _USER):
            lines = log.evict(lines, ranks, room - for_ledger)
            room -= log.tokens(lines, ranks)
        spare = max(min(int(room * ASSISTANT_SHARE), room - for_ledger), room - wanted)
        lines = log.evict(lines, _ASSISTANT, min(spare, self._assistant_tokens))
        room -= log.tokens(lines, _ASSISTANT)
        texts, ledger = [line.text for line in lines], []
        if wanted:
            visible = "\n".join([*texts[-len(self._said) - 1 :], self.visible])
            records = list(self._ledger.records.values())
            for record in select(records, min(room, wanted), self.count, self.focus, visible):
                ledger += record.render()
        ledger += [excerpt] if excerpt else []
        return Notes("\n".join(texts), "\n".join(ledger), contents, self.chapter)

    @cached_property
    def _said(self) -> list[str]:
        said = []
        for speeches, summary in self.pieces:
            said += log.summary_lines(summary)
            for role, text, _ in speeches:
                if role in ("user", "assistant"):
                    said += log.quotes(role, text, summary)
        return said

    @cached_property
    def _lines(self) -> list[Line]:
        return log.read(
            self.old.log.split("\n") + self._said if self.old.log else self._said, self.count
        )

    @cached_property
    def _ledger(self) -> Ledger:
        ledger = Ledger(self.old.ledger)
        ledger.add(entry.view for entry in self.leaving)
        return ledger

    @cached_property
    def _ledger_tokens(self) -> int:
        """The most that the ledger may take. Without a cap, room alone is no reason to grow."""
        if not self._ledger.records:
            return 0
        old = self.count(self.old.ledger)
        traffic = sum(e.tokens for e in self.leaving if e.view.calls or e.view.results)
        if self.capped:
            return old + max(traffic, SMALL_LEDGER * (not old))
        if not any(piece.summary for piece in self.pieces):
            return old + max(traffic // 2, SMALL_LEDGER * (not old))
        # Beside a summary, as much as the tool traffic of five rounds.
        rounds = sum(entry.view.role == "user" for entry in self.leaving)
        return max(SMALL_LEDGER, old, 5 * traffic // max(rounds, 10))

    @cached_property
    def _assistant_tokens(self) -> int:
        """The assistant's quotes grow by at most half of what it said, so that a fold shrinks."""
        said = sum(
            s.tokens for piece in self.pieces for s in piece.speeches if s.role == "assistant"
        )
        new = set(self._said)
        old = [line for line in self._lines if line.text not in new]
        return log.tokens(old, _ASSISTANT) + max(said // 2, 100)

    def _excerpt(self, room: int) -> str:
        if not self.excerpt:
            return ""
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
