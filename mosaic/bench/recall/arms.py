"""The five recall arms. Only `chapters` is given the grader, which triggers its retrieval."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from mosaic.archive import Archive, recalling
from mosaic.bench.artifacts import write_json
from mosaic.bench.recall.needles import build, recall
from mosaic.bench.recall.readers import SUMMARISE, Reader, SimulatedReader
from mosaic.bench.sweep.counting import size_of
from mosaic.config import Config
from mosaic.errors import MosaicError
from mosaic.messages.request import views_of
from mosaic.messages.view import Message
from mosaic.shortcuts import compress

logger = logging.getLogger("mosaic")
SUMMARY_TOKENS = 512
ANSWER_TOKENS_PER_NEEDLE = 40


@dataclass
class Trial:
    """All that an arm may know. The expected answers are not here."""

    head: list[Message]
    tail: list[Message]
    question: str
    reader: Reader
    answer_tokens: int
    budget: int  # for mosaic's notes and hits together

    def prompt(self, context: list[Message]) -> list[Message]:
        return [*context, *self.tail, _user(self.question)]

    def answer(self, context: list[Message]) -> str:
        return self.reader.ask(self.prompt(context), self.answer_tokens)


def truncation(trial: Trial) -> str:
    return trial.answer([])


def full(trial: Trial) -> str:
    return trial.answer(trial.head)


def llm_summarize(trial: Trial) -> str:
    summary = trial.reader.ask([*trial.head, _user(SUMMARISE)], SUMMARY_TOKENS)
    return trial.answer(_noted(f"Summary of our earlier conversation:\n{summary}"))


def chapters(trial: Trial, grade: Callable[[str], float]) -> str:
    contents = _noted(
        f"Archived chapter 1: the first {len(trial.head)} messages of this conversation."
    )
    first = trial.answer(contents)
    if grade(first) == 1:
        return first
    chapter = "\n".join(f"{message['role']}: {message['content']}" for message in trial.head)
    turn = [
        {"role": "assistant", "content": first},
        _user(f"Chapter 1:\n{chapter}\n\n{trial.question}"),
    ]
    return trial.reader.ask([*trial.prompt(contents), *turn], trial.answer_tokens)


def mosaic(trial: Trial, embed: Callable[[list[str]], Any] | None = None) -> str:
    with TemporaryDirectory() as folder, Archive(f"{folder}/arm.db", "arm", embed=embed) as archive:
        for_notes = max(trial.budget // 4, 200)
        # By rounds, so that the whole head is folded and the tail stays, as in the other arms.
        prompt, kept = trial.prompt(trial.head), sum(m["role"] == "user" for m in trial.prompt([]))
        config = Config(
            light_start=kept,
            heavy_start=kept,
            heavy_window=1,
            heavy_budget=for_notes,
            archive=archive,
        )
        if embed:
            prompt = compress(prompt, config)
            archive.update_vectors()
        request = recalling.recall(prompt, config, max_tokens=trial.budget - for_notes).request
    return trial.reader.ask(request, trial.answer_tokens)


_UNGRADED = {
    "truncation": truncation,
    "llm-summarize": llm_summarize,
    "mosaic": mosaic,
    "full": full,
}


def run(
    output: str,
    *,
    arm: str,
    needle_set: str,
    horizon: int,
    needles: int,
    seed: int,
    budget: int,
    counter: str,
    server: dict[str, Any] | None,
) -> None:
    """The job of one arm. It keeps the answer, so that grading again costs no call."""
    size = size_of(counter)
    stack = build(needle_set, horizon, needles, seed, size)
    reader, others = _real_reader(server) if server else (SimulatedReader(size), 0)
    answer_tokens = ANSWER_TOKENS_PER_NEEDLE * len(stack.needles)
    trial = Trial(stack.head, stack.tail, stack.question, reader, answer_tokens, budget)
    started, start = datetime.now(UTC), perf_counter()
    answer = error = None
    try:
        if arm == "chapters":
            answer = chapters(trial, lambda first: recall(first, stack.needles))
        else:
            answer = _UNGRADED[arm](trial)
    except MosaicError as failure:
        error = str(failure)
        logger.warning("the %s arm failed: %s", arm, error)
    result = {
        "arm": arm,
        "model": server["model"] if server else "simulated",
        "needle_set": needle_set,
        "horizon": horizon,
        "horizon_measured": sum(map(size, views_of(stack.head))),
        "needles": len(stack.needles),
        **reader.usage(),
        "wall_ms": round(1000 * (perf_counter() - start)),
        "other_requests": others,
        "started": started.isoformat(timespec="seconds"),
        "error": error,
        "answer": answer,
        "expected": stack.needles,
    }
    write_json(output, result)


def _real_reader(server: dict[str, Any]) -> tuple[Reader, int]:
    """Also returns how many requests of others the server is at work on."""
    # Imported here because httpx takes longer to load than a simulated arm takes to run.
    from mosaic.bench.recall.busy import warn_if_busy
    from mosaic.bench.recall.real_reader import RealReader
    from mosaic.model import Model

    return RealReader(Model(**server)), warn_if_busy(server["base_url"])


def _user(text: str) -> Message:
    return {"role": "user", "content": text}


def _noted(text: str) -> list[Message]:
    return [_user(text), {"role": "assistant", "content": "Noted."}]
