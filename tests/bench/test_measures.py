import json

import pytest

from mosaic.bench.recall import arms
from mosaic.bench.recall.evidence import evidence_recall
from mosaic.bench.recall.needles import Needle, recall
from mosaic.bench.scenarios import hard, reference
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.bench.scenarios.sample import Fact
from mosaic.bench.sweep import cell
from mosaic.bench.sweep.counting import size_of
from mosaic.bench.sweep.facts import find_all, holds
from mosaic.messages.request import views_of

KNOBS = {"tool_share": 0.15, "reasoning_share": 0.3, "fact_every": 20}


def final_of(sample, **changes):
    fields = {"kind": "reference", "strategy": "mosaic", "mode": "live", "budget": 16384}
    fields |= {"seed": 0, "retention": 1.0, "counter": "published"}
    return views_of(cell.run(sample, **fields | changes)["final"])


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


def test_the_reference_scenario_has_its_published_proportions():
    sample, size = reference.generate(2000, 0, **KNOBS), size_of("published")
    views = views_of(sample.messages)
    tokens = sum(map(size, views))
    assert tokens / 2000 == pytest.approx(92, rel=0.05)
    assert len(sample.messages) / 2000 == pytest.approx(2.3, rel=0.02)
    assert sum(size(seen) for seen in views if seen.role == "tool") / tokens == pytest.approx(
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


def test_the_pseudo_llm_does_not_repeat_what_is_already_on_record():
    old, new = (Fact(f"The number of the {x} locker is 42.", x, "42", 1) for x in ("red", "blue"))
    prompt = (
        f"<transcript-a1>\nUser: {new.text}\n</transcript-a1>\n"
        f"Already on record:\n<known-a1>\nRequest: {old.text}\n</known-a1>\nWrite the notes."
    )
    assert PseudoLLM([old, new], 500, len)("", prompt) == new.text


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
