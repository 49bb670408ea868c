from mosaic import Config
from mosaic.bench.report.lost import Losses
from mosaic.bench.report.templates import template
from mosaic.bench.scenarios import agent
from mosaic.bench.scenarios.sample import tool_step
from mosaic.bench.sweep.counting import size_of
from mosaic.measure.advice import Advice
from mosaic.measure.replay import replay
from mosaic.measure.score import Recording
from mosaic.measure.strategies import batched

KEY = "q7Zp2mX9vB4nL8kR3tW6"
ASK = "Never touch <script>legacy</script>."


def test_each_miss_is_shown_at_its_cut_as_text_and_with_keys_masked():
    messages, size = agent.generate(60, 0).messages, size_of("estimate")
    messages[2:2] = [
        *tool_step(900, "echo", {"text": "hi"}, f"found {KEY}"),
        *tool_step(901, "login", {"api_key": KEY}, "ok"),
        {"role": "user", "content": ASK},
        {"role": "assistant", "content": "I will not."},
        {"role": "user", "content": "Go on."},
    ]
    recording = Recording(messages, size)
    requests = replay(messages, batched(Config(max_tokens=3000)), size).requests
    score, cuts = recording.score(requests, 3000), Losses(recording).cuts(requests, 3000)
    assert sum(len(cut.edits) for cut in cuts) == score.edits_needed - score.edits_kept > 0
    assert [ask.text for ask in cuts[-1].asks] == [ASK]
    assert sum(left.text == ASK for cut in cuts for left in cut.left) == 1
    page = template("lost").render(advice=Advice("compress", "", []), title="Run", cuts=cuts)
    assert "api_key: [secret hidden" in page
    assert KEY not in page and "<script>" not in page
