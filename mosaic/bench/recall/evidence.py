"""LoCoMo: is the evidence for a question in what a search returns, and can a model use it?"""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from rich.progress import track

from mosaic.archive import Archive
from mosaic.bench.artifacts import write_json
from mosaic.bench.recall.locomo import Chat, load
from mosaic.bench.recall.real_reader import RealReader
from mosaic.bench.recall.records import publish
from mosaic.errors import ModelError
from mosaic.model import Model
from mosaic.tokens.counters import resolve_counter

Search = Callable[[str, int], list[str]]


@contextmanager
def searches(chat: Chat, counter: str) -> Iterator[dict[str, Search]]:
    count, turns = resolve_counter(counter), [message["content"] for message in chat.messages]
    tokens = {turn: count(turn) for turn in turns}

    def within(ranked: Iterable[str], budget: int) -> list[str]:
        kept = []
        for turn in ranked:
            if tokens[turn] <= budget:
                kept.append(turn)
                budget -= tokens[turn]
        return kept

    def bm25(question: str, budget: int) -> list[str]:
        query = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))
        rows = index.execute("SELECT text FROM turns WHERE turns MATCH ? ORDER BY rank", [query])
        return within((text for (text,) in rows), budget)

    with (
        TemporaryDirectory() as folder,
        Archive(Path(folder, "locomo.db")) as archive,
        closing(sqlite3.connect(":memory:")) as index,
    ):
        archive.add(chat.messages)
        index.execute("CREATE VIRTUAL TABLE turns USING fts5(text)")
        index.executemany("INSERT INTO turns VALUES (?)", [[turn] for turn in turns])
        yield {
            "newest turns": lambda _, budget: within(reversed(turns), budget)[::-1],
            "plain BM25": bm25,
            "mosaic": lambda q, budget: [
                hit.text for hit in archive.search(q, budget, counter=counter)
            ],
        }


def evidence_recall(output: str, source: str, budgets: list[int], counter: str) -> None:
    rows = []
    for chat in load(source):
        with searches(chat, counter) as methods:
            for question in chat.questions:
                for budget in budgets:
                    for method, search in methods.items():
                        found = "\n".join(search(question.text, budget))
                        share = sum(turn in found for turn in question.evidence) / len(
                            question.evidence
                        )
                        key = {"conversation": chat.name, "category": question.category}
                        rows.append(key | {"method": method, "budget": budget, "recall": share})
    write_json(output, {"locomo": rows})


def answer_questions(
    output: str, source: str, questions: int, budget: int, counter: str, server: dict[str, Any]
) -> None:
    started, chats = datetime.now(UTC), load(source)
    asked = [(chat, question) for chat in chats for question in chat.questions]
    rows = []
    for chat, question in track(Random(0).sample(asked, min(questions, len(asked))), "Questions"):
        with searches(chat, counter) as methods:
            for method, search in methods.items():
                passages = "\n".join(search(question.text, budget))
                prompt = (
                    f"{passages}\n\nAnswer in a few words, from the lines above: {question.text}"
                )
                reader, f1, error = RealReader(Model(**server)), None, None
                try:
                    f1 = token_f1(
                        reader.ask([{"role": "user", "content": prompt}], 32), question.answer
                    )
                except ModelError as failure:
                    error = str(failure)
                # LoCoMo's licence is not this project's, so its text stays out of the record.
                key = {"method": method, "category": question.category}
                rows.append(key | {"f1": f1, "error": error, **reader.usage()})
    settings = server | {"questions": questions, "budget": budget, "counter": counter}
    publish(output, "locomo_qa", rows, settings, started)


def token_f1(answer: str, expected: str) -> float:
    given, wanted = (Counter(re.findall(r"\w+", text.casefold())) for text in (answer, expected))
    return 2 * (given & wanted).total() / (given.total() + wanted.total() or 1)
