import json

import pytest
from builders import agent_run, assistant, log_text, rounds, step, user

import mosaic
from mosaic.measure.edits import blocks_of
from mosaic.measure.intervals import interval
from mosaic.measure.replay import replay, request_points
from mosaic.measure.score import SHARES, Prices, Recording, Score, identifiers
from mosaic.measure.speech import answer_in, asks_of
from mosaic.measure.strategies import MASK, find
from mosaic.measure.text import Page, Quote
from mosaic.messages.request import SHAPES, views_of
from mosaic.messages.view import Call, View

BLOCK = "    total = compute_total(order_items)\n    return total"
ANSWER = "The total is wrong because the discount is applied twice."


def one(seen):
    return 1


def tokens(seen):
    return mosaic.Config().meter.entry(seen).tokens


def call_in(shape, name, output, **arguments):
    if shape == "chat":
        return step(name, output, name, **arguments)
    if shape == "responses":
        call = {"call_id": name, "name": name, "arguments": json.dumps(arguments)}
        return [
            {"type": "reasoning", "id": f"rs_{name}", "summary": []},
            {"type": "function_call", **call},
            {"type": "function_call_output", "call_id": name, "output": output},
        ]
    if shape == "gemini":
        response = {"name": name, "response": {"output": output}}
        return [
            {"role": "model", "parts": [{"functionCall": {"name": name, "args": arguments}}]},
            {"role": "user", "parts": [{"functionResponse": response}]},
        ]
    if shape == "bedrock":
        call = {"toolUse": {"toolUseId": name, "name": name, "input": arguments}}
        result = {"toolResult": {"toolUseId": name, "content": [{"text": output}]}}
    else:
        call = {"type": "tool_use", "id": name, "name": name, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": name, "content": output}
    return [assistant([call]), user([result])]


def session(shape):
    say = SHAPES[shape].say
    return [
        say("user", "Why is the total wrong?"),
        *call_in(shape, "read", BLOCK, path="cart.py"),
        say("assistant", f"Found it.\n\n{ANSWER}"),
        say("user", "Mend it."),
        *(m for n in range(12) for m in call_in(shape, f"log{n}", log_text(20), job=n)),
        *call_in(shape, "edit", "ok", old_text=BLOCK, new_text="    return fresh_name"),
        say("assistant", "Done."),
    ]


def score_of(history, strategy, cap, size=one):
    return Recording(history, size).score(replay(history, strategy, size).requests, cap)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gets_the_same_scores(shape):
    history = session(shape)
    none, masking, sliding = (
        score_of(history, find(name)(mosaic.Config(max_tokens=cap)), cap, tokens)
        for name, cap in (("none", 2000), ("masking", 3000), ("sliding", 600))
    )
    assert len(request_points(history)) == none.requests == 16
    assert (none.edits_needed, none.identifiers_needed) == (1, 2)
    assert [none.share(name) for name in SHARES] == [1, 1, 1, 1]
    assert [masking.share(name) for name in SHARES] == [0, 1, 1, 0]
    assert [sliding.share(name) for name in SHARES] == [0, 1, 0, 0]
    assert [(s.over_cap, s.broken_pairs) for s in (masking, sliding)] == [(0, 0), (0, 0)]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_result_without_its_call_is_a_broken_pair(shape):
    assert score_of(session(shape), lambda messages: messages[-1:], 8).broken_pairs == 14


@pytest.mark.parametrize("shape", SHAPES)
def test_masking_keeps_the_newest_five_results(shape):
    masked = find("masking")(mosaic.Config(max_tokens=3000))(session(shape))
    results = [result.text == MASK for seen in views_of(masked) for result in seen.results]
    assert results == [True] * 9 + [False] * 5


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("    12\t    a = 1\r\n    13\t    b = 2", True),
        ("|     a = 1\n|     b = 2  # two", True),
        ("a = 1\nb = 2", False),
        ("    a = 1\n…\n    b = 2", False),
        ("    a = 1  # one\n    b = 2", False),
        ("some/long/path.py:1:    a = 1\nsome/long/path.py:2:    b = 2", False),
    ],
)
def test_a_block_needs_its_lines_adjacent_and_indented_after_a_short_prefix(text, shown):
    assert Quote("    a = 1\n    b = 2").is_in(Page(View("user", text))) == shown


