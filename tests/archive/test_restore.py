import json
from dataclasses import replace

import pytest
from builders import agent_run, assistant, first_words, histories, notes_of, rounds, text_of, user
from hypothesis import given, settings
from hypothesis import strategies as st

import mosaic
from mosaic.measure.replay import live

SETTINGS = [
    {"max_tokens": 800},
    {"max_tokens": 3000},
    {"light_start": 1, "light_window": 1, "heavy_start": 3, "heavy_window": 2},
]


@pytest.fixture
def archive(tmp_path):
    with mosaic.Archive(tmp_path / "memory.db", conversation="chat") as opened:
        yield opened


@settings(max_examples=60)
@given(histories(), st.sampled_from(SETTINGS), st.booleans())
def test_every_request_restores_to_the_original(tmp_path_factory, history, fields, pin):
    with mosaic.Archive(tmp_path_factory.mktemp("a") / "a.db") as archive:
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


def test_a_new_system_prompt_and_a_replaced_task_are_kept(archive):
    history = agent_run(30)
    output = mosaic.compress(history, mosaic.Config(max_tokens=2000, archive=archive))
    system = {"role": "system", "content": "New."}
    restored = mosaic.restore([system, *output[1:3], user("Other task.")], archive)
    assert (restored[0], restored[1], restored[-1]) == (system, history[1], user("Other task."))


def test_a_retry_stores_nothing_twice(archive):
    config = mosaic.Config(max_tokens=2000, archive=archive)
    grown = mosaic.compress(agent_run(20), config) + agent_run(40)[42:]
    first, size = mosaic.compress(grown, config), archive.path.stat().st_size
    assert mosaic.compress(grown, config) == first
    assert archive.path.stat().st_size == size
    assert archive.export() == agent_run(40)


def test_the_wrong_conversation_is_an_error_and_not_a_wrong_history(archive):
    other = mosaic.Archive(archive.path, conversation="other")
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
    assert listed[-1].partition(": ")[2] in archive.read(listed[-1].split()[0])


def test_a_trimmed_result_names_its_original(archive):
    history = agent_run(1, lines=900)
    output = mosaic.compress(history, mosaic.Config(max_tokens=1000, archive=archive))
    ref = output[-1]["content"].split("full text: ")[1].split()[0]
    assert archive.read(ref) == history[-1]["content"]


@pytest.mark.parametrize("fields", SETTINGS)
def test_a_host_that_passes_everything_gets_what_feeding_back_gets(tmp_path, fields):
    history, calls = rounds(30) + agent_run(25, lines=12)[1:], []
    config = mosaic.Config(**fields, call_llm=lambda s, t: calls.append(t) or first_words(s, t))
    fed = replace(config, archive=mosaic.Archive(tmp_path / "fed.db"))
    expected, fed_calls = dict(live(history, lambda m: mosaic.compress(m, fed))), len(calls)
    whole = replace(config, archive=mosaic.Archive(tmp_path / "whole.db"))
    assert {n: mosaic.compress(history[:n], whole) for n in expected} == expected
    assert len(calls) == 2 * fed_calls


def test_a_whole_history_that_was_edited_is_not_resumed(archive):
    config = mosaic.Config(archive=archive)
    mosaic.compress([user("The code is 1111."), assistant("OK."), *rounds(70)], config)
    output = mosaic.compress([user("The code is 2222."), assistant("OK."), *rounds(70)], config)
    assert ("2222" in text_of(output), "1111" in text_of(output)) == (True, False)
