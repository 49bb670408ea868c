import json

import pytest
from builders import assistant, rounds, step, user

import mosaic
from mosaic.bench.recall import arms
from mosaic.bench.recall.evidence import evidence_recall
from mosaic.bench.recall.needles import Needle, recall
from mosaic.bench.scenarios import hard, reference
from mosaic.bench.scenarios.sample import Fact
from mosaic.bench.sweep import cell
from mosaic.bench.sweep.counting import size_of
from mosaic.bench.sweep.facts import find_all, holds
from mosaic.measure.replay import replay, uncompressed
from mosaic.measure.score import Prices, Recording, Score, identifiers
from mosaic.measure.strategies import find

KNOBS = {"tool_share": 0.15, "reasoning_share": 0.3, "fact_every": 20}


def one(message):
    return 1


def final_of(sample, **changes):
    fields = {"kind": "reference", "strategy": "mosaic", "mode": "live", "budget": 16384}
    fields |= {"seed": 0, "retention": 1.0, "counter": "published"}
    return cell.run(sample, **fields | changes)["final"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("FACT-1 is 42.", True),
        ("FACT-10 is 42.", False),
        ("FACT-1 is 421.", False),
        ("FACT-1 is gone. Another is 42.", False),
        ("FACT-1 is 7. FACT-1 is 42.", True),
        ("FACT-1 is 42. FACT-1 is 7.", False),
    ],
)
def test_a_fact_needs_its_subject_with_its_latest_value_as_whole_tokens(text, kept):
    assert holds(text, Fact("FACT-1 is 42.", "FACT-1", "42", 1, earlier="FACT-1 is 7.")) == kept


def test_a_needle_needs_all_its_values_as_whole_words():
    needles = [Needle("", "", ["1234", "Ann"]), Needle("", "", ["56", "Bo"])]
    assert recall("ann has\n1234; Bo has 567", needles) == 0.5


def test_identifiers_follow_the_definition():
    text = "src/token_store.py plain-words getUser v1.2 abcdef7 " + "x_" * 50
    assert identifiers(text) == {"token_store.py", "getUser", "abcdef7"}


def test_cost_prices_the_shared_prefix_as_cached():
    history = rounds(3)
    requests = replay(history, lambda messages: messages, one).requests
    assert requests == uncompressed(history, one)
    assert Recording(history, one).score(requests, None).cost(Prices()) == pytest.approx(
        4 * 0.1 + 5 * 1.25
    )


def test_coverage_and_broken_pairs_notice_what_a_strategy_drops():
    line = "total = compute_total(order_items)"
    history = [
        user("Go."),
        *step("a", line),
        *step("b", "ok"),
        *step("c", "ok", old=line, new="fresh_name"),
    ]
    recording = Recording([*history, assistant("Done.")], one)
    kept, lost = (
        recording.score(replay(recording.messages, strategy, one).requests, 2)
        for strategy in (lambda messages: messages, lambda messages: messages[-1:])
    )
    assert (kept.identifiers_needed, kept.identifiers, kept.lines, kept.broken_pairs) == (
        2,
        1,
        1,
        0,
    )
    assert (lost.identifiers, lost.lines, lost.broken_pairs) == (0, 0, 3)


def test_the_reference_scenario_has_its_published_proportions():
    sample, size = reference.generate(2000, 0, **KNOBS), size_of("published")
    tokens = sum(map(size, sample.messages))
    assert tokens / 2000 == pytest.approx(92, rel=0.05)
    assert len(sample.messages) / 2000 == pytest.approx(2.3, rel=0.02)
    assert sum(size(m) for m in sample.messages if m["role"] == "tool") / tokens == pytest.approx(
        1 / 8, rel=0.1
    )


def test_a_lossy_summarisers_losses_do_not_compound():
    sample = reference.generate(5000, 0, **KNOBS)
    findings = find_all(sample.facts, final_of(sample, retention=0.95), 30)
    assert 0.9 < sum(finding.in_prose for finding in findings) / 250 < 0.99
    assert all(finding.zone != "lost" for finding in findings)


def test_a_full_budget_loses_the_oldest_facts_first():
    sample = reference.generate(2000, 0, **KNOBS)
    kept = [f.zone != "lost" for f in find_all(sample.facts, final_of(sample, budget=2048), 30)]
    assert kept == sorted(kept)
    assert 57 < sum(kept) < 100


@pytest.mark.parametrize("seed", [21, 22])
def test_every_hard_fact_survives(seed):
    sample = hard.generate(1000, seed)
    final = final_of(sample, kind="hard", budget=8000, counter="estimate")
    assert len(sample.facts) == 50
    assert all(finding.zone != "lost" for finding in find_all(sample.facts, final, None))


def test_real_runs_keep_more_than_masking_does_inside_the_cap(shared, o200k):
    size, totals = size_of(o200k), {"mosaic": Score(), "masking": Score()}
    for run in mosaic.load(shared / "data" / "agents"):
        recording = Recording(run.messages, size)
        for name, counter in ("mosaic", "estimate"), ("masking", o200k):
            strategy = find(name)(mosaic.Config(max_tokens=16_000, counter=counter))
            totals[name] += recording.score(replay(run.messages, strategy, size).requests, 16_000)
    ours, masking = totals.values()
    assert (ours.over_cap, ours.broken_pairs) == (0, 0)
    assert ours.identifiers >= 0.99
    assert ours.lines > masking.lines + 0.04
    assert ours.cost(Prices()) < masking.cost(Prices())


def test_search_finds_more_locomo_evidence_than_plain_bm25(shared, tmp_path):
    evidence_recall(
        tmp_path / "out.json", str(shared / "data/locomo/locomo5.json"), [2000], "estimate"
    )
    rows = json.loads((tmp_path / "out.json").read_text())["locomo"]
    ours, bm25 = (
        sum(r["recall"] for r in rows if r["method"] == m) * 3 / len(rows)
        for m in ("mosaic", "plain BM25")
    )
    assert ours > 0.85 > bm25 + 0.1


@pytest.mark.parametrize(("horizon", "seed"), [(32_768, 1), (65_536, 0), (65_536, 2)])
def test_the_mosaic_arm_finds_every_needle_in_a_long_head(horizon, seed, tmp_path):
    settings = {"arm": "mosaic", "needle_set": "standard", "needles": 8, "budget": 720}
    arms.run(
        tmp_path / "a.json", **settings, horizon=horizon, seed=seed, counter="estimate", server=None
    )
    result = json.loads((tmp_path / "a.json").read_text())
    assert recall(result["answer"], [Needle(*needle) for needle in result["expected"]]) == 1