def test_blocks_are_old_arguments_at_any_depth_and_the_old_lines_of_each_hunk():
    edits = {"edits": [{"oldText": BLOCK, "newText": "x" * 30}, {"old_string": "short"}]}
    patch = (
        "*** Begin Patch\n*** Update File: a.py\n@@\n def first_function():\n-    one\n+    two\n"
        "@@\n-    removed_line_of_code()\n*** Add File: b.py\n+an added line of some length\n"
        "*** End Patch"
    )
    assert blocks_of(Call("", "edit", json.dumps(edits))) == [BLOCK]
    assert blocks_of(Call("", "patch", patch)) == [
        "def first_function():\n    one",
        "    removed_line_of_code()",
    ]


def test_asks_leave_out_what_a_client_injected():
    texts = [
        "<ide_opened_file>a.py</ide_opened_file>\nRename it.",
        "<task-notification>\ndone\n</task-notification>",
        "<returncode>0</returncode>\n<output>ok</output>",
        "Please always provide EXACTLY ONE action.",
        "<p>Why is this bold?</p>",
    ]
    views = [seen for text in texts for seen in (View("user", text), View("assistant", "Ok."))]
    assert list(asks_of(views)) == [(0, ["Rename it."]), (8, [texts[-1]])]


def test_an_ask_over_an_eighth_of_the_cap_is_left_out():
    history = [user("word " * 30), assistant("Ok."), *rounds(40)]
    newest = [
        score_of(
            history, lambda m: [x for x in m if x is not history[0]], cap, lambda v: len(v.text)
        )
        for cap in (1000, 1300)
    ]
    assert newest[0].share("asks") == 1 > newest[1].share("asks")


def test_asks_are_averaged_over_cuts():
    score = score_of(rounds(4), lambda messages: messages[-1:], 1, lambda seen: 1 / 8)
    assert score.asks_needed == 0  # the whole history never exceeds the cap
    score = score_of(rounds(6), lambda messages: messages[-1:], 1, lambda seen: 1 / 8)
    assert score.share("asks") == pytest.approx((1 / 5 + 1 / 6) / 2)


def test_an_answer_is_the_first_paragraph_of_a_fitting_length():
    assert answer_in(View("assistant", f"Done.\n\n{'x' * 1001}\n\n{ANSWER}\n\n{ANSWER}!")) == ANSWER


def test_identifiers_follow_the_definition():
    text = "src/token_store.py plain-words getUser v1.2 abcdef7 " + "x_" * 50
    assert identifiers(text) == {"token_store.py", "getUser", "abcdef7"}


def test_cost_prices_the_shared_prefix_as_cached():
    recording = Recording(history := rounds(3), one)
    requests = replay(history, lambda messages: messages, one).requests
    assert requests == recording.uncompressed
    assert recording.score(requests, None).cost(Prices()) == pytest.approx(4 * 0.1 + 5 * 1.25)


def test_an_interval_resamples_whole_conversations():
    counts = [(100, 100), (0, 100)] * 50
    assert interval(counts) == pytest.approx((0.4, 0.6), abs=0.02)
    assert interval(counts) == interval(reversed(counts))
    assert interval([(5, 10), (0, 0)]) is None


def test_on_real_runs_mosaic_keeps_more_than_masking_inside_the_cap(shared):
    config, totals = mosaic.Config(max_tokens=16_000), {"mosaic": Score(), "masking": Score()}
    for run in mosaic.load(shared / "data" / "agents"):
        for name in totals:
            totals[name] += score_of(run.messages, find(name)(config), 16_000, tokens)
    ours, masking = totals.values()
    assert (ours.over_cap, ours.broken_pairs) == (0, 0)
    assert [name for name in SHARES if ours.share(name) < masking.share(name)] == []


def test_a_request_that_cannot_fit_is_still_cut_as_far_as_it_can_be():
    history = [{"role": "system", "content": "Be brief. " * 900}, *agent_run(60)[1:]]
    sent = find("mosaic")(mosaic.Config(max_tokens=2000))(history)
    assert 2000 < mosaic.count_tokens(sent) < mosaic.count_tokens(history) / 4
