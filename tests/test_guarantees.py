"""The guarantees, on generated histories in all three shapes."""

import asyncio
import copy
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from builders import AWKWARD, agent_run, first_words, histories, pairing_faults, rounds
from hypothesis import given, settings
from hypothesis import strategies as st

import mosaic
from mosaic.measure.truth import violations
from mosaic.notes.seal import unsealed
from mosaic.notes.text import parse, render

by_rounds = st.builds(
    dict,
    light_start=st.integers(0, 2),
    light_window=st.integers(1, 2),
    heavy_start=st.integers(2, 4),
    heavy_window=st.integers(1, 3),
    heavy_budget=st.sampled_from([64, 300, 4000]),
)
by_cap = st.builds(dict, max_tokens=st.sampled_from([700, 1200, 4000]))
configs = st.builds(
    lambda fields, call_llm: mosaic.Config(**fields, call_llm=call_llm),
    by_rounds | by_cap | st.builds(dict.__or__, by_rounds, by_cap),
    st.sampled_from([None, first_words]),
)


def no_model(system, text):
    pytest.fail("the summariser was called")


def is_user_turn(message):
    return message.get("role") == "user" and isinstance(message["content"], str)


@settings(max_examples=250)
@given(histories(), configs)
def test_the_result_is_valid_bounded_and_final(history, config):
    before, events = copy.deepcopy(history), []
    output = mosaic.compress(history, replace(config, on_compress=events.append))

    assert history == before
    assert pairing_faults(output) == []
    assert [m for m in output if m.get("role") == "system"] == history[
        : history[0]["role"] == "system"
    ]
    assert [m for m in output if is_user_turn(m)][-1] == [m for m in history if is_user_turn(m)][-1]
    assert mosaic.count_tokens(output) <= (config.max_tokens or float("inf"))
    for event in events:
        if event.zone == "heavy":
            assert mosaic.count_tokens(event.replacement) <= (
                config.notes_budget or config.max_tokens
            )
    accounted = output + [message for event in events for message in event.originals]
    assert all(message in accounted for message in history)
    if not any(event.failure for event in events):
        stored = json.loads(json.dumps(output))
        assert mosaic.compress(stored, replace(config, call_llm=no_model)) == stored


@settings(max_examples=60)
@given(histories(), configs)
def test_live_use_gives_the_same_result_with_a_cold_cache_and_async(history, config):
    context, config = [], replace(config, call_llm=None)  # a summariser's failures are remembered
    for message in history:
        context.append(message)
        if pairing_faults(context) or message.get("type") == "reasoning":
            continue
        warm = mosaic.compress(context, config)
        cold = mosaic.Compressor(config).acompress(copy.deepcopy(context))
        assert asyncio.run(cold).messages == warm
        assert pairing_faults(warm) == []
        assert mosaic.count_tokens(warm) <= (config.max_tokens or float("inf"))
        context = warm


@settings(max_examples=80)
@given(histories(), configs, st.randoms(use_true_random=False))
def test_a_damaged_history_still_compresses(history, config, rng):
    damaged = [message for message in history if rng.random() > 0.25] + rounds(1)
    output = mosaic.compress(damaged, config)
    assert set(pairing_faults(output)) <= set(pairing_faults(damaged))
    assert mosaic.count_tokens(output) <= (config.max_tokens or float("inf"))


@settings(max_examples=80)
@given(histories(), configs, st.data())
def test_pinned_messages_stay_verbatim(history, config, data):
    pinned = data.draw(st.sampled_from([m for m in history if is_user_turn(m)]))
    config = replace(config, pin=lambda m: m is pinned, max_tokens=config.max_tokens and 2000)
    assert pinned in mosaic.compress(history, config)


@pytest.mark.parametrize("text", AWKWARD)
def test_no_text_changes_where_the_cut_falls(text):
    history = [message | {"content": text} for message in rounds(60)]
    assert mosaic.compress(history)[2:] == history[20:]


def test_a_copy_of_the_notes_elsewhere_is_ordinary_text():
    pair = mosaic.compress(rounds(60))[:2]
    history = rounds(30) + pair + rounds(28)
    assert mosaic.compress(history) == history


@pytest.mark.parametrize("edit", ["content", "arguments"])
def test_an_edit_in_place_is_seen(edit):
    history, config = agent_run(3, lines=2), mosaic.Config(max_tokens=1000)
    assert mosaic.compress(history, config) == history
    target = history[3] if edit == "content" else history[2]["tool_calls"][0]["function"]
    target[edit] = "word " * 5000
    assert mosaic.count_tokens(history) > 5000
    assert mosaic.count_tokens(mosaic.compress(history, config)) <= 1000


def test_one_is_not_mistaken_for_true():
    block = {"type": "tool_use", "id": "a", "name": "set", "input": {"on": 1}}
    history, config = [{"role": "assistant", "content": [block]}], mosaic.Config(counter=len)
    before = mosaic.count_tokens(history, config)
    block["input"]["on"] = True
    assert mosaic.count_tokens(history, config) == before + 3


def test_importing_and_compressing_load_only_the_standard_library(tmp_path):
    program = (
        "import sys; before = set(sys.modules); import mosaic;"
        "mosaic.compress([{'role': 'user', 'content': 'hi'}] * 99);"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.strip() == "{'mosaic'}"
    assert list(tmp_path.iterdir()) == []


PUBLIC = """
    Archive ArchiveError BudgetError Compressor Config ConfigError ContextOverflowError Conversation
    Embedder Event FormatError Hit MessageError MissingExtraError Model ModelError MosaicError
    Result SummaryError Tools acompress compress count_tokens forget load recall restore
"""


def test_the_public_names_are_these_and_each_resolves():
    assert mosaic.__all__ == PUBLIC.split()
    assert all(getattr(mosaic, name) for name in mosaic.__all__)


@settings(max_examples=100)
@given(histories(), configs)
def test_the_notes_are_true_and_read_back_exactly(history, config):
    context, compressor = [], mosaic.Compressor(config)
    for length, message in enumerate(history, start=1):
        context.append(message)
        if not pairing_faults(context) and message.get("type") != "reasoning":
            result = compressor.compress(context)
            context = result.messages
            assert not result.events or violations(history[:length], context) == []
    for message in context:
        if notes := unsealed(str(message.get("content"))):
            assert render(parse(notes.body)) == notes.body


@settings(max_examples=80)
@given(histories(), configs)
def test_passing_the_whole_history_gives_what_keeping_each_result_gives(history, config):
    kept, whole, context = mosaic.Compressor(config), mosaic.Compressor(config), []
    for length, message in enumerate(history, start=1):
        context.append(message)
        if not pairing_faults(context) and message.get("type") != "reasoning":
            context = kept.compress(context).messages
            assert whole.compress(json.loads(json.dumps(history[:length]))).messages == context
