"""One conversation with a real model as `call_llm`, beside the pseudo-LLM."""

from collections.abc import Callable
from datetime import UTC, datetime
from time import perf_counter
from typing import Any

from rich.progress import track

from mosaic.bench.artifacts import read_json
from mosaic.bench.recall.busy import warn_if_busy
from mosaic.bench.recall.real_reader import usage_of
from mosaic.bench.recall.records import publish
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.bench.scenarios.sample import Sample
from mosaic.bench.sweep.counting import counter_of, size_of
from mosaic.bench.sweep.facts import find_all
from mosaic.compressor import Compressor
from mosaic.config import Config, Event
from mosaic.measure.replay import live, request_points, unpaired
from mosaic.messages.request import views_of
from mosaic.model import Model
from mosaic.tokens.counters import resolve_counter


def spot_check(
    source: str, output: str, max_tokens: int, window: int, counter: str, server: dict[str, Any]
) -> None:
    """The model reads pieces of `window` tokens, and may write as many, so it is not cut off."""
    server = {"max_output_tokens": window} | server
    started, sample = datetime.now(UTC), Sample.of(read_json(source)[0])
    warn_if_busy(server["base_url"])
    rows = []
    for cap in (None, max_tokens):
        count = resolve_counter(counter_of(counter))
        pseudo = PseudoLLM(sample.facts, max_tokens // 3, count, messages=sample.messages)
        simulated = _replay(sample, pseudo, cap, window, counter)
        real = _replay(sample, model := Model(**server), cap, window, counter)
        rows.append({"summariser": "simulated", **simulated, "calls": pseudo.calls})
        rows.append({"summariser": model.model, **real, **usage_of(model)})
    settings = server | {"max_tokens": max_tokens, "summary_window": window, "counter": counter}
    publish(output, "spot_check", rows, settings, started)


def _replay(
    sample: Sample,
    call_llm: Callable[[str, str], str],
    max_tokens: int | None,
    window: int,
    counter: str,
) -> dict[str, Any]:
    """By rounds, or under a cap, where a fold happens even if the model's summary is rejected."""
    events: list[Event] = []
    config = Config(
        max_tokens=max_tokens,
        call_llm=call_llm,
        on_compress=events.append,
        counter=counter_of(counter),
        summary_window=window,
        summary_concurrency=1,
    )
    start, size, compressor = perf_counter(), size_of(counter), Compressor(config)
    requests = live(sample.messages, lambda messages: compressor.compress(messages).messages)
    *_, (_, last) = track(requests, "Requests", total=len(request_points(sample.messages)) + 1)
    wall_ms = round(1000 * (perf_counter() - start))
    whole, final = views_of(sample.messages), views_of(last)
    findings = find_all(sample.facts, final, None)
    folded = [finding for finding in findings if finding.zone in ("heavy", "lost")]
    return {
        "cut_by": "cap" if max_tokens else "rounds",
        "msgs_in": len(whole),
        "msgs_out": len(final),
        "tokens_in": sum(map(size, whole)),
        "tokens_out": sum(map(size, final)),
        "ratio": 1 - sum(map(size, final)) / sum(map(size, whole)),
        "facts_planted": len(findings),
        "facts_kept": sum(finding.zone != "lost" for finding in findings),
        "facts_folded": len(folded),
        "facts_in_summary": sum(finding.in_prose for finding in folded),
        "suggested_retention": sum(f.in_prose for f in folded) / len(folded) if folded else None,
        "pairs_intact": unpaired(final) <= unpaired(whole),
        "folds": sum(event.zone == "heavy" for event in events),
        "summaries_rejected": sum(event.failure is not None for event in events),
        "rejections": [str(event.failure) for event in events if event.failure],
        "wall_ms": wall_ms,
    }
