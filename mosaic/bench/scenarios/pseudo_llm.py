"""A simulated summariser. It shows what a compressor loses when the model itself loses nothing."""

import re
from dataclasses import dataclass, field
from random import Random
from statistics import mode

from mosaic.bench.scenarios.sample import Fact
from mosaic.tokens.counters import Counter

_SENTENCE_END = re.compile(r"\.(?!\w)|。")
_WORD = re.compile(r"\b(?!output|transcript|called|[a-f]+\b)[a-z]{6,}|[\u4e00-\u9fff]{2}")
_PROSE = re.compile(r"^\W*(?:user|human|assistant|ai)\b.{20,400}", re.IGNORECASE | re.MULTILINE)
# What mosaic already has on record, and asks not to be repeated.
_BACKGROUND = re.compile(r"(?s)</transcript-(\w+)>\n[^\n]*\n<known-\1>\n.*\n</known-\1>")
_ENDING = 24  # characters by which a fact is looked up; none is shorter


@dataclass
class PseudoLLM:
    """Keeps each planted fact that it is shown, with probability `retention`.

    When its budget is full it drops the oldest. In a conversation without planted facts it keeps
    the latest lines of prose instead. With nothing to keep, it answers with the commonest word.
    """

    facts: list[Fact]
    max_tokens: int
    count: Counter
    retention: float = 1.0
    seed: int = 0
    calls: int = field(default=0, init=False)
    tokens: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self._rng = Random(self.seed)
        self._by_ending: dict[str, list[str]] = {}
        for text in (text for fact in self.facts for text in (fact.earlier, fact.text) if text):
            self._by_ending.setdefault(text[-_ENDING:], []).append(text)

    def __call__(self, system: str, text: str) -> str:
        shown = _BACKGROUND.sub("", text)
        found = self._facts_in(shown) if self.facts else _PROSE.findall(shown)
        kept: list[str] = []
        room = self.max_tokens
        for line in reversed(found):
            if (
                self._rng.random() < self.retention
                and (room := room - self.count(line + "\n")) >= 0
            ):
                kept.append(line)
        reply = "\n".join(reversed(kept)) or mode(_WORD.findall(shown) or [shown[-20:]])
        self.calls += 1
        self.tokens += self.count(system) + self.count(text) + self.count(reply)
        return reply

    def _facts_in(self, text: str) -> list[str]:
        endings = [
            text[match.end() - _ENDING : match.end()] for match in _SENTENCE_END.finditer(text)
        ]
        found = [fact for end in endings for fact in self._by_ending.get(end, ()) if fact in text]
        return list(dict.fromkeys(found))
