import json
from dataclasses import replace
from uuid import uuid4

import pytest
from builders import (
    agent_run,
    assistant,
    first_words,
    histories,
    log_text,
    notes_of,
    rounds,
    step,
    text_of,
    user,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import mosaic
from mosaic.measure.replay import live

SETTINGS = [
    {"max_tokens": 800},
    {"max_tokens": 3000},
    {"light_start": 1, "light_window": 1, "heavy_start": 3, "heavy_window": 2},
]


@settings(max_examples=40)
@given(histories(), st.sampled_from(SETTINGS), st.booleans())
def test_every_request_restores_to_the_original(location, history, fields, pin):
    with mosaic.Archive(location, uuid4().hex) as archive:
        pinned = history[:2] if pin and "max_tokens" not in fields else []
        config = mosaic.Config(**fields, archive=archive, pin=pinned.__contains__)
        context = []
        for length, message in enumerate(history, start=1):
            context.append(message)
            if message.get("role") in ("user", "tool") or "output" in message:
                context = json.loads(json.dumps(mosaic.compress(context, config)))
                assert mosaic.restore(context, archive) == history[:length]


def test_every_real_run_restores_after_a_live_replay(shared, tmp_path):
    for run in mosaic.load(shared / "data" / "agents"):
        with mosaic.Archive(tmp_path / "a.db", conversation=run.title) as archive:
            config = mosaic.Config(max_tokens=8000, archive=archive)
            *_, (_, final) = live(run.messages, lambda m, config=config: mosaic.compress(m, config))
            assert len(final) < len(run.messages)
            assert mosaic.restore(final, archive) == run.messages


def test_two_branches_of_a_conversation_both_restore(archive):
    config = mosaic.Config(archive=archive)
    start = mosaic.compress(rounds(60), config)
    endings = [rounds(70, first=100), rounds(70, first=500)]
    branches = [mosaic.compress(start + ending, config) for ending in endings]
    assert [mosaic.restore(b, archive) for b in branches] == [rounds(60) + e for e in endings]


def test_a_new_system_prompt_is_kept(archive):
    history = agent_run(30)
    output = mosaic.compress(history, mosaic.Config(max_tokens=2000, archive=archive))
    system = {"role": "system", "content": "New."}
    assert mosaic.restore([system, *output[1:]], archive) == [system, *history[1:]]


def test_a_retry_stores_nothing_twice(archive):
    config = mosaic.Config(max_tokens=2000, archive=archive)
    grown = mosaic.compress(agent_run(20), config) + agent_run(40)[42:]
    first, size = mosaic.compress(grown, config), archive.listing()[0].bytes
    assert mosaic.compress(grown, config) == first
    assert archive.listing()[0].bytes == size
    assert archive.export() == agent_run(40)


def test_the_wrong_conversation_is_an_error_and_not_a_wrong_history(archive):
    other = archive.for_conversation("other")
    mosaic.compress(rounds(70, first=5), mosaic.Config(archive=other))
    output = mosaic.compress(rounds(70), mosaic.Config(archive=archive))
    with pytest.raises(mosaic.ArchiveError, match="lacks"):
        mosaic.restore(output, other)


def test_an_archive_added_late_starts_from_the_notes(archive):
    late = mosaic.compress(rounds(60)) + rounds(20)
    assert mosaic.restore(mosaic.compress(late, mosaic.Config(archive=archive)), archive) == late


def test_the_table_of_contents_is_bounded_and_resolves(archive):
    config, history = mosaic.Config(max_tokens=2500, archive=archive), []
    for n in range(40):
        history = mosaic.compress(history + rounds(50, first=50 * n), config)
    listed = [line for line in notes_of(history).splitlines() if line.startswith("c")]
    assert 0 < len(listed) < 5 < len(archive.read("contents").splitlines())
    assert archive.read("contents").startswith("c1 rounds 1-")
    assert listed[-1].partition(": ")[2].split(";")[0] in archive.read(listed[-1].split()[0])


def test_a_trimmed_result_names_its_original(archive):
    history = agent_run(1, lines=900)
    output = mosaic.compress(history, mosaic.Config(max_tokens=1000, archive=archive))
    ref = output[-1]["content"].split("full text: ")[1].split()[0]
    assert archive.read(ref) == history[-1]["content"]


@pytest.mark.parametrize("fields", SETTINGS)
def test_a_host_that_passes_everything_gets_what_feeding_back_gets(tmp_path, fields):
    history, calls = rounds(30) + agent_run(25, lines=12)[1:], []
    config = mosaic.Config(**fields, call_llm=lambda s, t: calls.append(t) or first_words(s, t))
    fed = replace(config, archive=mosaic.Archive(tmp_path / "fed.db", "chat"))
    expected, fed_calls = dict(live(history, lambda m: mosaic.compress(m, fed))), len(calls)
    whole = replace(config, archive=mosaic.Archive(tmp_path / "whole.db", "chat"))
    assert {n: mosaic.compress(history[:n], whole) for n in expected} == expected
    assert len(calls) == 2 * fed_calls


def test_a_whole_history_that_was_edited_is_not_resumed(archive):
    config = mosaic.Config(archive=archive)
    mosaic.compress([user("The code is 1111."), assistant("OK."), *rounds(70)], config)
    output = mosaic.compress([user("The code is 2222."), assistant("OK."), *rounds(70)], config)
    assert ("2222" in text_of(output), "1111" in text_of(output)) == (True, False)


@pytest.mark.parametrize(
    "turn",
    [
        lambda n: [
            {"role": "user", "parts": [{"text": f"Question {n} about tides."}]},
            {"role": "model", "parts": [{"functionCall": {"name": "look", "args": {"n": n}}}]},
            {
                "role": "user",
                "parts": [
                    {"functionResponse": {"name": "look", "response": {"text": log_text(60, n)}}}
                ],
            },
            {"role": "model", "parts": [{"text": "Done."}]},
        ],
        lambda n: [
            user([{"text": f"Q {n}"}, {"image": {"format": "png", "source": {"bytes": b"\x89"}}}]),
            assistant([{"toolUse": {"toolUseId": f"t{n}", "name": "look", "input": {}}}]),
            user([{"toolResult": {"toolUseId": f"t{n}", "content": [{"text": log_text(60, n)}]}}]),
            assistant([{"text": "Done."}]),
        ],
        lambda n: [
            user(f"Question {n}."),
            {"role": "system", "content": f"It is day {n // 4}."},
            *step(f"c{n}", log_text(60, n)),
            assistant("Done."),
        ],
    ],
    ids=["gemini", "bedrock", "late system messages"],
)
@pytest.mark.parametrize("pinned", [False, True])
def test_other_shapes_bridges_and_moved_messages_restore(archive, turn, pinned):
    history, context = [], []
    pin = turn(1)[0].__eq__ if pinned else None
    config = mosaic.Config(max_tokens=2500, image_tokens=10, archive=archive, pin=pin)
    for n in range(12):
        history += turn(n)
        context = mosaic.compress(context + turn(n), config)
        assert mosaic.restore(context, archive) == history
    assert len(context) < len(history)
    assert archive.search("worker 59")
